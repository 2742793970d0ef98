#include "model/cabling/cabling.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/cabling/media_choice.h"
#include "model/cabling/tray_router.h"
#include "model/fabric/names.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

void formBundles(const Fabric& fabric, Cabling& cabling)
{
    cabling.cables.resize(fabric.links.size());
    IdVector<RackId, BundleId> latestTo(fabric.racks.size());
    IdVector<BundleId, BundleId> earlierTo; // Chains the bundles of other layers between the same two racks.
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
                while (bundle.valid() && cabling.bundles[bundle].layer != link.layer)
                    bundle = earlierTo[bundle];
                if (!bundle.valid()) {
                    earlierTo.add(latestTo[far]);
                    bundle = latestTo[far] = cabling.bundles.add({rack, far, link.layer});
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

void routeBundles(const Fabric& fabric, Cabling& cabling)
{
    const TrayNetwork& trays = cabling.trays;
    const Grouped<BundleId> byUpperRack(fabric.racks.size(), [&](auto add) {
        for (const BundleId id : cabling.bundles.ids())
            add(cabling.bundles[id].b.index(), id);
    });
    // Racks are dealt out in turn, since those of the top tier, whose searches are longest, stand together.
    std::vector<std::vector<std::pair<BundleId, Leg>>> legsByPart(cabling.bundles.size() > 4096 ? 4 : 1);
    inParallel(legsByPart.size(), [&](std::size_t part) {
        TrayRouter router(trays);
        std::vector<StopId> starts;
        std::vector<Leg> legs;
        for (RackId rack(part); rack.index() < fabric.racks.size(); rack = rack + legsByPart.size()) {
            checkCancelled();
            starts.clear();
            for (const BundleId id : byUpperRack[rack.index()])
                starts.push_back(trays.rackStops[cabling.bundles[id].a]);
            router.search(trays.rackStops[rack], starts);
            for (const BundleId id : byUpperRack[rack.index()]) {
                Bundle& bundle = cabling.bundles[id];
                bundle.run = standSideBySide(fabric, trays, bundle.a, rack)  ? RunKind::Direct
                             : router.route(trays.rackStops[bundle.a], legs) ? RunKind::Trays
                                                                             : RunKind::Unrouted;
                if (bundle.run != RunKind::Trays) {
                    bundle.floorMm = toMillimeters(
                        gridDistanceM(trays.pointOf(trays.rackStops[bundle.a]), trays.pointOf(trays.rackStops[rack])));
                    continue;
                }
                for (const Leg& leg : legs) {
                    bundle.floorMm += trays.lengthMm(leg);
                    legsByPart[part].emplace_back(id, leg);
                }
            }
        }
    });
    cabling.legs = Grouped<Leg>(cabling.bundles.size(), [&](auto add) {
        for (const auto& legs : legsByPart)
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
             "Draw a duct from inside one hall to inside the other.", rackName(fabric, first->a)});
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
