#include "widgets/controls/painting.h"

#include "widgets/controls/theme.h"
#include <algorithm>
#include <cmath>

namespace fabricscape {

void drawLine(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& color,
              Qt::Alignment alignment)
{
    // Control characters come with text that is pasted from slides, and some fonts draw them as boxes.
    QString line = text;
    for (qsizetype index = 0; index < line.size(); ++index)
        if (line.at(index) < u' ')
            line[index] = u' ';
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                     QFontMetricsF(font).elidedText(line, Qt::ElideRight, area.width() + 0.5));
}

void fillRounded(QPainter& painter, const QRectF& area, const QBrush& brush, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(area, radius, radius);
}

double distanceToPath(const QPolygonF& path, QPointF point)
{
    double nearest = HUGE_VAL;
    for (qsizetype index = 1; index < path.size(); ++index) {
        const QPointF along = path[index] - path[index - 1];
        const double share = std::clamp(QPointF::dotProduct(point - path[index - 1], along) /
                                            std::max(1e-9, QPointF::dotProduct(along, along)),
                                        0.0, 1.0);
        nearest = std::min(nearest, QLineF(path[index - 1] + along * share, point).length());
    }
    return nearest;
}

QPointF middleOf(const QPolygonF& path)
{
    return (path[(path.size() - 1) / 2] + path[path.size() / 2]) / 2;
}

void paintFitted(QPainter& painter, QSizeF size, QSizeF page, const std::function<void()>& paint)
{
    const QSizeF fitted = page.scaled(size, Qt::KeepAspectRatio);
    painter.fillRect(QRectF({}, size), theme().canvas);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate((size.width() - fitted.width()) / 2, (size.height() - fitted.height()) / 2);
    painter.scale(fitted.width() / page.width(), fitted.width() / page.width());
    paint();
    painter.restore();
}

void drawWrapped(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& color,
                 Qt::Alignment alignment)
{
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(area, static_cast<int>(alignment) | Qt::TextWordWrap, text);
}

} // namespace fabricscape
