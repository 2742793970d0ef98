#pragma once

#include "widgets/paint/camera.h"
#include "widgets/paint/shown_snapshot.h"

#include <QPainter>

/// Marks and legends that the floor, the topology and exported pictures share.
namespace fabricscape {

constexpr double failureMarkRadiusPx = 9;
constexpr double legendHeightPx = 30;

/// A ring with a cross: a failure has a shape as well as a color.
void paintFailureMark(QPainter& painter, QPointF center, double radiusPx = failureMarkRadiusPx);
/// A triangle, for what is slow or flaps.
void paintAilmentMark(QPainter& painter, QPointF center);
/// A small cross, quick enough to draw by the thousand.
void paintSmallMark(QPainter& painter, QPointF center, const QColor& color);
QColor colorOf(Status status);
/// A strip with what the colors mean, and a scale bar if `pixelsPerMeter` is not 0.
void paintLegend(QPainter& painter, const QRectF& strip, const ShownSnapshot& snapshot, double pixelsPerMeter);
/// A strip of colors with their names.
void paintKey(QPainter& painter, const QRectF& strip, const std::vector<std::pair<QColor, QString>>& entries);
/// A few lines in a box beside `anchor`, kept inside `viewport`. The first line is its title.
void paintCallout(QPainter& painter, const QRectF& viewport, QPointF anchor, const QStringList& lines);
/// Paints a title and a line of advice in the middle of an empty view.
void paintAdvice(QPainter& painter, const QRectF& viewport, const QString& title, const QString& text);

} // namespace fabricscape
