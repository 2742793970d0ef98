#include "widgets/paint/floor/domain_painter.h"
#include "widgets/paint/floor/floor_geometry.h"

namespace fabricscape {
namespace {

/// The spacing of dots on the busiest tray in view. It widens if the dots would exceed their budget.
constexpr double closestDotsPx = 7;
constexpr double closestDirectDotsPx = 26;

} // namespace

Particles FloorGeometry::particles() const
{
    Particles particles;
    particles.setDimmed(!m_snapshot.damage->empty());
    if (m_snapshot.options().showsTraffic()) {
        addTrayParticles(particles);
        if (showsDevices())
            addDirectParticles(particles);
        if (showsRacks() && !isSolid() && m_snapshot.options().showsScaleUp)
            addParticlesBetweenRacks(particles, *this);
        if (showsDevices() && m_snapshot.options().showsScaleUp)
            addScaleUpParticles(particles);
    }
    return particles;
}

void FloorGeometry::addTrayParticles(Particles& particles) const
{
    const TrayNetwork& trays = m_cabling.trays;
    const auto runsEast = [&](StopId stop) { return trays.lines[trays.stops[stop].line].direction == Direction::East; };
    const auto clampedPlace = [&](StopId stop) {
        const Point place = trays.pointOf(stop);
        return runsEast(stop) ? Point{std::clamp(place.xM, m_visible.xM, m_visible.rightM()), place.yM}
                              : Point{place.xM, std::clamp(place.yM, m_visible.yM, m_visible.bottomM())};
    };
    const auto clamped = [&](StopId stop) { return m_camera.toScreen(clampedPlace(stop), trayHeightM); };
    double busiest = 0;
    double bytePixels = 0;
    IdVector<LineId, std::uint8_t> lineInView(trays.lines.size(), 0);
    IdVector<StopId, float> alongPx(trays.stops.size(), 0); // Clamped to the view.
    for (const LineId line : trays.lines.ids()) {
        const std::optional<Leg> part = inView(line);
        if (!part)
            continue;
        lineInView[line] = 1;
        for (const StopId stop : Leg{trays.firstStop[line], trays.firstStop[line + 1]}.segments())
            alongPx[stop] =
                static_cast<float>(m_camera.scale * (runsEast(stop) ? clampedPlace(stop).xM - m_visible.xM
                                                                    : clampedPlace(stop).yM - m_visible.yM));
        for (const SegmentId segment : part->segments()) {
            const double bytes = m_scene.segments[segment].bytes[0] + m_scene.segments[segment].bytes[1];
            busiest = std::max(busiest, bytes);
            bytePixels += bytes * (alongPx[segment + 1] - alongPx[segment]);
        }
    }
    if (bytePixels <= 0)
        return;
    particles.setDensity(std::min(1 / closestDotsPx / busiest, Particles::budget / bytePixels));

    std::vector<Particles::Stretch> route;
    const auto widthAt = [&](std::size_t segment) { return ribbonWidthPx(m_scene.segments[SegmentId(segment)]); };
    for (const BundleId id : m_cabling.bundles.ids()) {
        double lengthPx = 0;
        for (const Leg& leg : m_cabling.legsOf(id))
            lengthPx += std::abs(alongPx[leg.to] - alongPx[leg.from]);
        const LinkSummary& bundle = m_scene.bundles[id];
        const std::array counts{particles.claim(bundle.bytes[0], lengthPx), particles.claim(bundle.bytes[1], lengthPx)};
        if (counts[0] + counts[1] == 0)
            continue;
        route.clear();
        for (const Leg& leg : m_cabling.legsOf(id))
            if (lineInView[trays.stops[leg.from].line] != 0)
                route.push_back({{clamped(leg.from), clamped(leg.to)},
                                 std::min(widthAt(std::min(leg.from, leg.to).index()),
                                          widthAt(std::max(leg.from, leg.to).index() - 1))});
        particles.addBothWays(counts, route);
    }
}

void FloorGeometry::addDirectParticles(Particles& particles) const
{
    const LinkReader reader(m_snapshot);
    std::vector<LinkId> links;
    double mostInRack = 0;
    forEachVisibleRow([&](std::size_t, IdRange<RackId> racks) {
        for (const RackId rack : racks) {
            double inRack = 0;
            for (const DeviceId device : m_fabric.devicesIn(rack)) {
                for (const LinkId link : m_fabric.linksOf(device)) {
                    if (m_fabric.links[link].a == device && reader.isShown(link) &&
                        m_cabling.bundles[m_cabling.cables[link].bundle].run == RunKind::Direct) {
                        links.push_back(link);
                        inRack += m_snapshot.traffic->bytes[link][0] + m_snapshot.traffic->bytes[link][1];
                    }
                }
            }
            mostInRack = std::max(mostInRack, inRack);
        }
    });
    if (mostInRack <= 0)
        return;
    particles.setDensity(2 / closestDirectDotsPx / mostInRack);
    for (const LinkId link : links) {
        const QPolygonF points = routeOf(link);
        std::vector<Particles::Stretch> route;
        double lengthPx = 0;
        for (qsizetype index = 1; index < points.size(); ++index)
            lengthPx += route.emplace_back(Particles::Stretch{{points[index - 1], points[index]}, 2}).line.length();
        const LinkBytes& bytes = m_snapshot.traffic->bytes[link];
        particles.addBothWays({particles.claim(bytes[0], lengthPx), particles.claim(bytes[1], lengthPx)}, route);
    }
}

/// Adds dots that run up and down the broad scale-up line beside the servers of each domain.
void FloorGeometry::addScaleUpParticles(Particles& particles) const
{
    particles.setDensity(pipeWidthPx() / 3 / closestDirectDotsPx);
    forEachVisibleRow([&](std::size_t, IdRange<RackId> racks) {
        for (const RackId rack : racks) {
            for (const OpenDomain& open : openDomainsOf(rack)) {
                const QLineF copper(open.pipe.center().x(), open.pipe.top(), open.pipe.center().x(),
                                    open.pipe.bottom());
                particles.addBothWays({particles.claim(open.domains.load, copper.length()),
                                       particles.claim(open.domains.load, copper.length())},
                                      {{copper, open.pipe.width()}});
            }
        }
    });
}

} // namespace fabricscape
