#include "model/traffic/simulation.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/traffic/paths.h"

namespace fabricscape {
namespace {

/// The throughput of individual flows is computed only if they have at most this many queue pairs in total.
constexpr std::size_t mostFlowsFollowed = 300'000;

struct RankGroups {
    std::vector<GpuId> ranks;
    std::size_t size = 1;
    std::vector<GpuId> spares;
};

RankGroups ranksOf(const Fabric& fabric, const CollectiveWorkload& workload)
{
    RankGroups groups{gpusInRacks(fabric, workload.racks)};
    if (workload.gpus > std::ssize(groups.ranks))
        refuse("the workload needs {}, and the design has {}", counted(workload.gpus, "GPU"),
               formatCount(groups.ranks.size()));
    groups.ranks.resize(workload.gpus > 0 ? workload.gpus : groups.ranks.size());
    if (workload.gpus == 0 && trimmed(workload.racks).empty()) {
        DomainSplit split = splitByWholeDomains(fabric, groups.ranks);
        if (split.whole.size() % std::max(1, workload.groupSize) == 0) {
            groups.ranks = std::move(split.whole);
            groups.spares = std::move(split.spares);
        }
    }
    groups.size = workload.groupSize > 0 ? workload.groupSize : std::max<std::size_t>(1, groups.ranks.size());
    if (groups.ranks.size() % groups.size != 0)
        refuse("groups of {} do not divide {}", formatCount(groups.size), counted(groups.ranks.size(), "GPU"));
    return groups;
}

/// A hashed flow goes as fast as its share of the busiest link on its way.
Throughput hashedThroughput(const FlowPaths& paths, const Demands& demands, const Traffic& traffic)
{
    std::vector<double> seconds(demands.flows.size());
    for (std::size_t part = 0; part < paths.flowOf.size(); ++part)
        for (const Usage& usage : paths.usages[part])
            if (const LinkId link(usage.resource / 2); traffic.busyS[link] > 0)
                seconds[paths.flowOf[part]] = std::max(seconds[paths.flowOf[part]],
                                                       traffic.busyS[link] * traffic.bytes[link][usage.resource % 2] /
                                                           std::ranges::max(traffic.bytes[link]));
    return throughputOf(demands.flows, seconds);
}

Demands demandsOfGroups(const Fabric& fabric, const CollectiveWorkload& workload, const RankGroups& groups,
                        Algorithm algorithm)
{
    Demands demands;
    // If in-network reduction is requested explicitly, it also uses the scale-out switches where they support it.
    const CollectiveRun run{workload.collective, algorithm, workload.routing.seed,
                            workload.switchReduction || workload.algorithm == Algorithm::InNetwork, workload.ideal};
    for (std::size_t first = 0; first < groups.ranks.size(); first += groups.size)
        addCollective(demands, fabric, run, std::span(groups.ranks).subspan(first, groups.size), workload.bytes);
    return demands;
}

Traffic runAlgorithm(const Cluster& cluster, const std::shared_ptr<const LiveNetwork>& network, const Damage& damage,
                     const CollectiveWorkload& workload, const Demands& demands, Algorithm algorithm)
{
    const bool followsFlows = workload.routing.routing == Routing::Ecmp && !demands.flows.empty() &&
                              demands.flows.size() * workload.routing.queuePairs <= mostFlowsFollowed;
    Traffic traffic;
    FlowPaths paths;
    together({[&] { traffic = runDemands(cluster, network, damage, demands, algorithm, workload.options()); },
              [&] {
                  paths = followsFlows ? findPaths(cluster, damage, *network, demands.flows, workload.routing)
                                       : FlowPaths();
              }});
    if (traffic.timeS && followsFlows)
        traffic.throughput = hashedThroughput(paths, demands, traffic);
    return traffic;
}

std::vector<Traffic> runEachAlgorithm(const Cluster& cluster, const CollectiveWorkload& workload,
                                      const RankGroups& groups, const Damage& damage)
{
    const std::vector<Algorithm> algorithms = algorithmsFor(cluster.fabric, workload.collective, workload.algorithm,
                                                            groups.ranks, groups.size, workload.switchReduction);
    std::shared_ptr<const LiveNetwork> network;
    std::vector<Demands> demands(algorithms.size());
    together({[&] { network = sharedLiveNetwork(cluster, damage); },
              [&] {
                  std::ranges::transform(algorithms, demands.begin(), [&](Algorithm algorithm) {
                      return demandsOfGroups(cluster.fabric, workload, groups, algorithm);
                  });
              }});
    std::vector<Traffic> runs;
    for (std::size_t index = 0; index < algorithms.size(); ++index) {
        runs.push_back(
            runAlgorithm(cluster, network, damage, workload, std::exchange(demands[index], {}), algorithms[index]));
        runs.back().groupSize = static_cast<int>(groups.size);
        runs.back().spares = groups.spares;
    }
    return runs;
}

Traffic fastestOf(std::vector<Traffic> runs)
{
    return std::move(
        *std::ranges::min_element(runs, {}, [](const Traffic& run) { return run.timeS.value_or(HUGE_VAL); }));
}

} // namespace

Throughput throughputOf(std::span<const Flow> flows, std::span<const double> seconds)
{
    Throughput throughput;
    double count = 0;
    for (std::size_t index = 0; index < flows.size(); ++index) {
        if (seconds[index] <= 0)
            continue;
        const double gbs = flows[index].bytes / seconds[index] / 1e9;
        throughput = {throughput.meanGbs + gbs, count++ == 0 ? gbs : std::min(throughput.slowestGbs, gbs)};
    }
    throughput.meanGbs /= std::max(1.0, count);
    return throughput;
}

std::vector<Traffic> simulateEach(const Cluster& cluster, const CollectiveWorkload& workload, const Damage& damage)
{
    return runEachAlgorithm(cluster, workload, ranksOf(cluster.fabric, workload), damage);
}

Traffic simulate(const Cluster& cluster, const CollectiveWorkload& workload, const Damage& damage)
{
    const RankGroups groups = ranksOf(cluster.fabric, workload);
    Traffic traffic = fastestOf(runEachAlgorithm(cluster, workload, groups, damage));
    const bool choseItsGpus = workload.gpus > 0 || !trimmed(workload.racks).empty();
    if (!choseItsGpus || !damage.empty() || !traffic.timeS || groups.size < groups.ranks.size())
        return traffic;
    if (const std::vector<GpuId> whole = nearestWholeDomains(cluster.fabric, groups.ranks); !whole.empty())
        if (const auto timeS = fastestOf(runEachAlgorithm(cluster, workload, {whole, whole.size()}, damage)).timeS)
            traffic.onWholeDomains = {static_cast<int>(whole.size()), *timeS};
    return traffic;
}

Demands demandsOf(const Fabric& fabric, const CollectiveWorkload& workload, Algorithm algorithm)
{
    return demandsOfGroups(fabric, workload, ranksOf(fabric, workload), algorithm);
}

void checkWorkload(const Fabric& fabric, const CollectiveWorkload& workload)
{
    const RankGroups groups = ranksOf(fabric, workload);
    algorithmsFor(fabric, workload.collective, workload.algorithm, groups.ranks, groups.size, workload.switchReduction);
}

double algorithmBandwidthGbs(const CollectiveWorkload& workload, const Traffic& traffic)
{
    return traffic.timeS.value_or(0) > 0 ? workload.bytes / *traffic.timeS / 1e9 : 0;
}

double busBandwidthGbs(const CollectiveWorkload& workload, const Traffic& traffic)
{
    return algorithmBandwidthGbs(workload, traffic) * busFactor(workload.collective, traffic.groupSize);
}

SavedCollective savedFormOf(const CollectiveWorkload& workload)
{
    return {std::string(nameOf(workload.collective)),
            std::string(nameOf(workload.algorithm)),
            std::string(nameOf(workload.routing.routing)),
            workload.bytes,
            workload.racks,
            workload.gpus,
            workload.groupSize,
            workload.routing.queuePairs,
            static_cast<double>(workload.routing.seed),
            workload.ideal,
            workload.switchReduction};
}

CollectiveWorkload workloadOf(const SavedCollective& saved, Routing usual)
{
    CollectiveWorkload workload{.gpus = saved.gpus,
                                .groupSize = saved.groupSize,
                                .ideal = saved.ideal,
                                .routing = {saved.routing.empty() ? usual : parseEnum<Routing>(saved.routing),
                                            std::max(1, saved.queuePairs), static_cast<std::uint64_t>(saved.seed)},
                                .switchReduction = saved.switchReduction,
                                .racks = saved.racks};
    workload.collective = saved.collective.empty() ? workload.collective : parseEnum<Collective>(saved.collective);
    workload.algorithm = saved.algorithm.empty() ? workload.algorithm : parseEnum<Algorithm>(saved.algorithm);
    workload.bytes = saved.bytes > 0 ? saved.bytes : workload.bytes;
    return workload;
}

Routing usualRoutingOf(const Design& design)
{
    return protocolOf(design) == FabricProtocol::Roce ? Routing::Ecmp : Routing::Spray;
}

CollectiveWorkload startingWorkload(const Design& design)
{
    CollectiveWorkload workload = workloadOf(design.collective, usualRoutingOf(design));
    // An all-to-all over thousands of peers takes minutes to route, so it is not what such a design opens with.
    if (design.collective.collective.empty() && countGpus(design) > 32768 &&
        std::ranges::any_of(design.layers, [](const Layer& layer) {
            return layer.pattern == Pattern::Dragonfly || layer.pattern == Pattern::Torus;
        }))
        workload.collective = Collective::AllReduce;
    return workload;
}

} // namespace fabricscape
