#include "model/traffic/listed_flows.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"

#include <chrono>
#include <utility>

namespace fabricscape {

FlowsOutcome simulateFlows(const Cluster& cluster, std::span<const Flow> flows, const Workload& options,
                           const Damage& damage)
{
    const Fabric& fabric = cluster.fabric;
    const LiveNetwork network = buildLiveNetwork(fabric, damage);
    Demands demands{.flows = {flows.begin(), flows.end()}, .scaleUp = IdVector<GpuId, ScaleUpUse>(fabric.gpus.size())};
    std::erase_if(demands.flows, [](const Flow& flow) { return flow.from == flow.to; });
    for (const Flow& flow : flows)
        demands.ranks.insert(demands.ranks.end(), {flow.from, flow.to});
    sortDistinct(demands.ranks);
    FlowsOutcome outcome;
    together({[&] { outcome.traffic = runDemands(cluster, network, damage, demands, Algorithm::Direct, options); },
              [&] { outcome.paths = findPaths(network, flows, options.routing); }});
    Traffic& traffic = outcome.traffic;
    if (!traffic.timeS)
        return outcome;

    SharingProblem problem{{}, outcome.paths.usages, outcome.paths.bytes};
    for (const LinkId link : fabric.links.ids())
        problem.capacities.insert(problem.capacities.end(), 2,
                                  fabric.links[link].bytesPerSecond() * damage.meanShareOf(link) *
                                      traffic.linkEfficiency);
    const auto start = std::chrono::steady_clock::now();
    const std::vector<double> ends = finishTimes(problem);
    outcome.shareSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    outcome.finishS.resize(flows.size());
    for (std::size_t part = 0; part < ends.size(); ++part) {
        double endS = ends[part];
        for (const Usage& usage : options.ideal ? std::span<const Usage>() : std::as_const(problem.usages)[part])
            endS += usage.weight * hopLatencyS(cluster, LinkId(usage.resource / 2), usage.resource % 2);
        outcome.finishS[outcome.paths.flowOf[part]] = std::max(outcome.finishS[outcome.paths.flowOf[part]], endS);
    }
    traffic.timeS = flows.empty() ? 0 : std::ranges::max(outcome.finishS);
    traffic.throughput = throughputOf(flows, outcome.finishS);
    return outcome;
}

} // namespace fabricscape
