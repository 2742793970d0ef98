#include "widgets/paint/story/story_pictures.h"

#include "model/base/quantity.h"
#include "model/design/hall_shape.h"
#include "model/fabric/names.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/camera.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr QSizeF buildOutPage(1000, 440);

Box boundsOfRow(const Design& design, const Row& row)
{
    const RackType& type = *findByName(design.rackTypes, row.type);
    return footprint(type, row.corner, row.direction)
        .united(footprint(type, cornerAt(row, type, row.racks - 1), row.direction));
}

/// What this phase adds is bright, what stood before is gray, and later halls are only outlines.
void paintSiteInPhase(QPainter& painter, const QRectF& area, const Design& design, int phase)
{
    Box site = boundsOfRow(design, design.rows.front());
    for (const Row& row : design.rows)
        site = site.united(boundsOfRow(design, row));
    for (const Hall& hall : design.halls)
        site = site.united(hall.bounds);
    const Camera camera = Camera::fitting(site, area.size(), {});
    const auto placed = [&](const Box& box) { return camera.toScreen(box).translated(area.topLeft()); };
    painter.setPen(QPen(theme().wall, 1));
    for (const Hall& hall : design.halls) {
        painter.fillRect(placed(hall.bounds), theme().hall);
        for (const Box& outdoors : outdoorsOf(hall))
            painter.fillRect(placed(outdoors), theme().panel);
        for (const Box& wall : wallsOf(hall))
            painter.drawLine(placed(wall).topLeft(), placed(wall).bottomRight());
    }
    for (const Row& row : design.rows)
        if (row.buildPhase <= phase)
            painter.fillRect(placed(boundsOfRow(design, row)).adjusted(-0.3, -0.3, 0.3, 0.3),
                             row.buildPhase == phase ? theme().accent : theme().muted);
}

void paintPhases(QPainter& painter, const Cluster& whole)
{
    const int count = whole.lastPhase();
    const int columns = count <= 4 ? count : (count + 1) / 2;
    const bool isTight = count > columns;
    const QSizeF cell(buildOutPage.width() / columns, (buildOutPage.height() - 24) / (isTight ? 2 : 1));
    const int lettersPx = columns > 4 ? 11 : isTight ? 13 : 18;
    std::int64_t gpusSoFar = 0;
    for (int index = 0; index < count; ++index) {
        const PhaseBill& phase = whole.phases[index];
        const int row = index / columns;
        const QRectF card = QRectF({index % columns * cell.width(), row * cell.height()}, cell).adjusted(6, 4, -6, -4);
        gpusSoFar += phase.gpus;
        fillRounded(painter, card, theme().panel, 8);
        QRectF line(card.x() + 12, card.y() + 6, card.width() - 24, 1.55 * lettersPx);
        drawLine(painter, line, qText(phase.name), uiFont(lettersPx + 2, QFont::DemiBold), theme().text);
        paintSiteInPhase(painter, card.adjusted(12, line.height() + 12, -12, -3 * line.height() - 16), whole.design(),
                         index + 1);
        line.moveTop(card.bottom() - 3 * line.height() - 8);
        drawLine(painter, line, qText("+" + withChipWords(whole.fabric, counted(phase.gpus, "GPU"))),
                 uiFont(lettersPx + 4, QFont::Bold), theme().accent);
        drawLine(painter, line.translated(0, line.height()),
                 qText("+" + formatPower(phase.totals.powerW) +
                       (phase.totals.costUsd > 0 ? ", for " + formatMoney(phase.totals.costUsd) : "")),
                 uiFont(lettersPx), theme().text);
        drawLine(painter, line.translated(0, 2 * line.height()), qText(formatCount(gpusSoFar) + " in all"),
                 uiFont(lettersPx), theme().muted);
    }
    paintKey(painter, {0, buildOutPage.height() - 24, buildOutPage.width(), 24},
             {{theme().accent, "Built in this phase"}, {theme().muted, "Built before"}});
}

} // namespace

void paintBuildOut(QPainter& painter, QSizeF size, const Cluster& cluster)
{
    paintFitted(painter, size, buildOutPage, [&] {
        cluster.whole().design().rows.empty() ? paintAdvice(painter, {{}, buildOutPage}, "Nothing is built yet",
                                                            "Fill the site, and its phases appear here.")
                                              : paintPhases(painter, cluster.whole());
    });
}

} // namespace fabricscape
