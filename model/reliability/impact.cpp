#include "model/reliability/impact.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/training/advice.h"

#include "model/traffic/whole_domains.h"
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
        auto score = static_cast<std::int64_t>(
            std::min(1e9, byRise ? riseOf(link, healthy, traffic) : traffic.utilization(link)) / noise + 0.25);
        if (score <= 0)
            continue;
        if (byRise) // Of links that gained alike, the fuller is the hotter.
            score = score * 1024 + static_cast<std::int64_t>(traffic.utilization(link) * 1000 + 0.25);
        if (score > hottest)
            std::tie(hottest, impact.linksAsHot) = std::pair(score, 0);
        impact.linksAsHot += score == hottest ? 1 : 0;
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

/// What a verdict is about: a collective or a training step, healthy and damaged.
struct Run {
    std::string_view name;
    int gpus = 0;
    std::optional<double> healthyS;
    std::optional<double> timeS;
    const Traffic& traffic; ///< That which is cut off, or else that which was held up most.
    std::string_view costBasis;
};

GpuId stragglerOf(const Fabric& fabric, const Damage& damage, const Traffic& traffic)
{
    std::pair slowest{1.0, GpuId()};
    for (const auto& [gpu, speed] : damage.slowGpus)
        slowest = std::min(slowest, {speed, gpu});
    const LinkId link = traffic.busiestLink;
    return slowest.first < 1 ? slowest.second : link.valid() ? fabric.gpuOf(link) : GpuId();
}

std::string describeLoss(const Fabric& fabric, const Damage& damage)
{
    if (!damage.slowGpus.empty())
        return counted(damage.slowGpus.size(), "GPU") + (damage.slowGpus.begin()->second > 0 ? " slowed" : " failed");
    if (damage.devices.size() == 1 && fabric.linksOf(damage.devices.front()).size() == damage.links.size())
        return fmt::format("a {} and its {} lost",
                           fabric.devices[damage.devices.front()].isServer() ? "server" : "switch",
                           counted(damage.links.size(), "link"));
    const auto dead = std::ranges::count_if(damage.links, [&](LinkId link) { return damage.shareOf(link) == 0; });
    return counted(damage.links.size(), "link") +
           (dead == std::ssize(damage.links)
                ? " lost"
                : fmt::format(" {}{}", dead > 0 ? "lost or " : "", damage.whileDown ? "flapping" : "slowed"));
}

std::string describeCause(const Fabric& fabric, const Damage& damage, const Run& run, const Impact& impact)
{
    const bool standsIn = impact.straggler.valid() && fabric.design->reliability.failover && damage.slowGpus.empty() &&
                          std::ranges::any_of(fabric.linksOf(fabric.gpus[impact.straggler].server),
                                              [&](LinkId link) { return damage.shareOf(link) == 0; });
    if (impact.straggler.valid())
        return fmt::format("every GPU waits for GPU {} in {}{}", impact.straggler.index(),
                           deviceName(fabric, fabric.gpus[impact.straggler].server),
                           standsIn ? ", which also sends for a neighbor" : "");
    if (damage.whileDown)
        return "every GPU waits each time they drop";
    if (!run.traffic.busiestLink.valid())
        return "every GPU waits for the scale-up links that take over";
    // Of links that are as busy, name the one that the hot spots start with.
    const LinkId listed = impact.hotSpots.empty() ? run.traffic.busiestLink : impact.hotSpots.front().link;
    const bool isAsBusy = run.traffic.busyS[listed] >= run.traffic.busyS[run.traffic.busiestLink] * (1 - noise);
    const Link& link = fabric.links[isAsBusy ? listed : run.traffic.busiestLink];
    return fmt::format("every GPU waits for the busiest link left ({} to {})", deviceName(fabric, link.a),
                       deviceName(fabric, link.b));
}

/// Fills in all but the hot spots.
void judge(Impact& impact, const Cluster& cluster, const Damage& damage, const Run& run)
{
    const Fabric& fabric = cluster.fabric;
    impact.status = statusOf(run.timeS, run.healthyS);
    impact.slowdown = impact.status == Status::Slowed ? *run.timeS / *run.healthyS - 1 : 0;
    impact.straggler =
        impact.status == Status::Slowed && !damage.whileDown ? stragglerOf(fabric, damage, run.traffic) : GpuId();
    impact.usdPerDay = run.healthyS ? lostUsdPerDay(cluster.bill, run.gpus, *run.healthyS, run.timeS) : std::nullopt;
    const std::string cost =
        impact.usdPerDay ? fmt::format("about {} of GPU time a day", formatMoney(*impact.usdPerDay)) : "";
    const std::vector<GpuId>& cutOff = run.traffic.cutOff;
    impact.brief.clear();
    if (impact.status == Status::Stopped) {
        impact.sentence = fmt::format(
            "{}: {} cut off from the rest{}{}.",
            run.healthyS ? "Stopped" : capitalized(run.name) + " cannot run on this wiring",
            counted(std::max<std::size_t>(1, cutOff.size()), "GPU is", "GPUs are"),
            cutOff.empty() ? ""
                           : fmt::format(", {}in {}", cutOff.size() > 1 ? "first " : "",
                                         deviceName(fabric, fabric.gpus[cutOff.front()].server)),
            run.healthyS ? fmt::format(", so all {} wait{}", formatCount(run.gpus), cost.empty() ? "" : ": " + cost)
                         : "");
    } else if (impact.status == Status::Slowed) {
        const std::string now = formatSeconds(*run.timeS);
        const std::string before = formatSeconds(*run.healthyS);
        impact.sentence =
            fmt::format("Slowed: with {}, {}, so {} takes {} longer{}.{}", describeLoss(fabric, damage),
                        describeCause(fabric, damage, run, impact), run.name, formatPercent(impact.slowdown),
                        now == before ? "" : fmt::format(", {} instead of {}", now, before),
                        cost.empty() ? "" : fmt::format(" That is {}{}.", cost, run.costBasis));
        impact.brief =
            fmt::format("With {}, the work takes {} longer{}.", describeLoss(fabric, damage),
                        formatPercent(impact.slowdown), cost.empty() ? "" : fmt::format(": {}{}", cost, run.costBasis));
    } else {
        impact.sentence = fmt::format("Absorbed: with {}, {} is no slower ({}), since {}.",
                                      describeLoss(fabric, damage), run.name, formatSeconds(*run.timeS),
                                      impact.linksAsHot > 0 ? "the links that take over have room to spare"
                                                            : "nothing that failed was holding it up");
    }
}

} // namespace

Status statusOf(std::optional<double> timeS, std::optional<double> healthyS)
{
    return !timeS                                                         ? Status::Stopped
           : healthyS.value_or(0) > 0 && *timeS > *healthyS * (1 + noise) ? Status::Slowed
                                                                          : Status::Ok;
}

std::string describeRise(const HotSpot& spot)
{
    const bool isHidden = formatPercent(spot.before) == formatPercent(spot.after);
    return formatPercent(spot.before) +
           (isHidden ? ", +" + formatPercent(spot.after - spot.before) : " → " + formatPercent(spot.after));
}

double riseOf(LinkId link, const Traffic& healthy, const Traffic& traffic)
{
    const double rise =
        healthy.timeS.value_or(0) > 0 ? (traffic.busyS[link] - healthy.busyS[link]) / *healthy.timeS : 0;
    return std::abs(rise) > noise ? rise : 0;
}

std::optional<double> lostUsdPerDay(const Bill& bill, double gpus, double healthyS, std::optional<double> timeS)
{
    if (!bill.usdPerGpuHour)
        return std::nullopt;
    const Status status = statusOf(timeS, healthyS);
    return *bill.usdPerGpuHour * 24 * gpus *
           (status == Status::Stopped  ? 1
            : status == Status::Slowed ? 1 - healthyS / *timeS
                                       : 0);
}

std::array<std::size_t, 10> loadDistribution(const Traffic& traffic)
{
    std::array<std::size_t, 10> links{};
    for (const float busyS : traffic.busyS)
        if (busyS > 0)
            ++links[static_cast<std::size_t>(traffic.shareOfTime(busyS) * (links.size() - noise))];
    return links;
}

void judgeStep(Impact& impact, const Cluster& cluster, const Job& job, const Damage& damage, const Step& healthy,
               const Step& step)
{
    const Traffic none;
    const Traffic* worst = &none;
    double worstDelayS = -1;
    for (std::size_t axis = 0; axis < step.phases.size(); ++axis) {
        const Phase& phase = step.phases[axis];
        const double delayS = !phase.traffic         ? -1
                              : phase.traffic->timeS ? phase.exposedS - healthy.phases[axis].exposedS
                                                     : HUGE_VAL;
        if (delayS > worstDelayS)
            std::tie(worst, worstDelayS) = std::pair(phase.traffic.get(), delayS);
    }
    judge(impact, cluster, damage, {"a training step", step.gpus, healthy.stepS, step.stepS, *worst, ""});
    if (damage.empty() && step.stepS)
        impact.sentence = describeStep(job, step);
    impact.brief = impact.brief.empty() ? impact.sentence : impact.brief;
}

Impact assessImpact(const Cluster& cluster, const Workload& workload, const Damage& damage, const Traffic& healthy,
                    const Traffic& traffic, std::size_t mostHotSpots)
{
    Impact impact;
    findHotSpots(cluster.fabric, healthy, traffic, !damage.empty(), mostHotSpots, impact);
    const std::string name = fmt::format("the {}", nameOf(workload.collective));
    judge(impact, cluster, damage,
          {name, traffic.ranks, healthy.timeS, traffic.timeS, traffic, ", if that were all their work"});
    if (traffic.timeS && traffic.groupSize < 2)
        impact.sentence = "Nothing moves: a collective needs two GPUs or more.";
    else if (traffic.timeS && damage.empty())
        impact.sentence =
            fmt::format("{} of {} on {} takes {}; {}.", capitalized(name), formatBytes(workload.bytes),
                        counted(traffic.ranks, "GPU"), formatSeconds(*traffic.timeS), limitOf(cluster.fabric, traffic));
    impact.brief = impact.brief.empty() ? impact.sentence : impact.brief;
    if (damage.empty() && traffic.timeS && !traffic.spares.empty())
        impact.sentence += " " + describeSpares(traffic.spares.size());
    if (const std::optional<WholeDomainRun>& whole = traffic.onWholeDomains; whole && *traffic.timeS > whole->timeS)
        impact.sentence += fmt::format(
            " A part-filled scale-up domain makes that {} longer than the {} on {}, the nearest size in whole domains.",
            formatPercent(*traffic.timeS / whole->timeS - 1), formatSeconds(whole->timeS), counted(whole->gpus, "GPU"));
    if (traffic.throughput.meanGbs > 0 && workload.routing.routing == Routing::Ecmp)
        impact.sentence +=
            fmt::format(" Hashed flows get {} GB/s on average, and the slowest {}.",
                        formatShort(traffic.throughput.meanGbs), formatShort(traffic.throughput.slowestGbs));
    if (traffic.isExpectation && traffic.timeS)
        impact.sentence += " With this many flows hashing averages out, so these are expected loads.";
    return impact;
}

} // namespace fabricscape
