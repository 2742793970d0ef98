#include "widgets/paint/floor/floor_painter.h"

#include "model/base/mapped.h"
#include "model/report/bill_words.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"
#include "widgets/paint/pattern/pattern_arrows.h"
#include "widgets/paint/story_cards.h"

namespace fabricscape {
namespace {

/// Tells `notes` what its cards should not cover: the rows, or whole halls if there are many rows, and the halls'
/// names.
void keepFloorInSight(Notes& notes, const FloorGeometry& floor)
{
    constexpr std::size_t mostRowsKept = 150;
    const FloorScene& scene = *floor.snapshot().floor;
    const Design& design = floor.snapshot().cluster->design();
    const auto keep = [&](const Box& box) { notes.keepInSight(floor.camera().toScreen(box.grown(1))); };
    if (scene.rowBounds.size() <= mostRowsKept)
        std::ranges::for_each(scene.rowBounds, keep);
    else
        std::ranges::for_each(design.halls, keep, &Hall::bounds);
    if (design.plant.size() <= mostRowsKept)
        std::ranges::for_each(design.plant, keep, &PlantUnit::bounds);
    for (const HallId hall : IdRange(HallId(0), floor.isSolid() ? 0 : design.halls.size()))
        notes.keepInSight(floor.hallNameRect(hall).adjusted(-40, -40, 40, 40));
}

Notes notesOf(const FloorGeometry& floor, std::span<const Pin> pins)
{
    constexpr std::size_t mostAtFullSize = 40;
    const FloorScene& scene = *floor.snapshot().floor;
    Notes notes(floor.camera().viewport().adjusted(0, 0, 0, -legendHeightPx));
    keepFloorInSight(notes, floor);
    for (const FloorScene::FailureMark& mark : scene.failures)
        notes.addMark(floor.failureMarkAt(mark),
                      mark.failure.isTotal() ? Notes::MarkKind::Failed : Notes::MarkKind::Ailing,
                      scene.failures.size() > mostAtFullSize);
    if (pins.empty() && !floor.snapshot().timeLapse)
        notes.addCards(storyCards(floor.snapshot(), [&](const FloorScene::CardPlace& card) {
            return card.pin ? std::optional(floor.pixelOf(card.pin->place, card.pin->anchor)) : std::nullopt;
        }));
    for (const Pin& pin : pins.empty() && !floor.snapshot().timeLapse ? scene.pins : pins)
        notes.addPin(floor.pixelOf(pin.place, pin.anchor), qText(pin.text), colorOf(pin));
    return notes;
}

/// A building that is only a speck gets a larger picture of itself, with a line to where it stands.
void paintEnlargedHalls(QPainter& painter, const FloorGeometry& floor, Notes& notes)
{
    constexpr double speckPx = 120;
    constexpr double leastShareBuilt = 0.12;
    constexpr std::size_t mostEnlarged = 12;
    constexpr double captionPx = 36;
    const Camera& camera = floor.camera();
    const std::vector<Hall>& halls = floor.snapshot().cluster->design().halls;
    const auto isSpeck = [&](const Hall& hall) {
        const QRectF area = camera.toScreen(hall.bounds);
        return std::max(area.width(), area.height()) < speckPx && camera.viewport().contains(area.center());
    };
    const auto specks = static_cast<std::size_t>(std::ranges::count_if(halls, isSpeck));
    const Box& site = floor.snapshot().floor->scale.bounds;
    // The site is measured as a square, since a row of buildings leaves the rest of the picture empty too.
    const double longestM = std::max(site.widthM, site.depthM);
    const bool standApart = hallAreaM2(floor.snapshot().cluster->design()) < leastShareBuilt * longestM * longestM / 2;
    if (halls.size() < 2 || specks > mostEnlarged || !standApart)
        return;
    const QSizeF size = (camera.size / (1.8 * std::sqrt(specks + 1.0))).boundedTo({380, 280});
    for (const Hall& hall : halls)
        if (isSpeck(hall))
            notes.claim(camera.toScreen(hall.bounds).adjusted(0, 1, 0, 0));
    for (std::size_t index = 0; index < halls.size() && size.height() > 2 * captionPx; ++index) {
        const QPointF place = camera.toScreen(halls[index].bounds.center());
        const QRectF card = isSpeck(halls[index]) ? notes.claimNear(place, size) : QRectF();
        if (card.isNull())
            continue;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().wall, 1));
        painter.setBrush(theme().canvas);
        painter.drawLine(place, {std::clamp(place.x(), card.left(), card.right()),
                                 std::clamp(place.y(), card.top(), card.bottom())});
        painter.drawRoundedRect(card, 7, 7);
        const QRectF line(card.x() + 9, card.y() + 3, card.width() - 18, 17);
        drawLine(painter, line, qText(halls[index].name), uiFont(12, QFont::DemiBold), theme().text);
        drawLine(painter, line.translated(0, 15), qText(floor.snapshot().floor->hallCaptions[index].text), uiFont(12),
                 theme().muted);
        const QRectF picture = card.adjusted(4, captionPx, -4, -4);
        Notes none;
        painter.save();
        painter.setClipRect(picture, Qt::IntersectClip);
        painter.translate(picture.topLeft());
        paintFloorDrawing(painter,
                          FloorGeometry(Camera::fitting(halls[index].bounds, picture.size(), {4, 4, 4, 4}, camera.pose),
                                        floor.snapshot()),
                          none);
        painter.restore();
    }
}

} // namespace

Foreground paintFloor(QPainter& painter, const FloorGeometry& floor, std::span<const Pin> pins)
{
    const ShownSnapshot& snapshot = floor.snapshot();
    Foreground front{.notes = notesOf(floor, pins)};
    paintFloorDrawing(painter, floor, front.notes);
    if (const TrafficPattern* pattern = overlaidPattern(snapshot)) {
        const auto places = mapped(pattern->members, [&](const TrafficPattern::Member& member) {
            const DeviceId server = snapshot.cluster->fabric.gpus[member.first].server;
            return floor.pixelOf(member.place, {member.domains == 1 ? server : DeviceId()});
        });
        front.particles = paintPatternOver(painter, floor.camera().viewport(), snapshot, places, false);
    } else {
        front.particles = floor.particles();
    }
    paintEnlargedHalls(painter, floor, front.notes);
    front.particles.hideIn(front.notes.takenAreas());
    return front;
}

} // namespace fabricscape
