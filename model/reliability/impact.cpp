#include "model/reliability/impact.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

/// Differences below this share are rounding, not load.
constexpr double noise = 1e-6;

void findHotSpots(const Fabric& fabric, const Traffic& healthy, const Traffic& traffic, bool byRise, std::size_t most,
                  Impact& impact)
{
    // Scores are rounded so that equal links rank by id on every machine.
    std::vector<std::pair<std::int64_t, LinkId>> ranked;
    std::int64_t hottest = 0;
    const auto trim = [&] {
        const auto end = ranked.begin() + std::min(std::ssize(ranked), static_cast<std::ptrdiff_t>(most));
        std::partial_sort(ranked.begin(), end, ranked.end());
        ranked.erase(end, ranked.end());
    };
    std::int64_t cutoff = 0;
    for (const LinkId link : fabric.links.ids()) {
        const auto score = static_cast<std::int64_t>(
            std::min(1e9, byRise ? riseOf(link, healthy, traffic) : traffic.utilization(link)) / noise + 0.25);
        if (score > hottest)
            std::tie(hottest, impact.linksAsHot) = std::pair(score, 0);
        impact.linksAsHot += score > 0 && score == hottest ? 1 : 0;
        if (score > cutoff)
            ranked.emplace_back(-score, link);
        if (ranked.size() > 4 * most && most > 0) {
            trim();
            cutoff = -ranked.back().first;
        }
    }
    trim();
    const double healthyS = healthy.timeS.value_or(0);
    for (const auto& entry : ranked)
        if (const LinkId link = entry.second; healthyS > 0)
            impact.hotSpots.push_back(
                {link, traffic.utilization(link), healthy.busyS[link] / healthyS, traffic.busyS[link] / healthyS});
}

std::string limitOf(const Fabric& fabric, const Traffic& traffic)
{
    if (traffic.latencyS > 0.8 * traffic.timeS.value_or(0))
        return "latency, not bandwidth, sets the pace";
    if (!traffic.busiestLink.valid() || fabric.links[traffic.busiestLink].network == Network::ScaleUp)
        return "scale-up links set the pace";
    const Link& link = fabric.links[traffic.busiestLink];
    return fmt::format("the links from {} to {} set the pace", pluralOf(fabric.devices[link.a].role),
                       pluralOf(fabric.devices[link.b].role));
}

std::string sentenceFor(const Fabric& fabric, const Workload& workload, const Damage& damage, const Traffic& healthy,
                        const Traffic& traffic, const Impact& impact)
{
    const std::string_view job = nameOf(workload.collective);
    if (impact.status == Status::Stopped)
        return fmt::format("The {} {}: {} {} cut off from the rest, first in {}.", job,
                           healthy.timeS ? "stops" : "cannot run on this wiring", counted(traffic.cutOff.size(), "GPU"),
                           traffic.cutOff.size() == 1 ? "is" : "are",
                           deviceName(fabric, fabric.gpus[traffic.cutOff.front()].server));
    if (traffic.groupSize < 2)
        return "Nothing moves: a collective needs two GPUs or more.";
    const std::string time = formatSeconds(*traffic.timeS);
    if (damage.empty())
        return fmt::format("The {} of {} on {} takes {}; {}.", job, formatBytes(workload.bytes),
                           counted(traffic.ranks, "GPU"), time, limitOf(fabric, traffic));
    const std::string lost =
        counted(damage.links.size(), "link") +
        (std::ranges::all_of(damage.links, [&](LinkId link) { return damage.shareOf(link) == 0; }) ? " lost"
                                                                                                   : " lost or slowed");
    if (impact.status == Status::Slowed)
        return fmt::format(
            "With {}, every GPU waits for the busiest link left, so the {} takes {} longer: {} instead of {}.", lost,
            job, formatPercent(impact.slowdown), time, formatSeconds(*healthy.timeS));
    return fmt::format("With {}, the {} is no slower ({}): {}.", lost, job, time,
                       impact.linksAsHot > 0 ? "the links that take over have room to spare"
                                             : "it was not using what failed");
}

} // namespace

Status statusOf(std::optional<double> timeS, std::optional<double> healthyS)
{
    return !timeS                                                         ? Status::Stopped
           : healthyS.value_or(0) > 0 && *timeS > *healthyS * (1 + noise) ? Status::Slowed
                                                                          : Status::Ok;
}

double riseOf(LinkId link, const Traffic& healthy, const Traffic& traffic)
{
    const double rise =
        healthy.timeS.value_or(0) > 0 ? (traffic.busyS[link] - healthy.busyS[link]) / *healthy.timeS : 0;
    return std::abs(rise) > noise ? rise : 0;
}

Impact assessImpact(const Fabric& fabric, const Workload& workload, const Damage& damage, const Traffic& healthy,
                    const Traffic& traffic, std::size_t mostHotSpots)
{
    Impact impact;
    impact.status = statusOf(traffic.timeS, healthy.timeS);
    impact.slowdown = impact.status == Status::Slowed ? *traffic.timeS / *healthy.timeS - 1 : 0;
    findHotSpots(fabric, healthy, traffic, !damage.empty(), mostHotSpots, impact);
    impact.sentence = sentenceFor(fabric, workload, damage, healthy, traffic, impact);
    if (traffic.throughput.meanGbs > 0 && workload.routing.routing == Routing::Ecmp)
        impact.sentence +=
            fmt::format(" Hashed flows get {} GB/s on average, and the slowest {}.",
                        formatShort(traffic.throughput.meanGbs), formatShort(traffic.throughput.slowestGbs));
    if (traffic.isExpectation && traffic.timeS)
        impact.sentence += " With this many flows hashing averages out, so these are expected loads.";
    return impact;
}

} // namespace fabricscape
