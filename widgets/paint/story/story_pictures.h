#pragma once

#include "model/story/money_story.h"
#include "widgets/paint/shown_snapshot.h"

#include <QPainter>

namespace fabricscape {

/// Each of these clears `size` and fills it with one picture.

/// The total as a bar of its parts, with the network opened into a second bar.
void paintMoney(QPainter& painter, QSizeF size, const Cluster& cluster);
QColor colorOf(MoneyPartKind kind);
/// The site at the end of each phase, with what the phase adds.
void paintBuildOut(QPainter& painter, QSizeF size, const Cluster& cluster);
/// The job's model as squares that are each one GPU's memory.
void paintMemory(QPainter& painter, QSizeF size, const Snapshot& snapshot);
/// One optical link from chip to chip, with its transceivers opened, and how far copper and glass reach.
void paintTransceiver(QPainter& painter, QSizeF size, const Cluster& cluster);
/// The floor in 3D, without labels.
void paintEmblem(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot);
/// A title and a line under it, with the emblem at the right.
void paintTitle(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot, const QString& title,
                const QString& text);
/// A title over large text. Text of several lines is shown as a bulleted list.
void paintText(QPainter& painter, QSizeF size, const QString& title, const QString& text);

/// The largest size from `mostPx` down at which wrapped text fits, but no smaller than `leastPx`.
int fittingFontPx(const QString& text, QSizeF room, int mostPx, int leastPx, QFont::Weight weight = QFont::Normal);
double wrappedHeightOf(const QString& text, const QFont& font, double widthPx);

} // namespace fabricscape
