#include "model/analysis/examples.h"

#include "model/cabling/tray_fill.h"
#include "model/fabric/names.h"

namespace fabricscape {
namespace {

/// Returns the highest-scoring link among those that carry GPU traffic; invalid if there are none.
template <class Score>
LinkId bestLink(const Fabric& fabric, Score scoreOf)
{
    LinkId best;
    for (const LinkId link : fabric.links.ids())
        if (carriesGpuTraffic(fabric.links[link]) && (!best.valid() || scoreOf(link) > scoreOf(best)))
            best = link;
    return best;
}

/// Empty if no duct carries a cable.
Item fullestDuct(const Cluster& cluster)
{
    const TrayNetwork& trays = cluster.cabling.trays;
    const IdVector<LineId, FullestPlace> places = findFullestPlaces(cluster.fabric, cluster.cabling);
    FullestPlace fullest;
    for (const LineId line : places.ids())
        if (trays.lines[line].kind == LineKind::Duct && places[line].cablesM2 > fullest.cablesM2)
            fullest = places[line];
    return fullest.segment.valid() ? Item{ItemKind::Tray, {trays.segmentName(fullest.segment)}} : Item();
}

Item longestStretch(const Cluster& cluster)
{
    const Cabling& cabling = cluster.cabling;
    const LinkId longest = bestLink(cluster.fabric, [&](LinkId link) { return cabling.cables[link].routeMm; });
    if (!longest.valid() || cabling.legsOf(cabling.cables[longest].bundle).empty())
        return {};
    const Leg leg = std::ranges::max(cabling.legsOf(cabling.cables[longest].bundle), {},
                                     [&](const Leg& each) { return cabling.trays.lengthMm(each); });
    const std::size_t first = std::min(leg.from, leg.to).index();
    const std::size_t last = std::max(leg.from, leg.to).index();
    return {ItemKind::Tray, {cabling.trays.segmentName(SegmentId(first + (last - first) / 2))}};
}

} // namespace

std::string_view nounOf(Breakable kind, const Cluster& cluster)
{
    if (kind != Breakable::Duct)
        return nameOf(kind);
    const bool usesDucts = std::ranges::any_of(cluster.cabling.legs.values(),
                                               [&](const Leg& leg) { return cluster.cabling.trays.isDuct(leg); });
    return usesDucts ? "duct" : "tray";
}

Item exampleOf(Breakable kind, const Cluster& cluster, const Traffic& traffic)
{
    const Fabric& fabric = cluster.fabric;
    if (fabric.gpus.empty())
        return {};
    if (kind == Breakable::Rack)
        return racksItem({fabric.rackOf(fabric.gpus[GpuId(fabric.gpus.size() / 2)].server).number});
    if (kind == Breakable::Duct) {
        const Item duct = fullestDuct(cluster);
        return duct.empty() ? longestStretch(cluster) : duct;
    }
    const LinkId link = bestLink(fabric, [&](LinkId each) {
        return std::tuple(fabric.tierOf(each) > 0, !fabric.devices[fabric.links[each].b].isServer(),
                          traffic.busyS[each]);
    });
    if (!link.valid() || (kind == Breakable::Switch && fabric.devices[fabric.links[link].b].isServer()))
        return {};
    return kind == Breakable::Cable ? Item{ItemKind::Links, {linkName(fabric, link)}}
                                    : Item{ItemKind::Devices, {deviceName(fabric, fabric.links[link].b)}};
}

} // namespace fabricscape
