#include "model/traffic/chain_latency.h"

#include "model/traffic/path_timer.h"

#include "model/base/progress.h"

#include <utility>

namespace fabricscape {
namespace {

/// A cable of over a kilometer takes longer than a whole path in one hall, so it matters which transfers cross it.
constexpr double longCableS = 1000 * cableSecondsPerMeter;
/// After examining this many links, we stop timing transfers one by one and fall back on an estimate.
constexpr std::size_t mostEffort = 20'000'000;

IdVector<DeviceId, double> deviceLatenciesS(const Fabric& fabric)
{
    IdVector<DeviceId, double> seconds;
    seconds.reserve(fabric.devices.size());
    for (const DeviceId device : fabric.devices.ids())
        seconds.add(deviceLatencyS(fabric, device));
    return seconds;
}

/// Returns the latency of the longest chain, timing each step by its slowest path. It stops early once the timer has
/// examined more than `effortLimit` links.
double longestChainS(PathTimer& timer, const DependentSteps& steps, std::size_t effortLimit)
{
    std::vector<double> endS;
    endS.reserve(steps.chains.size());
    for (const ChainStep& step : steps.chains) {
        if (timer.effort() > effortLimit)
            break;
        endS.push_back((step.after == ChainStep::first ? 0 : endS[step.after]) + timer.betweenS(step.from, step.to));
    }
    return endS.empty() ? 0 : std::ranges::max(endS) * steps.chainPasses;
}

/// Every hop of a ring carries the same number of bytes, so the ring's latency is the number of hops times the path
/// latency of an average byte.
double ringsLatencyS(const Cluster& cluster, const LiveNetwork& network, const DependentSteps& steps,
                     const IdVector<LinkId, LinkBytes>& bytes)
{
    struct Sums {
        double byteSeconds = 0;
        double longestCableS = 0;
    };

    const IdVector<DeviceId, double> deviceS = deviceLatenciesS(cluster.fabric);
    const auto sumOver = [&](std::size_t first, std::size_t last) {
        Sums sums;
        for (const LinkId id : IdRange(LinkId(first), last - first)) {
            const auto [up, down] = bytes[id];
            if (up + down == 0)
                continue;
            const Link& link = cluster.fabric.links[id];
            const double cableS = cluster.cabling.delayS(id);
            sums.byteSeconds += up * (cableS + deviceS[link.b]) + down * (cableS + deviceS[link.a]);
            sums.longestCableS = std::max(sums.longestCableS, cableS);
        }
        return sums;
    };
    Sums all;
    for (const Sums& run : resultsOfRuns(bytes.size(), sumOver))
        all = {all.byteSeconds + run.byteSeconds, std::max(all.longestCableS, run.longestCableS)};
    const double averageS = steps.flowBytes > 0 ? steps.ringSteps * all.byteSeconds / steps.flowBytes : 0;

    // Among several groups, the average would hide one ring that crosses a long cable.
    if (all.longestCableS <= longCableS || std::ranges::count(steps.chains, ChainStep::first, &ChainStep::after) < 2)
        return averageS;
    PathTimer timer(cluster, network, bytes);
    return std::max(averageS, longestChainS(timer, steps, mostEffort));
}

/// The latencies of the two slowest paths between a switch and the servers below it, through different branches.
struct TwoSlowest {
    static constexpr float none = -1;

    float slowestS = none;
    std::uint32_t branch = 0;
    float nextS = none; ///< The slowest latency through any branch other than `branch`.

    void add(float seconds, std::uint32_t through)
    {
        if (through == branch) {
            slowestS = std::max(slowestS, seconds);
        } else if (seconds > slowestS) {
            nextS = std::exchange(slowestS, seconds);
            branch = through;
        } else {
            nextS = std::max(nextS, seconds);
        }
    }
};

/// The result of one pass over the loaded links, from the lowest tier up.
struct TierPass {
    double slowestS = 0; ///< The latency of the slowest path that climbs one branch to a switch and descends another.
    double longestCableS = 0;
    bool hasPeers = false; ///< True if loaded links join peers, so that paths do not only climb and descend.
};

TierPass passOverTiers(const Cluster& cluster, const DependentSteps& steps, const IdVector<LinkId, LinkBytes>& bytes)
{
    struct Below {
        /// Element 0 is for paths up to the switch, and element 1 for paths down from it.
        std::array<TwoSlowest, 2> ways;
        std::uint32_t branch = std::numeric_limits<std::uint32_t>::max();
        float ownS = 0;
        Role role = Role::Server;
    };

    const Fabric& fabric = cluster.fabric;
    // An all-to-all keeps to its rails, so the leaves of the same servers exchange nothing, and count as one branch.
    const bool keepsToRails = steps.flows.empty();
    IdVector<DeviceId, Below> below(fabric.devices.size());
    for (const DeviceId device : fabric.devices.ids()) {
        if (fabric.devices[device].isServer())
            below[device] = {.ways = {TwoSlowest{0}, TwoSlowest{0}}, .branch = device.index()};
        else
            below[device] = {.ownS = static_cast<float>(deviceLatencyS(fabric, device)),
                             .role = fabric.devices[device].role};
    }
    TierPass pass;
    forEachLinkFromBelow(fabric, [&](LinkId id) {
        if (bytes[id][0] + bytes[id][1] == 0)
            return;
        const Link& link = fabric.links[id];
        const Below& lower = below[link.a];
        Below& upper = below[link.b];
        const double cableS = cluster.cabling.delayS(id);
        pass.longestCableS = std::max(pass.longestCableS, cableS);
        pass.hasPeers = pass.hasPeers || link.network == Network::ScaleUp || lower.role == upper.role;
        const std::uint32_t branch = keepsToRails ? lower.branch : link.a.index();
        upper.branch = std::min(upper.branch, branch);
        const float hopS = lower.ownS + static_cast<float>(cableS);
        for (const std::size_t way : {0, 1})
            if (bytes[id][way] > 0 && lower.ways[way].slowestS != TwoSlowest::none)
                upper.ways[way].add(lower.ways[way].slowestS + hopS, branch);
    });
    for (const Below& each : below) {
        const auto& [up, down] = each.ways;
        const auto turn = [&](float upS, float downS) {
            if (upS != TwoSlowest::none && downS != TwoSlowest::none)
                pass.slowestS = std::max<double>(pass.slowestS, upS + each.ownS + downS);
        };
        turn(up.slowestS, up.branch != down.branch ? down.slowestS : down.nextS);
        turn(up.nextS, down.slowestS);
    }
    return pass;
}

/// Returns the latency of the slowest path. `passOverTiers` pairs any path up with any path down, which is exact for an
/// all-to-all. For single transfers it gives an upper bound, which is close enough unless cables are long.
double slowestPathS(const Cluster& cluster, const LiveNetwork& network, const DependentSteps& steps,
                    const IdVector<LinkId, LinkBytes>& bytes)
{
    const TierPass pass = passOverTiers(cluster, steps, bytes);
    const bool timesEachFlow = !steps.hasExchanges && (pass.hasPeers || pass.longestCableS > longCableS);
    if (!timesEachFlow && !pass.hasPeers)
        return pass.slowestS;
    PathTimer timer(cluster, network, bytes);
    double slowestS = 0;
    for (auto flow = steps.flows.begin(); timesEachFlow && flow != steps.flows.end() && timer.effort() <= mostEffort;
         ++flow)
        slowestS = std::max(slowestS, timer.betweenS(flow->from, flow->to));
    if (timesEachFlow && timer.effort() <= mostEffort)
        return slowestS;
    return std::max(slowestS, pass.hasPeers ? timer.acrossS(steps.ranks) : pass.slowestS);
}

} // namespace

DependentSteps stepsOf(const Demands& demands)
{
    if (demands.flows.empty() && demands.exchanges.empty())
        return {};
    // The steps of a torus count as scale-up, though they run over cables.
    DependentSteps steps{.order = demands.stepOrder,
                         .chains = demands.chains,
                         .chainPasses = demands.chainPasses,
                         .ringSteps = demands.networkSteps > 0 ? demands.networkSteps : demands.scaleUpSteps,
                         .hasExchanges = !demands.exchanges.empty()};
    for (const Flow& flow : demands.flows)
        steps.flowBytes += flow.bytes;
    if (demands.stepOrder == StepOrder::AllAtOnce) {
        steps.flows = demands.flows;
        steps.ranks = demands.ranks;
    }
    return steps;
}

double chainLatencyS(const Cluster& cluster, const LiveNetwork& network, const DependentSteps& steps,
                     const IdVector<LinkId, LinkBytes>& bytes)
{
    switch (steps.order) {
    case StepOrder::Rings: return ringsLatencyS(cluster, network, steps, bytes);
    case StepOrder::AllAtOnce: return slowestPathS(cluster, network, steps, bytes);
    case StepOrder::Unrelated: return 0;
    case StepOrder::Trees: break;
    }
    PathTimer timer(cluster, network, bytes);
    return longestChainS(timer, steps, std::numeric_limits<std::size_t>::max());
}

} // namespace fabricscape
