#include "model/traffic/listed_flows.h"

#include "model/base/mapped.h"
#include "model/base/progress.h"

#include "model/traffic/cut_off.h"
#include "model/traffic/inside_router.h"
#include "model/traffic/timing.h"
#include <chrono>
#include <utility>

namespace fabricscape {

namespace {

/// Adds GPUs' scale-up links to a sharing problem, as flows come to use them.
class ScaleUpResources {
public:
    ScaleUpResources(const Fabric& fabric, const Damage& damage, bool ideal, std::vector<double>& capacities)
        : m_fabric(fabric), m_damage(damage), m_ideal(ideal), m_capacities(capacities)
    {
    }

    void addHop(GpuId from, GpuId to, Grouped<Usage>& usages)
    {
        const SystemPart& system = m_fabric.systemOf(from);
        const double efficiency = m_ideal ? 1 : system.scaleUpEfficiency;
        const AssemblyId assembly = m_fabric.assemblyOf(from);
        const InsideLayout& layout = m_fabric.layoutOf(assembly);
        const bool isWhole = !m_damage.insides.contains(assembly);
        // Healthy switches load all of a GPU's links alike and hold nothing up, so each way counts as one link.
        if (layout.kind == ScaleUpKind::Switched && isWhole) {
            const double full = system.scaleUpGbs * 1e9 * efficiency;
            usages.append({resourceOf({{}, 2 * from.index()}, full * m_damage.speedOf(from))});
            usages.append({resourceOf({{}, 2 * to.index() + 1}, full * m_damage.speedOf(to))});
            return;
        }
        Routes& routes =
            m_routes.try_emplace({&layout, isWhole ? AssemblyId() : assembly}, layout, m_damage.insideOf(assembly))
                .first->second;
        const std::pair places(m_fabric.placeInAssembly(from), m_fabric.placeInAssembly(to));
        const auto [known, isNew] = routes.byPair.try_emplace(places);
        if (isNew)
            known->second = routes.router.usagesOf(places.first, places.second);
        for (const Usage& usage : known->second) {
            const InsideLinkId link(usage.resource / 2);
            double speed = 1;
            for (const InsideEnd& end : {layout.links[link].a, layout.links[link].b})
                if (end.isGpu() && m_damage.speedOf(m_fabric.assemblies[assembly].firstGpu + end.gpu) > 0)
                    speed = std::min(speed, m_damage.speedOf(m_fabric.assemblies[assembly].firstGpu + end.gpu));
            const double capacity = routes.router.capacityOf(link) * efficiency * speed;
            usages.append({resourceOf({assembly, usage.resource}, capacity), usage.weight});
        }
    }

private:
    struct Routes {
        Routes(const InsideLayout& layout, const InsideDamage& damage) : router(layout, damage) {}

        InsideRouter router;
        std::map<std::pair<int, int>, std::vector<Usage>> byPair;
    };

    /// One way of an assembly's link; or, without an assembly, one way of all a GPU's links.
    using Way = std::pair<AssemblyId, std::uint32_t>;

    std::uint32_t resourceOf(Way way, double capacity)
    {
        const auto [known, isNew] = m_resources.try_emplace(way, m_capacities.size());
        if (isNew)
            m_capacities.push_back(capacity);
        return known->second;
    }

    const Fabric& m_fabric;
    const Damage& m_damage;
    bool m_ideal;
    std::vector<double>& m_capacities;
    std::map<Way, std::uint32_t> m_resources;
    /// By layout, and by assembly for one that is damaged.
    std::map<std::pair<const InsideLayout*, AssemblyId>, Routes> m_routes;
};

struct Transfers {
    std::span<const Flow> flows;
    std::vector<Flow> networkLegs; ///< One for each flow; it starts where it ends for a flow that stays on scale-up.
    Demands demands;
};

/// Fills in the outcome's finishing times from its paths. No GPU may be cut off.
void shareLinks(const Fabric& fabric, const Damage& damage, const Transfers& transfers, bool ideal,
                FlowsOutcome& outcome)
{
    const std::span<const Flow> flows = transfers.flows;
    const std::vector<Flow>& networkLegs = transfers.networkLegs;
    const double efficiency = linkEfficiencyOf(fabric, transfers.demands.ranks, ideal);
    SharingProblem problem;
    problem.capacities.reserve(2 * (fabric.links.size() + fabric.gpus.size()));
    for (const LinkId link : fabric.links.ids())
        problem.capacities.insert(problem.capacities.end(), 2,
                                  fabric.links[link].bytesPerSecond() * damage.meanShareOf(link) * efficiency);
    ScaleUpResources scaleUp(fabric, damage, ideal, problem.capacities);
    std::vector<std::uint32_t> flowOfPart;
    const auto addPart = [&](std::uint32_t flow, std::span<const Usage> links, double bytes) {
        for (const Usage& usage : links)
            problem.usages.append(usage);
        if (networkLegs[flow].from != flows[flow].from)
            scaleUp.addHop(flows[flow].from, networkLegs[flow].from, problem.usages);
        problem.usages.closeGroup();
        problem.sizes.push_back(bytes);
        flowOfPart.push_back(flow);
    };
    const FlowPaths& paths = outcome.paths;
    problem.usages.reserve(paths.flowOf.size(), paths.usages.values().size());
    for (std::size_t part = 0; part < paths.flowOf.size(); ++part)
        addPart(paths.flowOf[part], paths.usages[part], paths.bytes[part]);
    for (std::uint32_t flow = 0; flow < flows.size(); ++flow)
        if (flows[flow].from != flows[flow].to && networkLegs[flow].from == flows[flow].to)
            addPart(flow, {}, flows[flow].bytes);

    const auto start = std::chrono::steady_clock::now();
    const std::vector<double> ends = finishTimes(problem);
    outcome.shareSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    outcome.finishS.resize(flows.size());
    for (std::size_t part = 0; part < ends.size(); ++part) {
        const double endS = ends[part] + (part < paths.latenciesS.size() ? paths.latenciesS[part] : 0);
        outcome.finishS[flowOfPart[part]] = std::max(outcome.finishS[flowOfPart[part]], endS);
    }
}

} // namespace

Demands demandsOfFlows(const Fabric& fabric, std::span<const Flow> flows)
{
    Demands demands{.stepOrder = StepOrder::Unrelated};
    demands.flows.reserve(flows.size());
    std::vector<bool> takesPart(fabric.gpus.size());
    for (const Flow& flow : flows) {
        addTransfer(demands, fabric, flow.from, flow.to, flow.bytes);
        for (const GpuId gpu : {flow.from, exitGpuOf(fabric, flow.from, flow.to), flow.to})
            takesPart[gpu.index()] = true;
    }
    for (const GpuId gpu : fabric.gpus.ids())
        if (takesPart[gpu.index()])
            demands.ranks.push_back(gpu);
    return demands;
}

FlowsOutcome simulateFlows(const Cluster& cluster, std::span<const Flow> flows, const RunOptions& options,
                           const Damage& damage)
{
    const Fabric& fabric = cluster.fabric;
    std::shared_ptr<const LiveNetwork> network;
    Transfers transfers{flows};
    together({[&] { network = sharedLiveNetwork(cluster, damage); },
              [&] {
                  transfers.demands = demandsOfFlows(fabric, flows);
                  transfers.networkLegs = mapped(flows, [&](const Flow& flow) {
                      return Flow{exitGpuOf(fabric, flow.from, flow.to), flow.to, flow.bytes};
                  });
              }});

    FlowsOutcome outcome{
        .paths = findPaths(cluster, damage, *network, transfers.networkLegs, options.routing, !options.ideal)};
    Traffic& traffic = outcome.traffic;
    const auto load = [&] {
        traffic = runDemands(cluster, network, damage, transfers.demands, Algorithm::Direct, options);
    };
    const auto share = [&] { shareLinks(fabric, damage, transfers, options.ideal, outcome); };
    // Under damage, only the loading can tell whether the run stops.
    if (damage.empty() && findCutOff(fabric, *network, damage, transfers.demands).empty()) {
        together({share, load});
    } else {
        load();
        if (!traffic.timeS)
            return outcome;
        share();
    }
    traffic.timeS = flows.empty() ? 0 : std::ranges::max(outcome.finishS);
    traffic.throughput = throughputOf(flows, outcome.finishS);
    return outcome;
}

} // namespace fabricscape
