#include "model/traffic/simulation.h"

#include "model/base/error.h"
#include "model/base/quantity.h"

namespace fabricscape {
namespace {

Demands demandsOf(const Fabric& fabric, const Workload& workload, Traffic& traffic)
{
    if (workload.gpus > std::ssize(fabric.gpus))
        refuse("the workload needs {}, and the design has {}", counted(workload.gpus, "GPU"),
               formatCount(fabric.gpus.size()));
    traffic.ranks = workload.gpus > 0 ? workload.gpus : static_cast<int>(fabric.gpus.size());
    traffic.groupSize = workload.groupSize > 0 ? workload.groupSize : std::max(1, traffic.ranks);
    if (traffic.ranks % traffic.groupSize != 0)
        refuse("groups of {} do not divide {}", formatCount(traffic.groupSize), counted(traffic.ranks, "GPU"));
    Demands demands;
    std::vector<GpuId> group(traffic.groupSize);
    for (int first = 0; first < traffic.ranks; first += traffic.groupSize) {
        for (int member = 0; member < traffic.groupSize; ++member)
            group[member] = GpuId(first + member);
        addCollective(demands, fabric, workload.collective, group, workload.bytes);
    }
    return demands;
}

/// A dead server stops a job even if the job never leaves it.
void cutOffDeadServers(const Fabric& fabric, const Damage& damage, Traffic& traffic)
{
    for (const DeviceId device : damage.devices)
        for (const GpuId gpu : fabric.gpusOf(device))
            if (gpu < GpuId(traffic.ranks))
                traffic.cutOff.push_back(gpu);
    std::ranges::sort(traffic.cutOff);
    traffic.cutOff.erase(std::unique(traffic.cutOff.begin(), traffic.cutOff.end()), traffic.cutOff.end());
}

/// Fills in the busy times and byte totals, and gives the longest busy time.
double timeTransfers(const Fabric& fabric, const Workload& workload, const Damage& damage, const Demands& demands,
                     Traffic& traffic)
{
    double longestS = 0;
    double efficiency = 1;
    traffic.scaleUpBusyS.resize(fabric.gpus.size());
    for (const GpuId gpu : demands.ranks) {
        const SystemPart& system = fabric.systemOf(fabric.gpus[gpu].server);
        const ScaleUpUse& use = demands.scaleUp[gpu];
        const double seconds = std::max(use.sent, use.received) / (system.scaleUpGbs * 1e9 * use.usableShare *
                                                                   (workload.ideal ? 1 : system.scaleUpEfficiency));
        traffic.scaleUpBusyS[gpu] = static_cast<float>(seconds);
        traffic.scaleUpBytes += use.sent;
        longestS = std::max(longestS, seconds);
        // The adapters' framing costs the same share of every link that their packets cross.
        efficiency = workload.ideal ? 1 : std::min(efficiency, system.adapterEfficiency);
    }
    traffic.busyS.resize(fabric.links.size());
    for (const LinkId link : fabric.links.ids()) {
        const double bytes = std::max(traffic.bytes[link][0], traffic.bytes[link][1]);
        if (bytes == 0)
            continue;
        const double seconds = bytes / (fabric.links[link].bytesPerSecond() * damage.shareOf(link) * efficiency);
        traffic.busyS[link] = static_cast<float>(seconds);
        if (fabric.links[link].network == Network::ScaleUp)
            traffic.scaleUpBytes +=
                traffic.bytes[link][0] + (fabric.devices[fabric.links[link].b].isServer() ? traffic.bytes[link][1] : 0);
        else if (fabric.tierOf(link) == 0)
            traffic.scaleOutBytes += traffic.bytes[link][0];
        if (seconds > longestS)
            std::tie(longestS, traffic.busiestLink) = std::pair(seconds, link);
    }
    return longestS;
}

/// Steps are pipelined, so latency and transfer join as the sides of a right triangle: between their maximum and their
/// sum.
void addLatency(const Fabric& fabric, const Workload& workload, const Demands& demands, double transferS,
                Traffic& traffic)
{
    for (const AlgorithmTuning& tuning : fabric.parts().algorithms) {
        if (tuning.algorithm != algorithmFor(workload.collective))
            continue;
        const double latencyS = 1e-6 * (tuning.baseUs + demands.scaleUpSteps * tuning.scaleUpHopUs +
                                        demands.networkSteps * tuning.networkHopUs);
        const double timeS = std::hypot(latencyS, transferS / tuning.bandwidthFactor);
        if (!traffic.timeS || timeS < *traffic.timeS)
            std::tie(traffic.timeS, traffic.latencyS) = std::pair(timeS, latencyS);
    }
}

} // namespace

Traffic simulate(const Fabric& fabric, const Workload& workload, const Damage& damage)
{
    Traffic traffic;
    const Demands demands = demandsOf(fabric, workload, traffic);
    Routed routed = route(fabric, buildLiveNetwork(fabric, damage), demands, workload.routing);
    traffic.isExpectation = routed.isExpectation;
    traffic.bytes = std::move(routed.bytes);
    traffic.cutOff = std::move(routed.cutOff);
    cutOffDeadServers(fabric, damage, traffic);
    if (!traffic.cutOff.empty()) {
        traffic.bytes.assign(fabric.links.size(), {});
        traffic.busyS.resize(fabric.links.size());
        traffic.scaleUpBusyS.resize(fabric.gpus.size());
        return traffic;
    }
    const double transferS = timeTransfers(fabric, workload, damage, demands, traffic);
    if (!workload.ideal && transferS > 0)
        addLatency(fabric, workload, demands, transferS, traffic);
    traffic.timeS = traffic.timeS.value_or(transferS);
    return traffic;
}

double algorithmBandwidthGbs(const Workload& workload, const Traffic& traffic)
{
    return traffic.timeS.value_or(0) > 0 ? workload.bytes / *traffic.timeS / 1e9 : 0;
}

double busBandwidthGbs(const Workload& workload, const Traffic& traffic)
{
    return algorithmBandwidthGbs(workload, traffic) * busFactor(workload.collective, traffic.groupSize);
}

} // namespace fabricscape
