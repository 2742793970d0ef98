#include "model/reliability/single_failures.h"

#include "model/base/progress.h"
#include "model/cabling/trunks.h"
#include "model/fabric/names.h"

namespace fabricscape {

namespace {

/// Visits the failures of devices and of their links and transceivers. There can be millions, so one Target is reused
/// for all of them.
class DeviceFailures {
public:
    DeviceFailures(const Cluster& cluster, const VisitFailure& visit) : m_cluster(cluster), m_visit(visit) {}

    void visitAllOn(DeviceId device)
    {
        const Fabric& fabric = m_cluster.fabric;
        start(fabric.devices[device].isServer() ? TargetKind::Server : TargetKind::Switch).devices.push_back(device);
        m_visit(m_target, [&] { return deviceName(fabric, device); });
        m_inModules.clear();
        for (const LinkId link : fabric.linksOf(device)) {
            if (fabric.links[link].a == device) {
                start(TargetKind::Link).links.push_back(link);
                m_visit(m_target, [&] { return linkName(fabric, link); });
            }
            if (hasModuleAt(m_cluster, link, device))
                m_inModules.emplace_back(fabric.devices[device].cageOf(fabric.links[link].portAt(device)), link);
        }
        std::ranges::sort(m_inModules);
        for (auto next = m_inModules.begin(); next != m_inModules.end();) {
            start(TargetKind::Transceiver);
            for (const CageId cage = next->first; next != m_inModules.end() && next->first == cage; ++next)
                m_target.links.push_back(next->second);
            m_visit(m_target, [this, device] {
                return cageName(m_cluster.fabric, device,
                                m_cluster.fabric.links[m_target.links.front()].portAt(device));
            });
        }
    }

private:
    Target& start(TargetKind kind)
    {
        m_target.kind = kind;
        m_target.links.clear();
        m_target.devices.clear();
        return m_target;
    }

    const Cluster& m_cluster;
    const VisitFailure& m_visit;
    Target m_target;
    std::vector<std::pair<CageId, LinkId>> m_inModules;
};

/// Visits the worst places to cut each tray or duct, which are where the number of links peaks along the line. A peak
/// lies just before a stop where links leave, provided that other links have joined since the previous peak.
void forEachFullestPlace(const Cluster& cluster, const VisitFailure& visit)
{
    const Cabling& cabling = cluster.cabling;
    const auto forEachLeg = [&](auto use) {
        for (const BundleId bundle : cabling.bundles.ids())
            if (carriesGpuTraffic(cluster.fabric.links[cabling.linksOf(bundle).front()]))
                for (const Leg& leg : cabling.legsOf(bundle))
                    use(bundle, std::min(leg.from, leg.to), std::max(leg.from, leg.to));
    };
    IdVector<StopId, std::array<bool, 2>> joinsAndLeaves(cabling.trays.stops.size());
    forEachLeg([&](BundleId, StopId from, StopId to) { joinsAndLeaves[from][0] = joinsAndLeaves[to][1] = true; });
    std::vector<SegmentId> places;
    bool hasGrown = false;
    for (const StopId stop : joinsAndLeaves.ids()) {
        if (joinsAndLeaves[stop][1] && std::exchange(hasGrown, false))
            places.emplace_back(stop.index() - 1);
        hasGrown = hasGrown || joinsAndLeaves[stop][0];
    }
    const Grouped<BundleId> through(places.size(), [&](auto add) {
        forEachLeg([&](BundleId bundle, StopId from, StopId to) {
            for (auto place = std::ranges::lower_bound(places, from); place != places.end() && *place < to; ++place)
                add(place - places.begin(), bundle);
        });
    });
    for (std::size_t place = 0; place < places.size(); ++place) {
        Target cut{.kind = TargetKind::Tray, .stretch = Leg{places[place], places[place] + 1}};
        for (const BundleId bundle : through[place])
            cut.links.insert(cut.links.end(), cabling.linksOf(bundle).begin(), cabling.linksOf(bundle).end());
        visit(cut, [&] { return cabling.trays.segmentName(places[place]); });
    }
}

} // namespace

void forEachFailureIn(const Cluster& cluster, IdRange<RackId> racks, const VisitFailure& visit)
{
    DeviceFailures failures(cluster, visit);
    for (const RackId rack : racks) {
        checkCancelled();
        Target whole{TargetKind::Rack};
        for (const DeviceId device : cluster.fabric.devicesIn(rack)) {
            failures.visitAllOn(device);
            whole.devices.push_back(device);
        }
        if (whole.devices.size() > 1)
            visit(whole, [&] { return rackName(cluster.fabric, rack); });
    }
}

void forEachFailureBetweenRacks(const Cluster& cluster, const VisitFailure& visit)
{
    const Fabric& fabric = cluster.fabric;
    forEachFullestPlace(cluster, visit);
    const Grouped<LinkId> trunks = linksByTrunk(fabric, cluster.cabling);
    for (std::size_t trunk = 0; trunk < trunks.groupCount(); ++trunk)
        visit({TargetKind::Trunk, {trunks[trunk].begin(), trunks[trunk].end()}}, [&] { return trunkName(trunk); });
    for (int plane = 0; plane < fabric.planes && fabric.planes > 1; ++plane)
        visit(planeTarget(fabric, plane), [&] { return planeName(plane); });
}

} // namespace fabricscape
