#include "widgets/paint/story_cards.h"

#include "model/base/quantity.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

/// Picks a few uplinks' flow counts to draw: the most crowded first, then an idle one, then others.
std::vector<std::uint32_t> uplinksToDraw(std::vector<std::uint32_t> flows)
{
    constexpr std::size_t mostDrawn = 4;
    const std::uint32_t most = std::ranges::max(flows);
    flows.erase(std::ranges::find(flows, most));
    flows.erase(std::ranges::find(flows, 0U));
    flows.insert(flows.begin(), {most, 0});
    flows.resize(std::min(flows.size(), mostDrawn));
    return flows;
}

/// A switch with its uplinks as pipes, and an arrow in them for each flow.
void paintUplinks(QPainter& painter, const QRectF& area, const std::vector<std::uint32_t>& uplinks)
{
    constexpr std::uint32_t mostArrows = 12;
    const QRectF body(area.x(), area.bottom() - 13, area.width(), 13);
    fillRounded(painter, body, colorOf(Role::Leaf), 3);
    drawLine(painter, body, "one switch", uiFont(10), inkOn(colorOf(Role::Leaf)), Qt::AlignHCenter);
    const double pitchPx = area.width() / uplinks.size();
    for (std::size_t index = 0; index < uplinks.size(); ++index) {
        const std::uint32_t flows = uplinks[index];
        const QColor ink = index == 0 ? theme().error : flows == 0 ? theme().muted : scaleOutInk();
        const QRectF pipe(area.x() + (index + 0.5) * pitchPx - 17, area.y() + 17, 34, area.height() - 30);
        painter.setPen(QPen(ink, 1, flows == 0 ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(withAlpha(ink, flows == 0 ? 0 : 0.14));
        painter.drawRect(pipe);
        drawLine(painter, {pipe.center().x() - pitchPx / 2, area.y() + 1, pitchPx, 15},
                 flows == 0 ? "idle" : qText(counted(flows, "flow")), uiFont(11), ink, Qt::AlignHCenter);
        const std::uint32_t arrows = std::min(flows, mostArrows);
        painter.setPen(QPen(ink, 1.6));
        for (std::uint32_t arrow = 0; arrow < arrows; ++arrow) {
            const QPointF tip(pipe.x() + pipe.width() * (arrow + 0.5) / arrows, pipe.top() + 4);
            painter.drawLine(tip, {tip.x(), pipe.bottom() - 2});
            painter.drawPolyline(QPolygonF{{-2.5, 5}, {0, 0}, {2.5, 5}}.translated(tip));
        }
    }
}

Notes::Card collisionCard(const Collision& collision, QPointF place)
{
    return {.place = place,
            .title =
                qText(fmt::format("Hashing put {} on one link", counted(std::ranges::max(collision.flows), "flow"))),
            .text = qText(fmt::format("{} of this switch's {} uplinks got none.",
                                      formatCount(std::ranges::count(collision.flows, 0U)), collision.flows.size())),
            .color = theme().error,
            .paintFigure = [uplinks = uplinksToDraw(collision.flows)](QPainter& painter, const QRectF& area) {
                paintUplinks(painter, area, uplinks);
            }};
}

} // namespace

std::vector<Notes::Card> storyCards(const ShownSnapshot& snapshot,
                                    const std::function<std::optional<QPointF>(const FloorScene::CardPlace&)>& pixelOf)
{
    const FloorScene& scene = *snapshot.floor;
    std::vector<Notes::Card> cards;
    for (std::size_t index = 0; index < scene.cardPlaces.size(); ++index) {
        const std::optional<QPointF> place = pixelOf(scene.cardPlaces[index]);
        if (!place)
            continue;
        if (scene.collision) {
            cards.push_back(collisionCard(*scene.collision, *place));
            continue;
        }
        const FailureStory::Beat& beat = scene.story.beats[index];
        const bool isTrouble = index == 0 || snapshot.impact->status != Status::Ok;
        cards.push_back({*place, qText(beat.title), qText(beat.text), isTrouble ? theme().error : scaleOutInk(),
                         static_cast<int>(index) + 1});
    }
    return cards;
}

QColor colorOf(const Pin& pin)
{
    return pin.status ? colorOf(*pin.status) : theme().accent;
}

} // namespace fabricscape
