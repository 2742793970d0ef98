#pragma once

#include <QPainter>

#include <functional>

namespace fabricscape {

/// Draws one line in `area`, cut short if it does not fit.
void drawLine(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& color,
              Qt::Alignment alignment = Qt::AlignLeft);
void fillRounded(QPainter& painter, const QRectF& area, const QBrush& brush, double radius);

double distanceToPath(const QPolygonF& path, QPointF point);
/// Its middle point, or halfway between the two middle ones.
QPointF middleOf(const QPolygonF& path);

/// Clears `size`, and has `paint` draw a page of a fixed size as large as fits in its middle.
void paintFitted(QPainter& painter, QSizeF size, QSizeF page, const std::function<void()>& paint);
void drawWrapped(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& color,
                 Qt::Alignment alignment = Qt::AlignLeft);

} // namespace fabricscape
