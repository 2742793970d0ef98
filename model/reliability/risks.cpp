#include "model/reliability/risks.h"

#include "model/base/progress.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/reliability/symmetry.h"

#include "model/base/mapped.h"
#include "model/reliability/scale_up_risks.h"
#include "model/reliability/single_failures.h"
#include "model/traffic/harm_bounds.h"
#include <mutex>
#include <unordered_map>
#include <utility>

namespace fabricscape {

namespace {

RiskSort sortOf(const Cluster& cluster, const Target& target)
{
    const Fabric& fabric = cluster.fabric;
    if (target.stretch)
        return {.kind = target.kind, .isDuct = cluster.cabling.trays.isDuct(*target.stretch)};
    if (target.kind == TargetKind::Link || target.kind == TargetKind::Transceiver) {
        const Link& link = fabric.links[target.links.front()];
        return {target.kind, fabric.devices[link.a].role, fabric.devices[link.b].role};
    }
    const bool hasRole = target.kind == TargetKind::Switch || target.kind == TargetKind::Rack;
    return {target.kind, hasRole ? fabric.devices[target.devices.front()].role : Role::Server};
}

Damage damageOf(const Cluster& cluster, const Risk& risk)
{
    return risk.cutLinks.empty() ? damageFrom(cluster, std::array{Failure{{risk.name}}})
                                 : damageFrom(cluster, Target{risk.sort.kind, risk.cutLinks});
}

/// Hashed fabrics are tried part by part while links and connections, times parts, stay under this.
constexpr double mostBruteForceWork = 1e8;

/// Sorts single failures into kinds, and keeps one of each to try.
class RiskLister {
public:
    /// Where `picksBusiest`, the one kept is that whose links are busiest, and otherwise the first.
    RiskLister(const Trials& trials, Symmetry symmetry, bool picksBusiest)
        : m_trials(trials), m_symmetry(std::move(symmetry)), m_picksBusiest(picksBusiest)
    {
    }

    void operator()(const Target& target, const std::function<std::string()>& name)
    {
        const Fabric& fabric = m_trials.cluster().fabric;
        if (target.devices.empty())
            m_links = target.links;
        else
            m_links = linksOf(m_trials.cluster(), target);
        std::erase_if(m_links, [&](LinkId link) { return !carriesGpuTraffic(fabric.links[link]); });
        if (m_links.empty() &&
            std::ranges::none_of(target.devices, [&](DeviceId device) { return fabric.devices[device].isServer(); }))
            return;
        const double busyS = m_picksBusiest ? busyTimeS() : 0;
        const RiskSort sort = sortOf(m_trials.cluster(), target);
        const auto [entry, isNew] = m_placeOf.try_emplace(m_symmetry.signatureOf(m_links, target.devices) +
                                                              2 * indexOf(sort.kind) + (sort.isDuct ? 1 : 0),
                                                          m_risks.size());
        if (isNew) {
            m_risks.push_back({.sort = sort, .links = m_links.size()});
            m_busiestS.push_back(-1);
        }
        Risk& risk = m_risks[entry->second];
        ++risk.alike;
        if (busyS > m_busiestS[entry->second]) {
            m_busiestS[entry->second] = busyS;
            risk.name = name();
            if (target.kind == TargetKind::Tray || target.kind == TargetKind::Trunk)
                risk.cutLinks = m_links;
        }
    }

    const std::vector<Risk>& risks() const { return m_risks; }

private:
    double busyTimeS() const
    {
        double seconds = 0;
        for (const RunPhase& phase : m_trials.healthy().phases)
            for (const LinkId link : m_links)
                seconds += phase.traffic->busyS[link];
        return seconds;
    }

    const Trials& m_trials;
    Symmetry m_symmetry;
    bool m_picksBusiest;
    std::vector<Risk> m_risks;
    std::vector<double> m_busiestS;
    std::unordered_map<std::uint64_t, std::size_t> m_placeOf;
    std::vector<LinkId> m_links;
};

/// Coolant units, or feeds, are alike if they have the same capacity and reserve, and serve devices that are alike.
std::vector<Risk> listPlantRisks(const Cluster& cluster, Symmetry symmetry)
{
    const Fabric& fabric = cluster.fabric;
    std::map<std::pair<PlantKind, RackRanges>, double> sharedCapacitiesW;
    for (const PlantUnit& unit : cluster.design().plant)
        sharedCapacitiesW[{unit.kind, unit.racks}] += unit.capacityW;
    std::vector<Risk> risks;
    std::map<std::tuple<PlantKind, double, double, std::uint64_t>, std::size_t> placeOf;
    for (const PlantUnit& unit : cluster.design().plant) {
        std::vector<DeviceId> served;
        for (const RackId rack : racksIn(fabric.racks, unit.racks))
            for (const DeviceId device : fabric.devicesIn(rack))
                served.push_back(device);
        if (served.empty())
            continue;
        const auto [entry, isNew] = placeOf.try_emplace(
            {unit.kind, unit.capacityW, sharedCapacitiesW[{unit.kind, unit.racks}], symmetry.signatureOf({}, served)},
            risks.size());
        if (isNew) {
            Risk& risk = risks.emplace_back(Risk{.sort = {targetKindOf(unit.kind)}, .name = unit.name()});
            risk.links = damageOf(cluster, risk).links.size();
        }
        ++risks[entry->second].alike;
    }
    return risks;
}

/// One failure of each kind, not yet tried.
Risks listRisks(const Trials& trials)
{
    const Cluster& cluster = trials.cluster();
    const Fabric& fabric = cluster.fabric;
    double connections = 0;
    for (const RunPhase& phase : trials.healthy().phases)
        connections += phase.traffic->hashedConnections;
    Risks risks{.isSampled = connections > 0 &&
                             2.0 * fabric.links.size() * (connections + fabric.links.size()) > mostBruteForceWork};
    const Symmetry symmetry = connections == 0  ? Symmetry(trials)
                              : risks.isSampled ? Symmetry(trials.routedBy(Routing::Spray))
                                                : Symmetry::none(fabric);
    RiskLister inRacks(trials, symmetry, risks.isSampled);
    RiskLister betweenRacks(trials, symmetry, risks.isSampled);
    together({[&] { forEachFailureIn(cluster, fabric.racks.ids(), std::ref(inRacks)); },
              [&] { forEachFailureBetweenRacks(cluster, std::ref(betweenRacks)); }});
    for (const std::vector<Risk>& found :
         {inRacks.risks(), betweenRacks.risks(), listScaleUpRisks(trials), listPlantRisks(cluster, symmetry)})
        risks.ranked.insert(risks.ranked.end(), found.begin(), found.end());
    std::map<RiskSort, std::size_t> totals;
    for (Risk& risk : risks.ranked) {
        risk.place = static_cast<int>(risks.kinds++);
        risks.failures += risk.alike;
        totals[risk.sort] += risk.alike;
    }
    for (Risk& risk : risks.ranked)
        risk.ofSort = totals[risk.sort];
    return risks;
}

void tryOut(const Trials& trials, Risk& risk)
{
    risk.outcome = trials.run(damageOf(trials.cluster(), risk));
    risk.cutLinks = std::vector<LinkId>();
    risk.status = statusOf(risk.outcome.timeS, trials.healthyS());
    risk.slowdown = risk.status == Status::Slowed ? *risk.outcome.timeS / trials.healthyS() - 1 : 0;
    risk.usdPerDay = lostUsdPerDay(trials.cluster().bill, trials.healthy().gpus, trials.healthyS(), risk.outcome.timeS);
}

/// Slowdowns are rounded to this step, so that equal ones rank in the same order on every machine.
constexpr double slowdownStep = 1e-6;

void sortByHarm(std::vector<Risk>& risks)
{
    std::ranges::sort(risks, std::greater(), [](const Risk& risk) {
        return std::tuple(risk.status, risk.outcome.cutOffGpus, std::llround(risk.slowdown / slowdownStep),
                          std::llround(risk.outcome.rise * 1e5), -risk.place);
    });
}

std::vector<Risk> rankAll(const Trials& trials, std::vector<Risk> risks)
{
    inParallel(risks.size(), [&](std::size_t index) { tryOut(trials, risks[index]); });
    sortByHarm(risks);
    return risks;
}

/// A risk that has not been tried, and the most that it can do.
struct BoundedRisk {
    const Risk* risk = nullptr;
    std::size_t cutOffGpus = 0;
    double slowdown = 0;

    /// Whether `tried` is certain to rank above it.
    bool isOutrankedBy(const Risk& tried) const
    {
        if (tried.status == Status::Stopped)
            return std::pair(tried.outcome.cutOffGpus, -tried.place) > std::pair(cutOffGpus, -risk->place);
        return cutOffGpus == 0 && tried.slowdown > slowdown + 2 * slowdownStep;
    }
};

std::vector<BoundedRisk> byMostHarm(const Trials& trials, const LiveNetwork& whole, const std::vector<Risk>& risks)
{
    const HarmBounds bounds(trials.cluster(), whole,
                            mapped(trials.healthy().phases, [](const RunPhase& phase) { return phase.traffic.get(); }));
    std::vector<BoundedRisk> bounded(risks.size());
    const Progress::Scope withoutShare(currentProgress(), false);
    inParallel(risks.size(), [&](std::size_t index) {
        const HarmBound bound = bounds.of(damageOf(trials.cluster(), risks[index]));
        const auto longestS = [&](const Traffic& phase) { return bounds.longestS(phase, *bound.stretch); };
        bounded[index] = {&risks[index], bound.cutOffGpus,
                          bound.stretch ? retimedS(trials.healthy(), longestS) / trials.healthyS() - 1 : HUGE_VAL};
    });
    std::ranges::stable_sort(bounded, std::greater(),
                             [](const BoundedRisk& each) { return std::pair(each.cutOffGpus, each.slowdown); });
    return bounded;
}

/// Failures are taken in the order of the most harm that each could do, and one is passed over once enough others are
/// known to outrank it.
std::vector<Risk> rankWorst(const Trials& trials, const LiveNetwork& whole, const std::vector<Risk>& risks,
                            std::size_t top)
{
    const std::vector<BoundedRisk> bounded = byMostHarm(trials, whole, risks);
    std::vector<Risk> tried;
    std::mutex guard;
    const auto isOutranked = [&](const BoundedRisk& each) {
        const auto outranks = [&](const Risk& other) { return each.isOutrankedBy(other); };
        const std::scoped_lock lock(guard);
        return std::cmp_greater_equal(std::ranges::count_if(tried, outranks), top) &&
               std::ranges::any_of(tried,
                                   [&](const Risk& other) { return other.sort == each.risk->sort && outranks(other); });
    };
    inParallel(bounded.size(), [&](std::size_t index) {
        if (isOutranked(bounded[index]))
            return;
        Risk risk = *bounded[index].risk;
        tryOut(trials, risk);
        const std::scoped_lock lock(guard);
        tried.push_back(std::move(risk));
    });
    sortByHarm(tried);

    // Which others were tried depends on the threads' timing, so they are left out.
    std::vector<Risk> worst;
    for (const Risk& risk : tried)
        if (worst.size() < top || std::ranges::count(worst, risk.sort, &Risk::sort) == 0)
            worst.push_back(risk);
    return worst;
}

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
    const auto cut = std::ranges::find(ranked, TargetKind::Tray, [](const Risk& risk) { return risk.sort.kind; });
    return cut == ranked.end() ? nullptr : &*cut;
}

Risks rankRisks(const Trials& trials, std::optional<std::size_t> top)
{
    Risks risks = listRisks(trials);
    const LiveNetwork whole = buildLiveNetwork(trials.cluster(), {});
    risks.singlePoints = findSinglePoints(trials.cluster().fabric, whole);
    risks.ranked = top ? rankWorst(trials, whole, risks.ranked, *top) : rankAll(trials, std::move(risks.ranked));
    return risks;
}

Risks previewRisks(const Trials& trials)
{
    constexpr std::size_t mostPreviewed = 4;
    const Fabric& fabric = trials.cluster().fabric;
    std::vector<Risk> risks;
    const auto add = [&](const Target& target, std::string name) {
        risks.push_back({.sort = sortOf(trials.cluster(), target),
                         .name = std::move(name),
                         .links = linksOf(trials.cluster(), target).size(),
                         .place = static_cast<int>(risks.size())});
    };
    for (DeviceId at = fabric.gpus[trials.gpus().front()].server;;) {
        const std::span<const LinkId> links = fabric.linksOf(at);
        const auto up = std::ranges::find_if(links, [&](LinkId link) {
            return carriesGpuTraffic(fabric.links[link]) &&
                   fabric.devices[fabric.links[link].b].role > fabric.devices[at].role;
        });
        if (up == links.end() || risks.size() == mostPreviewed)
            return {rankAll(trials, std::move(risks))};
        at = fabric.links[*up].b;
        add({TargetKind::Link, {*up}}, linkName(fabric, *up));
        add({TargetKind::Switch, {}, {at}}, deviceName(fabric, at));
    }
}

} // namespace fabricscape
