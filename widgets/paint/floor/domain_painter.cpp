#include "widgets/paint/floor/domain_painter.h"

#include "widgets/controls/theme.h"

namespace fabricscape {
namespace {

/// Smaller boundaries would merge into a blot.
constexpr double narrowestBoundaryPx = 9;

/// Racks side by side that share a domain, or one rack that holds several.
struct RacksOfDomain {
    std::vector<RackId> racks;
    DomainSpan domains;
};

std::vector<RacksOfDomain> groupByDomain(const FloorGeometry& floor)
{
    const Racks& all = floor.snapshot().cluster->fabric.racks;
    const auto standsBeside = [&](const Box& one, const Box& other) {
        return one.grown(0.05).overlaps(other) && (one.xM == other.xM || one.yM == other.yM);
    };
    std::vector<RacksOfDomain> groups;
    floor.forEachVisibleRow([&](std::size_t, IdRange<RackId> racks) {
        for (const RackId rack : racks) {
            const DomainSpan& domains = floor.snapshot().floor->racks[rack].domains;
            if (!domains.isDrawn())
                continue;
            if (groups.empty() || !groups.back().domains.runsInto(domains) ||
                groups.back().domains.count + domains.count > 2 ||
                !standsBeside(all[groups.back().racks.back()].bounds, all[rack].bounds))
                groups.emplace_back();
            groups.back().racks.push_back(rack);
            groups.back().domains.append(domains);
        }
    });
    return groups;
}

QRectF boundsOf(const FloorGeometry& floor, const RacksOfDomain& group)
{
    return floor.rackRect(group.racks.front()) | floor.rackRect(group.racks.back());
}

/// The cables that join the racks of one domain are a broad line along their fronts. It is null for a single rack, and
/// for a torus pod, whose links are drawn one by one.
QRectF pipeAlong(const FloorGeometry& floor, const RacksOfDomain& group)
{
    if (group.racks.size() < 2 || !group.domains.first.valid())
        return {};
    const Rack& rack = floor.snapshot().cluster->fabric.racks[group.racks.front()];
    const QRectF racks = boundsOf(floor, group);
    const double widthPx = std::clamp(floor.camera().scale * 0.18, 1.5, 20.0);
    if (rack.direction == Direction::East)
        return {racks.x(), rack.facing == Facing::North ? racks.top() - widthPx : racks.bottom(), racks.width(),
                widthPx};
    return {rack.facing == Facing::West ? racks.left() - widthPx : racks.right(), racks.y(), widthPx, racks.height()};
}

/// Paints the broad scale-up line of each domain in a rack, and the thin scale-out line from it to the rack's rear.
void paintOpenDomains(QPainter& painter, const FloorGeometry& floor, RackId rack, bool withBoundaries)
{
    const Fabric& fabric = floor.snapshot().cluster->fabric;
    const QRectF body = floor.rackRect(rack);
    const LinkSummary& drop = floor.snapshot().floor->racks[rack].drop;
    for (const FloorGeometry::OpenDomain& open : floor.openDomainsOf(rack)) {
        painter.fillRect(open.pipe, scaleUpLoadColor(open.domains.load));
        if (withBoundaries)
            paintDomainBoundary(painter, open.plates | open.pipe, floor.camera().scale < 150 ? 1 : 1.5);
        const double thinPx = pipeWidthsOf(fabric.systemOf(open.firstServer), floor.pipeWidthPx()).outsidePx;
        if (thinPx == 0 || drop.links == 0)
            continue;
        const double gutterPx = body.right() - floor.camera().scale * 0.028;
        painter.setPen(QPen(scaleOutInk(), thinPx, Qt::SolidLine, Qt::FlatCap));
        painter.drawPolyline(
            QPolygonF{{open.plates.right(), open.plates.center().y()},
                      {gutterPx, open.plates.center().y()},
                      {gutterPx, fabric.racks[rack].facing == Facing::North ? body.bottom() : body.top()}});
    }
}

} // namespace

void paintDomains(QPainter& painter, const FloorGeometry& floor, Notes& notes)
{
    const Camera& camera = floor.camera();
    const Fabric& fabric = floor.snapshot().cluster->fabric;
    for (const RacksOfDomain& group : groupByDomain(floor)) {
        const RackId first = group.racks.front();
        const QRectF bounds = boundsOf(floor, group) | pipeAlong(floor, group);
        painter.fillRect(pipeAlong(floor, group) & camera.viewport(), scaleUpLoadColor(group.domains.load));
        const bool isOne = group.domains.count == 1;
        if (floor.showsDevices())
            for (const RackId rack : group.racks)
                paintOpenDomains(painter, floor, rack, !isOne);
        if (isOne && std::min(bounds.width(), bounds.height()) >= narrowestBoundaryPx)
            paintDomainBoundary(painter, bounds & camera.viewport().adjusted(-20, -20, 20, 20),
                                std::clamp(camera.scale / 45, 1.0, 2.5));
        if (camera.scale < 30 || !bounds.intersects(camera.viewport()))
            continue;
        // The tag hangs at the front, since the tray runs behind.
        const bool runsEast = fabric.racks[first].direction == Direction::East;
        const double yPx = !runsEast                                     ? bounds.center().y()
                           : fabric.racks[first].facing == Facing::North ? bounds.top() - 6
                                                                         : bounds.bottom() + 6;
        const double xPx = runsEast                                     ? (bounds & camera.viewport()).center().x()
                           : fabric.racks[first].facing == Facing::West ? bounds.left() - 0.4 * camera.scale
                                                                        : bounds.right() + 0.4 * camera.scale;
        const double roomPx = runsEast ? (bounds & camera.viewport()).width() : 0.8 * camera.scale;
        paintDomainTag(painter, {xPx, yPx}, roomPx, group.domains, &notes);
    }
}

void paintSolidDomains(QPainter& painter, const FloorGeometry& floor, Notes& notes)
{
    const Camera& camera = floor.camera();
    const Racks& racks = floor.snapshot().cluster->fabric.racks;
    for (const RacksOfDomain& group : groupByDomain(floor)) {
        const QPolygonF top = camera.cornersOf(
            racks[group.racks.front()].bounds.united(racks[group.racks.back()].bounds).grown(-0.04), rackHeightM);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(scaleUpColor(), camera.scale < 60 ? 1 : 2));
        painter.setBrush(Qt::NoBrush);
        if (group.domains.count == 1)
            painter.drawPolygon(top);
        if (camera.scale >= 64)
            paintDomainTag(painter, top.boundingRect().center() + QPointF(0, 16), 0.8 * top.boundingRect().width(),
                           group.domains, &notes);
    }
}

void addParticlesBetweenRacks(Particles& particles, const FloorGeometry& floor)
{
    constexpr double closestDotsPx = 8;
    std::vector<std::pair<Particles::Stretch, double>> loaded;
    double loadedPx = 0;
    for (const RacksOfDomain& group : groupByDomain(floor)) {
        const QRectF pipe = pipeAlong(floor, group) & floor.camera().viewport();
        const QPointF half =
            pipe.width() > pipe.height() ? QPointF(pipe.width() / 2, 0) : QPointF(0, pipe.height() / 2);
        loaded.emplace_back(
            Particles::Stretch{{pipe.center() - half, pipe.center() + half}, std::min(pipe.width(), pipe.height())},
            group.domains.load);
        loadedPx += loaded.back().first.line.length() * group.domains.load;
    }
    if (loadedPx <= 0)
        return;
    particles.setDensity(std::min(1 / closestDotsPx, Particles::budget / 8 / loadedPx));
    for (const auto& [stretch, load] : loaded)
        particles.addBothWays(
            {particles.claim(load, stretch.line.length()), particles.claim(load, stretch.line.length())}, {stretch});
}

} // namespace fabricscape
