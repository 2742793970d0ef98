#include "widgets/controls/painting.h"

#include "widgets/controls/theme.h"

namespace fabricscape {

void drawLine(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& color,
              Qt::Alignment alignment)
{
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                     QFontMetricsF(font).elidedText(text, Qt::ElideRight, area.width() + 0.5));
}

void fillRounded(QPainter& painter, const QRectF& area, const QBrush& brush, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(area, radius, radius);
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
