#include "widgets/paint/diagrams/pyramid_painter.h"

#include "model/base/quantity.h"
#include "model/report/pyramid.h"
#include "model/report/verdict.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {

namespace {

void paintLevels(QPainter& painter, const std::vector<PyramidLevel>& levels, const QString& workload)
{
    const std::array colors{colorOf(Role::Server), scaleUpColor(), colorOf(Role::Leaf)};
    const double fastest = std::ranges::max(levels, {}, &PyramidLevel::gbs).gbs;
    double allBytes = 0;
    for (const PyramidLevel& level : levels)
        allBytes += level.bytes;
    drawLine(painter, {170, 8, 420, 26}, "How fast one GPU gets at data", uiFont(17, QFont::DemiBold), theme().text,
             Qt::AlignHCenter);
    drawLine(painter, {630, 8, 260, 26}, "Its traffic in " + workload, uiFont(17, QFont::DemiBold), theme().text);
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const PyramidLevel& level = levels[index];
        const double topPx = 60 + 108.0 * (levels.size() - 1 - index);
        const double widthPx = std::max(2.0, 420 * level.gbs / fastest);
        const QRectF bar(380 - widthPx / 2, topPx, widthPx, 100);
        fillRounded(painter, bar, colors[index], std::min(6.0, widthPx / 3));
        drawLine(painter, {20, topPx + 24, 150, 26}, qText(level.name), uiFont(19, QFont::DemiBold), theme().text);
        drawLine(painter, {20, topPx + 51, 150, 20}, qText("reaches " + level.reach), uiFont(13), theme().muted);
        const bool isInside = widthPx > 150;
        const QRectF words = isInside ? bar : QRectF(bar.right() + 12, topPx, 190, 100);
        const Qt::Alignment side = isInside ? Qt::AlignHCenter : Qt::AlignLeft;
        drawLine(painter, words.translated(0, index > 0 ? -10 : 0),
                 level.gbs > 0 ? qText(formatShort(level.gbs) + " GB/s") : "not known", uiFont(19, QFont::Bold),
                 isInside ? inkOn(colors[index]) : theme().text, side);
        if (index > 0 && level.gbs > 0 && levels[index - 1].gbs > 0)
            drawLine(painter, words.translated(0, 13),
                     qText(formatPercent(level.gbs / levels[index - 1].gbs) + " of the one below"), uiFont(13),
                     isInside ? inkOn(colors[index]) : theme().muted, side);

        const double share = allBytes > 0 ? level.bytes / allBytes : 0;
        drawLine(painter, {630, topPx + 16, 250, 26},
                 qText(formatPercent(share) + (index == 0 ? ", at least " : ", ") + formatBytes(level.bytes)),
                 uiFont(17, QFont::DemiBold), theme().text);
        fillRounded(painter, {630, topPx + 46, 250, 10}, theme().raised, 4);
        fillRounded(painter, {630, topPx + 46, 250 * share, 10}, colors[index], 4);
        if (level.gbs > 0)
            drawLine(painter, {630, topPx + 61, 250, 20},
                     qText(formatSeconds(level.bytes / level.gbs / 1e9) + " at full speed"), uiFont(13), theme().muted);
    }
    drawLine(painter, {20, 396, 860, 20},
             "Bars are to scale, one way. Traffic through memory is a rough estimate; the rest is simulated.",
             uiFont(13), theme().muted);
}

} // namespace

void paintPyramid(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot)
{
    const std::vector<PyramidLevel> levels = bandwidthPyramid(*snapshot.cluster, *snapshot.run);
    paintFitted(painter, size, {900, 430}, [&] {
        if (levels.empty())
            paintAdvice(painter, {0, 0, 900, 430}, "No GPUs yet",
                        "Put servers on the floor, and their three speeds appear here.");
        else
            paintLevels(painter, levels, "one " + qText(lowercase(titleOf(snapshot.workload()))));
    });
}

} // namespace fabricscape
