#include "model/traffic/algorithm_choice.h"

#include "model/traffic/path_timer.h"

namespace fabricscape {
namespace {

/// Estimates the switch latency of a leaf-spine-leaf path as three times that of the server's first leaf.
double usualPathS(const Fabric& fabric, GpuId gpu)
{
    for (const LinkId link : fabric.linksOf(fabric.gpus[gpu].server))
        if (fabric.gpuOf(link).valid())
            return 3 * deviceLatencyS(fabric, fabric.links[link].b);
    return 0;
}

double estimateTimeS(const Fabric& fabric, const CollectiveRun& run, std::span<const GpuId> ranks, double bytes)
{
    Demands demands;
    addCollective(demands, fabric, run, ranks, bytes);
    const SystemPart& system = fabric.systemOf(ranks.front());
    std::vector<double> sentOut(ranks.back().index() - ranks.front().index() + 1);
    for (const Flow& flow : demands.flows)
        sentOut[flow.from.index() - ranks.front().index()] += flow.bytes;
    double sentInside = 0;
    for (std::size_t group = 0; group < demands.inDomains.patterns.size(); ++group)
        for (const GpuWeight& rank : demands.inDomains.ranks[group])
            sentInside =
                std::max(sentInside, rank.weight * (demands.inDomains.patterns[group] == DomainPattern::Tree ? 2 : 1));
    const double insideEfficiency = demands.reducesInScaleUp ? system.reductionEfficiency : system.scaleUpEfficiency;
    const double insideS = sentInside / (system.scaleUpGbs * 1e9 * (run.isIdeal ? 1 : insideEfficiency));
    const double outsideS = demands.flows.empty() ? 0
                                                  : std::ranges::max(sentOut) / (system.adapterGbpsPerGpu() / 8 * 1e9) /
                                                        (run.isIdeal ? 1 : system.adapterEfficiency);
    const Traffic traffic{.algorithm = run.algorithm,
                          .transferS = std::max(insideS, outsideS),
                          .scaleUpSteps = demands.scaleUpSteps,
                          .networkSteps = demands.networkSteps,
                          .domains = demands.domains,
                          .busBytes = demands.busBytes,
                          .chainLatencyS = demands.networkSteps * usualPathS(fabric, ranks.front())};
    return run.isIdeal ? traffic.transferS : timeAtSize(fabric.parts(), traffic, 1).timeS;
}

} // namespace

Algorithm chooseAlgorithm(const Fabric& fabric, Collective collective, std::span<const GpuId> ranks, double bytes,
                          bool isIdeal)
{
    const std::vector<Algorithm> algorithms =
        algorithmsFor(fabric, collective, Algorithm::Auto, ranks, ranks.size(), false);
    if (algorithms.size() == 1)
        return algorithms.front();
    // The ring comes first and wins ties. The tolerance keeps rounding errors from breaking a tie.
    std::pair best{HUGE_VAL, Algorithm::Ring};
    for (const Algorithm algorithm : algorithms)
        if (const double seconds = estimateTimeS(fabric, {collective, algorithm, 0, false, isIdeal}, ranks, bytes);
            seconds < best.first * (1 - 1e-9))
            best = {seconds, algorithm};
    return best.second;
}

} // namespace fabricscape
