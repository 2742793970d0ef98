#pragma once

#include "widgets/document/workspace.h"

#include <QImage>
#include <QPainter>

/// Pictures of results, by the same painters as the window. All of this is safe off the GUI thread.
namespace fabricscape {

/// The whole floor, with no legend.
QImage thumbnail(const Results& results, QSize size, double pixelRatio);
/// A view with the design's name, its headline figures and a legend. The Rack view shows the first rack of each type.
void paintPicture(QPainter& painter, QSizeF size, const Results& results, ViewKind view);
/// Type and lines keep their proportions at any size.
QImage picture(const Results& results, ViewKind view, QSize size);
/// Refuses, and leaves any old file whole, if it cannot be written.
void savePng(const QImage& image, const QString& path);

} // namespace fabricscape
