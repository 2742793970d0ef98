#include "model/traffic/listed_flows.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"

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

    /// Through switches, a hop takes one GPU's way out and the other's way in. In a mesh it takes the pair's own link.
    void addHop(GpuId from, GpuId to, Grouped<Usage>& usages)
    {
        const SystemPart& system = m_fabric.systemOf(m_fabric.gpus[from].server);
        const double full = system.scaleUpGbs * 1e9 * (m_ideal ? 1 : system.scaleUpEfficiency);
        if (system.scaleUpKind == ScaleUpKind::Mesh) {
            const double speed = std::min(m_damage.speedOf(from), m_damage.speedOf(to));
            usages.append(usageOf(from, to, full * speed / (system.domainGpus - 1)));
        } else {
            usages.append(usageOf(from, {}, full * m_damage.speedOf(from)));
            usages.append(usageOf({}, to, full * m_damage.speedOf(to)));
        }
    }

private:
    Usage usageOf(GpuId from, GpuId to, double capacity)
    {
        const auto [known, isNew] = m_resources.try_emplace({from, to}, m_capacities.size());
        if (isNew)
            m_capacities.push_back(capacity);
        return {known->second};
    }

    const Fabric& m_fabric;
    const Damage& m_damage;
    bool m_ideal;
    std::vector<double>& m_capacities;
    std::map<std::pair<GpuId, GpuId>, std::uint32_t> m_resources;
};

} // namespace

FlowsOutcome simulateFlows(const Cluster& cluster, std::span<const Flow> flows, const RunOptions& options,
                           const Damage& damage)
{
    const Fabric& fabric = cluster.fabric;
    const LiveNetwork network = buildLiveNetwork(cluster, damage);
    Demands demands{.stepOrder = StepOrder::Unrelated};
    std::vector<Flow> networkLegs; // One for each flow; it starts where it ends for a flow that stays on scale-up.
    networkLegs.reserve(flows.size());
    for (const Flow& flow : flows) {
        addTransfer(demands, fabric, flow.from, flow.to, flow.bytes);
        networkLegs.push_back({exitGpuOf(fabric, flow.from, flow.to), flow.to, flow.bytes});
        demands.ranks.insert(demands.ranks.end(), {flow.from, networkLegs.back().from, flow.to});
    }
    sortDistinct(demands.ranks);

    FlowsOutcome outcome;
    together({[&] { outcome.traffic = runDemands(cluster, network, damage, demands, Algorithm::Direct, options); },
              [&] { outcome.paths = findPaths(network, networkLegs, options.routing); }});
    Traffic& traffic = outcome.traffic;
    if (!traffic.timeS)
        return outcome;

    SharingProblem problem;
    for (const LinkId link : fabric.links.ids())
        problem.capacities.insert(problem.capacities.end(), 2,
                                  fabric.links[link].bytesPerSecond() * damage.meanShareOf(link) *
                                      traffic.linkEfficiency);
    ScaleUpResources scaleUp(fabric, damage, options.ideal, problem.capacities);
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
        double endS = ends[part];
        if (!options.ideal && part < paths.flowOf.size())
            for (const Usage& usage : paths.usages[part])
                endS += usage.weight * hopLatencyS(cluster, LinkId(usage.resource / 2), usage.resource % 2);
        outcome.finishS[flowOfPart[part]] = std::max(outcome.finishS[flowOfPart[part]], endS);
    }
    traffic.timeS = flows.empty() ? 0 : std::ranges::max(outcome.finishS);
    traffic.throughput = throughputOf(flows, outcome.finishS);
    return outcome;
}

} // namespace fabricscape
