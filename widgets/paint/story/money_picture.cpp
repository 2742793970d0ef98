#include "widgets/paint/story/story_pictures.h"

#include "model/base/quantity.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr QSizeF moneyPage(1000, 420);

/// Paints the parts as one stacked bar, and returns the network's segment of it.
QRectF paintMoneyBar(QPainter& painter, const QRectF& bar, const std::vector<MoneyPart>& parts)
{
    double whole = 0;
    for (const MoneyPart& part : parts)
        whole += part.amount;
    QRectF network;
    for (double leftPx = bar.x(); const MoneyPart& part : parts) {
        const QRectF stretch(leftPx, bar.y(), bar.width() * part.amount / whole, bar.height());
        fillRounded(painter, stretch.adjusted(0, 0, stretch.width() > 4 ? -2 : 0, 0), colorOf(part.kind), 3);
        if (stretch.width() > 38)
            drawLine(painter, stretch, qText(formatPercent(part.amount / whole)),
                     uiFont(stretch.width() > 56 ? 16 : 14, QFont::DemiBold), inkOn(colorOf(part.kind)),
                     Qt::AlignHCenter);
        network = part.kind == MoneyPartKind::Network ? stretch : network;
        leftPx = stretch.right();
    }
    return network;
}

void paintMoneyKey(QPainter& painter, const QRectF& row, const MoneyStory& story, const std::vector<MoneyPart>& parts)
{
    constexpr int columns = 4;
    QRectF cell(row.x(), row.y(), row.width() / columns, row.height());
    for (const MoneyPart& part : parts) {
        fillRounded(painter, {cell.x(), cell.y() + 4, 7, cell.height() - 6}, colorOf(part.kind), 3);
        drawLine(painter, {cell.x() + 17, cell.y(), cell.width() - 22, 24}, qText(part.name), uiFont(17),
                 theme().muted);
        drawLine(painter, {cell.x() + 17, cell.y() + 22, cell.width() - 22, 34}, qText(story.format(part.amount)),
                 uiFont(28, QFont::Bold), theme().text);
        cell.translate(cell.width(), 0);
    }
}

void paintMoneyStory(QPainter& painter, const MoneyStory& story)
{
    const QRectF head(20, 4, 960, 60);
    const QString total = qText(story.format(story.total));
    const QFont large = uiFont(48, QFont::Bold);
    drawLine(painter, head, total, large, theme().text);
    drawLine(painter, head.adjusted(QFontMetricsF(large).horizontalAdvance(total) + 16, 16, 0, 0), qText(story.totalIs),
             uiFont(21), theme().muted);
    paintMoneyKey(painter, {20, 82, 960, 56}, story, story.parts);
    const QRectF network = paintMoneyBar(painter, {20, 150, 960, 58}, story.parts);
    if (story.network.empty())
        return;
    const QRectF opened(20, 292, 960, 48);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colorOf(MoneyPartKind::Network), 0.2));
    painter.drawPolygon(QPolygonF{network.bottomLeft(), network.bottomRight() - QPointF(2, 0),
                                  opened.topRight() - QPointF(2, 0), opened.topLeft()});
    drawLine(painter, {opened.x(), opened.y() - 32, opened.width(), 28}, "Inside the network",
             uiFont(18, QFont::DemiBold), theme().text, Qt::AlignHCenter);
    paintMoneyBar(painter, opened, story.network);
    paintMoneyKey(painter, {20, 352, 960, 56}, story, story.network);
}

} // namespace

QColor colorOf(MoneyPartKind kind)
{
    switch (kind) {
    case MoneyPartKind::Gpus: return gpuColor();
    case MoneyPartKind::Network: return scaleOutInk();
    case MoneyPartKind::Buildings: return stageColor(0);
    case MoneyPartKind::Energy: return stageColor(1);
    case MoneyPartKind::Switches: return colorOf(Role::Spine);
    case MoneyPartKind::Optics: return loadColor(0.55);
    case MoneyPartKind::Fiber: return blend(scaleOutInk(), Qt::white, 0.6);
    case MoneyPartKind::Copper: break;
    }
    return theme().wall;
}

void paintMoney(QPainter& painter, QSizeF size, const Cluster& cluster)
{
    const MoneyStory story = tellMoney(cluster);
    paintFitted(painter, size, moneyPage, [&] {
        story.parts.empty() ? paintAdvice(painter, {{}, moneyPage}, "Nothing to pay for yet",
                                          "Put servers on the floor, and their cost appears here.")
                            : paintMoneyStory(painter, story);
    });
}

} // namespace fabricscape
