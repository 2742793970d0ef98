#include "model/reliability/risks.h"

#include "model/base/progress.h"
#include "model/cabling/trunks.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/reliability/symmetry.h"

#include "model/reliability/scale_up_risks.h"
#include <utility>

namespace fabricscape {

namespace {

/// Calls `visit(target, name)` for every single failure; `name()` composes its name.
using Visit = std::function<void(const Target&, const std::function<std::string()>&)>;

void forEachOnDevice(const Cluster& cluster, DeviceId device, const Visit& visit)
{
    const Fabric& fabric = cluster.fabric;
    visit({fabric.devices[device].isServer() ? TargetKind::Server : TargetKind::Switch, {}, {device}},
          [&] { return deviceName(fabric, device); });
    std::map<CageId, std::vector<LinkId>> byModule;
    for (const LinkId link : fabric.linksOf(device)) {
        if (fabric.links[link].a == device)
            visit({TargetKind::Link, {link}}, [&] { return linkName(fabric, link); });
        if (hasModuleAt(cluster, link, device))
            byModule[fabric.devices[device].cageOf(fabric.links[link].portAt(device))].push_back(link);
    }
    for (const auto& entry : byModule)
        visit({TargetKind::Transceiver, entry.second},
              [&] { return cageName(fabric, device, fabric.links[entry.second.front()].portAt(device)); });
}

/// Along a line, the links through a place are fewest just after some leave, so the fullest places are those just
/// before links leave, if others have joined since the last such place.
void forEachFullestPlace(const Cluster& cluster, const Visit& visit)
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
        Target cut{TargetKind::Tray};
        for (const BundleId bundle : through[place])
            cut.links.insert(cut.links.end(), cabling.linksOf(bundle).begin(), cabling.linksOf(bundle).end());
        visit(cut, [&] { return cabling.trays.segmentName(places[place]); });
    }
}

void forEachFailure(const Cluster& cluster, const Visit& visit)
{
    const Fabric& fabric = cluster.fabric;
    for (const RackId rack : fabric.racks.ids()) {
        checkCancelled();
        Target whole{TargetKind::Rack};
        for (const DeviceId device : fabric.devicesIn(rack)) {
            forEachOnDevice(cluster, device, visit);
            whole.devices.push_back(device);
        }
        if (whole.devices.size() > 1)
            visit(whole, [&] { return rackName(fabric, rack); });
    }
    forEachFullestPlace(cluster, visit);
    const Grouped<LinkId> trunks = linksByTrunk(fabric, cluster.cabling);
    for (std::size_t trunk = 0; trunk < trunks.groupCount(); ++trunk)
        visit({TargetKind::Trunk, {trunks[trunk].begin(), trunks[trunk].end()}}, [&] { return trunkName(trunk); });
    for (int plane = 0; plane < fabric.planes && fabric.planes > 1; ++plane)
        visit(planeTarget(fabric, plane), [&] { return planeName(plane); });
}

RiskSort sortOf(const Fabric& fabric, const Target& target)
{
    if (target.kind == TargetKind::Link || target.kind == TargetKind::Transceiver) {
        const Link& link = fabric.links[target.links.front()];
        return {target.kind, fabric.devices[link.a].role, fabric.devices[link.b].role};
    }
    const bool hasRole = target.kind == TargetKind::Switch || target.kind == TargetKind::Rack;
    return {target.kind, hasRole ? fabric.devices[target.devices.front()].role : Role::Server};
}

void tryEach(const Trials& trials, std::span<Risk* const> risks)
{
    const Cluster& cluster = trials.cluster();
    inParallel(risks.size(), [&](std::size_t index) {
        Risk& risk = *risks[index];
        risk.outcome = trials.run(damageFrom(cluster, *findTarget(cluster, risk.name)));
        risk.status = statusOf(risk.outcome.timeS, trials.healthyS());
        risk.slowdown = risk.status == Status::Slowed ? *risk.outcome.timeS / trials.healthyS() - 1 : 0;
        risk.usdPerDay = lostUsdPerDay(cluster.bill, trials.healthy().gpus, trials.healthyS(), risk.outcome.timeS);
        risk.isTried = true;
    });
}

void sortByHarm(Risks& risks)
{
    std::ranges::stable_sort(risks.ranked, std::greater(), [](const Risk& risk) {
        // Rounded, so that equal costs rank in the same order on every machine.
        return std::tuple(risk.isTried, risk.status, risk.outcome.cutOffGpus, std::llround(risk.slowdown * 1e6),
                          std::llround(risk.outcome.rise * 1e5), -risk.place);
    });
}

/// Hashed fabrics are tried part by part while links and connections, times parts, stay under this.
constexpr double mostBruteForceWork = 1e8;

} // namespace

std::vector<Risk> Risks::worstOfEach() const
{
    std::vector<Risk> worst;
    for (const Risk& risk : ranked)
        if (std::ranges::count(worst, risk.sort, &Risk::sort) == 0)
            worst.push_back(risk);
    return worst;
}

const Risk* Risks::worstCut() const
{
    const auto cut = std::ranges::find(ranked, RiskSort{TargetKind::Tray}, &Risk::sort);
    return cut == ranked.end() ? nullptr : &*cut;
}

Risks startRanking(const Trials& trials)
{
    const Cluster& cluster = trials.cluster();
    const Fabric& fabric = cluster.fabric;
    double connections = 0;
    for (const RunPhase& phase : trials.healthy().phases)
        connections += phase.traffic->hashedConnections;
    Risks risks{.isSampled = connections > 0 &&
                             2.0 * fabric.links.size() * (connections + fabric.links.size()) > mostBruteForceWork,
                .singlePoints = findSinglePoints(fabric, buildLiveNetwork(trials.cluster(), {}))};
    Symmetry symmetry =
        connections > 0 && !risks.isSampled ? Symmetry::none(fabric) : Symmetry(trials.routedBy(Routing::Spray));

    std::map<std::pair<TargetKind, std::uint64_t>, std::size_t> placeOf;
    std::vector<double> busiestS;
    forEachFailure(cluster, [&](const Target& target, const std::function<std::string()>& name) {
        std::vector<LinkId> links = target.devices.empty() ? target.links : linksOf(cluster, target);
        std::erase_if(links, [&](LinkId link) { return !carriesGpuTraffic(fabric.links[link]); });
        if (links.empty() &&
            std::ranges::none_of(target.devices, [&](DeviceId device) { return fabric.devices[device].isServer(); }))
            return;
        double busyS = 0;
        for (std::size_t phase = 0; risks.isSampled && phase < trials.healthy().phases.size(); ++phase)
            for (const LinkId link : links)
                busyS += trials.healthy().phases[phase].traffic->busyS[link];
        const auto [entry, isNew] =
            placeOf.try_emplace({target.kind, symmetry.signatureOf(links, target.devices)}, risks.ranked.size());
        if (isNew) {
            risks.ranked.push_back({sortOf(fabric, target), name(), 0, links.size()});
            busiestS.push_back(busyS);
        } else if (busyS > busiestS[entry->second]) {
            std::tie(risks.ranked[entry->second].name, busiestS[entry->second]) = std::pair(name(), busyS);
        }
        ++risks.ranked[entry->second].alike;
        ++risks.failures;
    });

    for (Risk& risk : listScaleUpRisks(trials)) {
        risks.failures += risk.alike;
        risks.ranked.push_back(std::move(risk));
    }

    std::vector<Risk*> largest;
    for (int place = 0; Risk & risk : risks.ranked) {
        risk.place = place++;
        const auto known = std::ranges::find(largest, risk.sort, &Risk::sort);
        if (known == largest.end())
            largest.push_back(&risk);
        else if (risk.links > (*known)->links)
            *known = &risk;
    }
    tryEach(trials, largest);
    sortByHarm(risks);
    return risks;
}

Risks finishRanking(const Trials& trials, Risks risks)
{
    std::vector<Risk*> untried;
    for (Risk& risk : risks.ranked)
        if (!risk.isTried)
            untried.push_back(&risk);
    tryEach(trials, untried);
    sortByHarm(risks);
    return risks;
}

Risks rankRisks(const Trials& trials)
{
    return finishRanking(trials, startRanking(trials));
}

} // namespace fabricscape
