#include "model/cabling/cabling.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/cabling/media_choice.h"
#include "model/cabling/tray_router.h"
#include "model/fabric/names.h"

#include <fmt/format.h>

#include <deque>

namespace fabricscape {
namespace {

/// Returns, for each plane, the `routedAsPlane` of its bundles.
std::array<std::uint8_t, limits::planes> planesToRouteAs(const Design& design)
{
    std::array<std::uint8_t, limits::planes> routedAs{};
    for (int plane = 0; plane < limits::planes; ++plane) {
        const auto isAlike = [&](int other) {
            return std::ranges::all_of(
                design.trays, [&](const Tray& tray) { return tray.planes.admits(plane) == tray.planes.admits(other); });
        };
        while (!isAlike(routedAs[plane]))
            ++routedAs[plane];
        if (std::ranges::all_of(design.trays, [&](const Tray& tray) { return tray.planes.admits(plane); }))
            routedAs[plane] = mixed;
    }
    return routedAs;
}

/// The plane whose trays a link takes.
std::uint8_t planeOfRoute(const Fabric& fabric, const Link& link)
{
    const std::vector<Layer>& layers = fabric.design->layers;
    const bool alternates = fabric.planes == 1 && link.layer < layers.size() && layers[link.layer].splitsPathways;
    return alternates ? (link.portA - 1) / link.lanesA % 2 : link.plane;
}

void formBundles(const Fabric& fabric, Cabling& cabling)
{
    const auto routedAsPlanes = planesToRouteAs(*fabric.design);
    cabling.cables.resize(fabric.links.size());
    IdVector<RackId, BundleId> latestTo(fabric.racks.size());
    IdVector<BundleId, BundleId> earlierTo; // Chains the other bundles between the same two racks.
    for (const RackId rack : fabric.racks.ids()) {
        for (const DeviceId device : fabric.devicesIn(rack)) {
            for (const LinkId id : fabric.linksOf(device)) {
                const Link& link = fabric.links[id];
                if (link.a != device)
                    continue;
                const RackId far = fabric.devices[link.b].rack;
                if (latestTo[far].valid() && cabling.bundles[latestTo[far]].a != rack)
                    latestTo[far] = {};
                BundleId bundle = latestTo[far];
                const std::uint8_t plane = planeOfRoute(fabric, link);
                const std::uint8_t routedAs = plane == mixed ? mixed : routedAsPlanes[plane];
                while (bundle.valid() && (cabling.bundles[bundle].layer != link.layer ||
                                          cabling.bundles[bundle].routedAsPlane != routedAs))
                    bundle = earlierTo[bundle];
                if (!bundle.valid()) {
                    earlierTo.add(latestTo[far]);
                    bundle = latestTo[far] =
                        cabling.bundles.add({.a = rack, .b = far, .layer = link.layer, .routedAsPlane = routedAs});
                }
                cabling.cables[id].bundle = bundle;
            }
        }
    }
    cabling.linksByBundle = Grouped<LinkId>(cabling.bundles.size(), [&](auto add) {
        for (const LinkId id : fabric.links.ids())
            add(cabling.cables[id].bundle.index(), id);
    });
}

bool standSideBySide(const Fabric& fabric, const TrayNetwork& trays, RackId a, RackId b)
{
    return trays.stops[trays.rackStops[a]].line == trays.stops[trays.rackStops[b]].line &&
           fabric.racks[a].bounds.grown(2 * halfMillimeterM).overlaps(fabric.racks[b].bounds);
}

using BundleLegs = std::deque<std::pair<BundleId, Leg>>;

/// Routes bundles whose upper racks share one search.
void routeTogether(const Fabric& fabric, std::span<const BundleId> bundles, TrayRouter& router, Cabling& cabling,
                   BundleLegs& found)
{
    const TrayNetwork& trays = cabling.trays;
    std::vector<StopId> starts;
    for (const BundleId id : bundles)
        starts.push_back(trays.rackStops[cabling.bundles[id].a]);
    router.search(trays.rackStops[cabling.bundles[bundles.front()].b], starts);
    std::vector<Leg> legs;
    for (const BundleId id : bundles) {
        Bundle& bundle = cabling.bundles[id];
        const StopId start = trays.rackStops[bundle.a];
        const StopId end = trays.rackStops[bundle.b];
        bundle.run = standSideBySide(fabric, trays, bundle.a, bundle.b) ? RunKind::Direct
                     : router.route(start, end, legs)                   ? RunKind::Trays
                                                                        : RunKind::Unrouted;
        if (bundle.run != RunKind::Trays) {
            bundle.floorMm = toMillimeters(gridDistanceM(trays.pointOf(start), trays.pointOf(end)));
            continue;
        }
        for (const Leg& leg : legs) {
            bundle.floorMm += trays.lengthMm(leg);
            found.emplace_back(id, leg);
        }
    }
}

void routeBundles(const Fabric& fabric, Cabling& cabling)
{
    const TrayNetwork& trays = cabling.trays;
    const auto endOf = [&](BundleId id) { return trays.rackStops[cabling.bundles[id].b]; };
    const Grouped<BundleId> byEnd(trays.stops.size(), [&](auto add) {
        for (const BundleId id : cabling.bundles.ids())
            add(endOf(id).index(), id);
    });
    std::map<std::uint8_t, std::vector<BundleId>> byPlane;
    for (const BundleId id : byEnd.values())
        byPlane[cabling.bundles[id].routedAsPlane].push_back(id);

    std::deque<BundleLegs> legsByPart;
    for (const auto& entry : byPlane) {
        const std::optional<int> plane = entry.first == mixed ? std::nullopt : std::optional<int>(entry.first);
        const auto routeRun = [&](std::size_t from, std::size_t to) {
            TrayRouter router(trays, plane);
            BundleLegs found;
            const std::span<const BundleId> bundles = std::span(entry.second).subspan(from, to - from);
            for (auto first = bundles.begin(); first != bundles.end();) {
                checkCancelled();
                const auto last = std::partition_point(
                    first, bundles.end(), [&](BundleId id) { return router.shareSearch(endOf(id), endOf(*first)); });
                routeTogether(fabric, {first, last}, router, cabling, found);
                first = last;
            }
            return found;
        };
        std::ranges::move(resultsOfRuns(entry.second.size(), routeRun), std::back_inserter(legsByPart));
    }
    cabling.legs = Grouped<Leg>(cabling.bundles.size(), [&](auto add) {
        for (const BundleLegs& legs : legsByPart)
            for (const auto& [bundle, leg] : legs)
                add(bundle.index(), leg);
    });
}

void measureLinks(const Fabric& fabric, Cabling& cabling)
{
    const Assumptions& assumed = fabric.design->assumptions;
    const int trayExtraMm = toMillimeters(2 * (assumed.trayRiseM + assumed.traySlackM));
    const auto middleU = [&](DeviceId device) { return fabric.slotOf(device).u + fabric.heightOf(device) / 2.0; };
    for (const LinkId id : fabric.links.ids()) {
        const Bundle& bundle = cabling.bundles[cabling.cables[id].bundle];
        const Link& link = fabric.links[id];
        cabling.cables[id].routeMm =
            bundle.floorMm + (bundle.run != RunKind::Direct
                                  ? trayExtraMm
                                  : toMillimeters(std::abs(middleU(link.a) - middleU(link.b)) * standard::rackUnitM +
                                                  assumed.directSlackM));
    }
    for (const auto& [link, change] : fabric.changes)
        if (change.lengthM > 0)
            cabling.cables[link].routeMm = toMillimeters(change.lengthM);
    for (const LinkId link : fabric.addedLinks) {
        if (const double delayUs = link.valid() ? fabric.addedLinkOf(link)->delayUs : 0; delayUs > 0) {
            cabling.statedDelaysS.resize(fabric.links.size());
            cabling.statedDelaysS[link] = static_cast<float>(delayUs * 1e-6);
        }
    }
}

void reportUnrouted(const Fabric& fabric, Cabling& cabling)
{
    std::size_t links = 0;
    const Bundle* first = nullptr;
    for (const BundleId id : cabling.bundles.ids()) {
        if (cabling.bundles[id].run == RunKind::Unrouted) {
            links += cabling.linksOf(id).size();
            first = first ? first : &cabling.bundles[id];
        }
    }
    if (first)
        cabling.problems.push_back(
            {Severity::Error, ProblemKind::NoRoute,
             fmt::format(
                 "No tray or duct carries {}, such as from {} ({}) to {} ({}). They are billed as straight runs.",
                 counted(links, "link"), rackName(fabric, first->a), placeOf(fabric, first->a),
                 rackName(fabric, first->b), placeOf(fabric, first->b)),
             first->routedAsPlane == mixed
                 ? "Draw a duct from inside one hall to inside the other."
                 : fmt::format("Draw a tray or duct between them that admits plane {}.", first->routedAsPlane + 1),
             rackName(fabric, first->a)});
}

} // namespace

std::vector<BundleId> Cabling::bundlesThrough(Leg stretch) const
{
    std::vector<BundleId> found;
    for (const BundleId id : bundles.ids())
        if (std::ranges::any_of(legsOf(id), [&](Leg leg) {
                return std::min(leg.from, leg.to) < stretch.to && std::max(leg.from, leg.to) > stretch.from;
            }))
            found.push_back(id);
    return found;
}

double boughtLengthM(double routeM, const Assumptions& assumptions)
{
    for (const double stockedM : assumptions.stockedLengthsM)
        if (stockedM >= routeM)
            return stockedM;
    return std::ceil(routeM);
}

Cabling cable(const Fabric& fabric)
{
    Cabling cabling;
    Grouped<LinkId> sets;
    together({[&] { cabling.trays = buildTrayNetwork(*fabric.design, fabric.racks); },
              [&] { formBundles(fabric, cabling); }});
    together({[&] {
                  routeBundles(fabric, cabling);
                  measureLinks(fabric, cabling);
              },
              [&] { sets = linksBySet(fabric); }});
    reportUnrouted(fabric, cabling);
    chooseMedia(fabric, sets, cabling);
    return cabling;
}

} // namespace fabricscape
