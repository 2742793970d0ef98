#include "widgets/paint/slides/figure_card.h"

#include "widgets/controls/controls.h"

namespace fabricscape {

void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, bool isStale)
{
    fillRounded(painter, area, theme().panel, 8);
    painter.setOpacity(isStale ? 0.45 : 1);
    const bool isShort = area.height() <= shortFigureHeightPx;
    const QRectF line(area.x() + 13, area.y() + (isShort ? 2 : 6), area.width() - 22, 16);
    const QFont valueFont = uiFont(isShort ? 18 : 22, QFont::Bold);

    drawLine(painter, {line.x(), line.y() + (isShort ? 12 : 14), line.width(), 28}, qText(figure.value), valueFont,
             theme().text);
    if (!isShort)
        drawLine(painter, line.translated(0, 41), qText(figure.detail), uiFont(12),
                 figure.isAlarming ? theme().error : theme().muted);
    const double valuePx = QFontMetricsF(valueFont).horizontalAdvance(qText(figure.value)) + 8;
    // A change that has no room beside the value goes above it.
    const QFont changeFont = uiFont(12, QFont::DemiBold);
    const double changePx = QFontMetricsF(changeFont).horizontalAdvance(qText(figure.change));
    const bool fitsBeside = changePx <= line.width() - valuePx;
    drawLine(painter, line.adjusted(0, 0, fitsBeside ? 0 : -changePx - 4, 0), qText(figure.title), uiFont(12),
             theme().muted);
    drawLine(painter, fitsBeside ? line.translated(0, isShort ? 19 : 22).adjusted(valuePx, 0, 0, 0) : line,
             qText(figure.change), changeFont, theme().accent, fitsBeside ? Qt::AlignLeft : Qt::AlignRight);
    painter.setOpacity(1);
}

} // namespace fabricscape
