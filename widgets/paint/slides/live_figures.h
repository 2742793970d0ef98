#pragma once

#include "model/report/headline.h"
#include "widgets/paint/shown_snapshot.h"

#include <QPainter>
#include <QStringList>

namespace fabricscape {

constexpr int figureHeightPx = 68;
constexpr int shortFigureHeightPx = 42; ///< Without its detail.

void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, bool isStale);

/// A caption with each word such as {gpus} replaced by the live figure. Other text in braces stays as it is, and a
/// sentence whose figure is hidden or unknown is left out.
QString fillCaption(const std::string& caption, const ShownSnapshot& snapshot);
/// The words that it knows, without their braces.
QStringList captionWords();

} // namespace fabricscape
