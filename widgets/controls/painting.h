#pragma once

#include <QPainter>

#include <functional>

namespace fabricscape {

/// Draws one line in `area`, cut short if it does not fit.
void drawLine(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& color,
              Qt::Alignment alignment = Qt::AlignLeft);
void fillRounded(QPainter& painter, const QRectF& area, const QBrush& brush, double radius);

double distanceToPath(const QPolygonF& path, QPointF point);
/// Returns the path's middle vertex, or the point halfway between its two middle vertices.
QPointF middleOf(const QPolygonF& path);

/// Clears an area of `size`, and calls `paint` with the painter scaled so that `page` fits centered in that area.
void paintFitted(QPainter& painter, QSizeF size, QSizeF page, const std::function<void()>& paint);
void drawWrapped(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& color,
                 Qt::Alignment alignment = Qt::AlignLeft);

} // namespace fabricscape
