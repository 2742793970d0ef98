#include "model/traffic/timing.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"
#include "model/traffic/cut_off.h"
#include "model/traffic/rerouting.h"
#include "model/traffic/scale_up_traffic.h"

namespace fabricscape {

namespace {

/// Steps are pipelined, so latency and transfer join as (L^p + T^p)^(1/p): between their maximum and their sum.
/// The power is fitted to measured sweeps.
constexpr double overlapPower = 1.5;

/// Returns the scale-up transfers between the GPUs that have failed over and their stand-ins.
std::vector<Flow> relaysOf(const Fabric& fabric, const LiveNetwork& network, const Demands& demands)
{
    std::vector<Flow> relays;
    if (network.standIns.empty())
        return relays;
    const auto relay = [&](GpuId gpu, bool sends, auto bytes) {
        if (const auto standIn = network.standIns.find(gpu); standIn != network.standIns.end())
            relays.push_back({sends ? gpu : standIn->second, sends ? standIn->second : gpu, bytes()});
    };
    for (const Flow& flow : demands.flows)
        for (const bool sends : {true, false})
            relay(sends ? flow.from : flow.to, sends, [&] { return flow.bytes; });
    for (const Exchange& exchange : demands.exchanges) {
        for (const bool sends : {true, false}) {
            std::map<DomainId, double> partnersIn;
            double partners = 0;
            for (const GpuWeight& partner : sends ? exchange.receivers : exchange.senders) {
                partnersIn[fabric.gpus[partner.gpu].domain] += partner.weight;
                partners += partner.weight;
            }
            for (const GpuWeight& member : sends ? exchange.senders : exchange.receivers)
                relay(member.gpu, sends,
                      [&] { return member.weight * (partners - partnersIn[fabric.gpus[member.gpu].domain]); });
        }
    }
    return relays;
}

void timeScaleUp(const Fabric& fabric, const LiveNetwork& network, const Damage& damage, bool ideal,
                 const Demands& demands, Traffic& traffic)
{
    traffic.scaleUp = std::make_shared<const ScaleUpDemands>(
        sortIntoAssemblies(fabric, demands.inDomains, relaysOf(fabric, network, demands)));
    ScaleUpLoads loads = routeScaleUp(fabric, damage, *traffic.scaleUp, [&](const SystemPart& system) {
        const bool reduces = demands.reducesInScaleUp && system.reductionEfficiency > 0;
        return ideal ? 1 : reduces ? system.reductionEfficiency : system.scaleUpEfficiency;
    });
    traffic.scaleUpBusyS = std::move(loads.busyS);
    traffic.scaleUpBytes = loads.sentBytes;
    traffic.transferS = loads.busiestS;
    traffic.cutOff = std::move(loads.cutOff);
    traffic.linkEfficiency = linkEfficiencyOf(fabric, demands.ranks, ideal);
    for (const GpuId gpu : demands.ranks)
        traffic.launchS = std::max(traffic.launchS, fabric.systemOf(gpu).launchUs * 1e-6);
}

/// The totals that a range of consecutive links contributes to a Traffic.
struct LinkTotals {
    double scaleUpBytes = 0;
    double scaleOutBytes = 0;
    double busiestS = 0;
    LinkId busiest;
};

LinkTotals timeRun(const Cluster& cluster, const Damage& damage, IdRange<LinkId> links, Traffic& traffic)
{
    const Fabric& fabric = cluster.fabric;
    LinkTotals totals;
    for (const LinkId link : links) {
        const LinkBytes& bytes = traffic.bytes[link];
        if (bytes[0] + bytes[1] == 0) {
            traffic.busyS[link] = 0;
            continue;
        }
        const double seconds = std::max(bytes[0], bytes[1]) /
                               (fabric.links[link].bytesPerSecond() * damage.shareOf(link) * traffic.linkEfficiency);
        traffic.busyS[link] = static_cast<float>(seconds);
        if (fabric.links[link].network == Network::ScaleUp)
            totals.scaleUpBytes += bytes[0] + (fabric.devices[fabric.links[link].b].isServer() ? bytes[1] : 0);
        else if (fabric.tierOf(link) == 0)
            totals.scaleOutBytes += bytes[0];

        if (seconds > totals.busiestS) {
            totals.busiestS = seconds;
            totals.busiest = link;
        }
    }
    return totals;
}

/// Clears the loads of a run that is stopped, since it moves no data.
Traffic stopped(const Fabric& fabric, Traffic traffic)
{
    traffic.bytes.assign(fabric.links.size(), {});
    traffic.busyS.assign(fabric.links.size(), 0);
    traffic.scaleUpBusyS.assign(fabric.gpus.size(), 0);
    traffic.scaleUp = nullptr;
    traffic.scaleUpBytes = traffic.scaleOutBytes = traffic.transferS = 0;
    traffic.busiestLink = {};
    return traffic;
}

Traffic runSteadily(const Cluster& cluster, const std::shared_ptr<const LiveNetwork>& network, const Damage& damage,
                    const Demands& demands, Algorithm algorithm, const RunOptions& options)
{
    const Fabric& fabric = cluster.fabric;
    Traffic traffic{.cutOff = findCutOff(fabric, *network, damage, demands),
                    .algorithm = algorithm,
                    .scaleUpSteps = demands.scaleUpSteps,
                    .networkSteps = demands.networkSteps,
                    .domains = demands.domains,
                    .busBytes = demands.busBytes};
    traffic.ranks = traffic.groupSize = static_cast<int>(demands.ranks.size());
    if (!traffic.cutOff.empty())
        return stopped(fabric, std::move(traffic));

    Routed routed = route(fabric, *network, demands, options.routing);
    traffic.bytes = std::move(routed.bytes);
    traffic.isExpectation = routed.isExpectation;
    traffic.hashedConnections = routed.connections;
    traffic.flowsUp = std::move(routed.flowsUp);
    traffic.busyS.resize(fabric.links.size());
    SprayBasis basis{network, std::move(routed.sprayed), stepsOf(demands), options.ideal};
    together({[&] {
                  timeScaleUp(fabric, *network, damage, options.ideal, demands, traffic);
                  basis.scaleUpS = traffic.transferS;
                  basis.scaleUpBytes = traffic.scaleUpBytes;
                  timeLinks(cluster, damage, traffic);
              },
              [&] {
                  traffic.chainLatencyS =
                      options.ideal ? 0 : chainLatencyS(cluster, *network, basis.steps, traffic.bytes);
              }});
    if (!traffic.cutOff.empty())
        return stopped(fabric, std::move(traffic));
    settleTime(fabric.parts(), options.ideal, traffic);

    const bool isWhole = damage.empty() && damage.remaining.empty();
    if (isWhole && routed.connections == 0 && demands.stepOrder != StepOrder::Unrelated) {
        basis.staysInAssemblies = demands.flows.empty() && demands.exchanges.empty();
        basis.dustBytes = largestLoad(traffic.bytes) * dustShare;
        traffic.basis = std::make_shared<const SprayBasis>(std::move(basis));
    }
    return traffic;
}

/// The job does part of its work while the flapping links are up, and the rest while they are down. A flap is shorter
/// than the collective's timeout, so one that cuts GPUs off stalls the job rather than stop it.
void addFlapping(Traffic& up, const Traffic& down, double downShare)
{
    const double rateUp = (1 - downShare) / *up.timeS;
    const double rateDown = down.timeS ? downShare / *down.timeS : 0;
    const double workDown = rateDown / (rateUp + rateDown);
    up.timeS = 1 / (rateUp + rateDown);
    for (const LinkId link : up.bytes.ids()) {
        for (const std::size_t way : {0, 1})
            up.bytes[link][way] = std::lerp(up.bytes[link][way], down.bytes[link][way], workDown);
        up.busyS[link] = static_cast<float>(std::lerp(up.busyS[link], down.busyS[link], workDown));
    }
    if (up.scaleUpBusyS.size() == down.scaleUpBusyS.size())
        for (const GpuId gpu : up.scaleUpBusyS.ids())
            up.scaleUpBusyS[gpu] =
                static_cast<float>(std::lerp(up.scaleUpBusyS[gpu], down.scaleUpBusyS[gpu], workDown));
    up.transferS = std::lerp(up.transferS, down.transferS, workDown);
    up.latencyS = std::lerp(up.latencyS, down.latencyS, workDown);
    up.busiestLink = down.timeS ? down.busiestLink : up.busiestLink;
}

} // namespace

double linkEfficiencyOf(const Fabric& fabric, std::span<const GpuId> ranks, bool ideal)
{
    // The adapters' framing costs the same share of every link that their packets cross.
    const double framingShare = framingShareOf(protocolOf(*fabric.design));
    double efficiency = 1;
    for (const GpuId gpu : ranks.first(ideal ? 0 : ranks.size()))
        efficiency = std::min(efficiency, fabric.systemOf(gpu).adapterEfficiency * framingShare);
    return efficiency;
}

void timeLinks(const Cluster& cluster, const Damage& damage, Traffic& traffic)
{
    for (const LinkTotals& run : resultsOfRuns(traffic.bytes.size(), [&](std::size_t first, std::size_t last) {
             return timeRun(cluster, damage, {LinkId(first), last - first}, traffic);
         })) {
        traffic.scaleUpBytes += run.scaleUpBytes;
        traffic.scaleOutBytes += run.scaleOutBytes;
        if (run.busiestS > traffic.transferS) {
            traffic.transferS = run.busiestS;
            traffic.busiestLink = run.busiest;
        }
    }
}

void settleTime(const Catalog& parts, bool ideal, Traffic& traffic)
{
    const Timing timing = ideal ? Timing{traffic.transferS} : timeAtSize(parts, traffic, 1);
    traffic.timeS = timing.timeS;
    traffic.latencyS = timing.latencyS;
}

Timing timeAtSize(const Catalog& parts, const Traffic& traffic, double sizeFactor)
{
    const double transferS = traffic.transferS * sizeFactor;
    std::optional<Timing> best;
    for (const AlgorithmTuning& tuning : parts.algorithms) {
        if (tuning.algorithm != traffic.algorithm || transferS == 0)
            continue;
        const double hopUs = std::max(tuning.scaleUpHopUs, traffic.domains > 1 ? tuning.leastHopUs : 0);
        const double latencyS =
            traffic.launchS + traffic.chainLatencyS +
            1e-6 * (tuning.baseUs + traffic.scaleUpSteps * hopUs + traffic.networkSteps * tuning.networkHopUs +
                    traffic.domains * tuning.eachDomainUs);
        const bool isCapped = tuning.mostBusGbs > 0 && traffic.domains > 2;
        const double sendingS = std::max(transferS / tuning.bandwidthFactor,
                                         isCapped ? traffic.busBytes * sizeFactor / (tuning.mostBusGbs * 1e9) : 0);
        const double timeS =
            std::pow(std::pow(latencyS, overlapPower) + std::pow(sendingS, overlapPower), 1 / overlapPower);
        if (!best || timeS < best->timeS)
            best = {timeS, latencyS};
    }
    return best.value_or(Timing{transferS});
}

Traffic runDemands(const Cluster& cluster, const std::shared_ptr<const LiveNetwork>& network, const Damage& damage,
                   const Demands& demands, Algorithm algorithm, const RunOptions& options)
{
    Traffic traffic = runSteadily(cluster, network, damage, demands, algorithm, options);
    if (damage.whileDown && traffic.timeS.value_or(0) > 0)
        addFlapping(traffic, runSteadily(cluster, network->whileDown, *damage.whileDown, demands, algorithm, options),
                    damage.downShare);
    return traffic;
}

} // namespace fabricscape
