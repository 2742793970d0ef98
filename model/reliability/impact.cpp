#include "model/reliability/impact.h"

namespace fabricscape {
namespace {

/// Differences below this share are rounding, not load.
constexpr double noise = 1e-6;

GpuId stragglerOf(const Fabric& fabric, const Damage& damage, const Impact& impact)
{
    std::pair slowest{1.0, GpuId()};
    for (const auto& [gpu, speed] : damage.slowGpus)
        slowest = std::min(slowest, {speed, gpu});
    if (slowest.first < 1 || !impact.traffic || !impact.traffic->busiestLink.valid())
        return slowest.second;
    // When more links are as hot as one server has, as after the loss of a plane, no one GPU holds up the rest.
    const LinkId link = impact.traffic->busiestLink;
    return impact.hotSpots.linksAsHot <= fabric.linksOf(fabric.links[link].a).size() ? fabric.gpuOf(link) : GpuId();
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

HotSpots findHotSpots(const Traffic& healthy, const Traffic& traffic)
{
    // Enough to fill the window's list after links between the same two racks are put together.
    constexpr std::size_t most = 2000;
    const bool byRise = &traffic != &healthy;
    HotSpots spots;
    // Scores are rounded so that equal links rank by id on every machine.
    std::vector<std::pair<std::int64_t, LinkId>> ranked;
    std::int64_t hottest = 0;
    const auto trim = [&] {
        const auto end = ranked.begin() + std::min(std::ssize(ranked), static_cast<std::ptrdiff_t>(most));
        std::nth_element(ranked.begin(), end, ranked.end());
        ranked.erase(end, ranked.end());
        std::ranges::sort(ranked);
    };
    std::int64_t cutoff = 0;
    double leastRiseS = noise * healthy.timeS.value_or(0); // No smaller rise can reach `cutoff`.
    for (const LinkId link : traffic.busyS.ids()) {
        if (byRise && traffic.busyS[link] - healthy.busyS[link] <= leastRiseS)
            continue;
        auto score = static_cast<std::int64_t>(
            std::min(1e9, byRise ? riseOf(link, healthy, traffic) : traffic.utilization(link)) / noise + 0.25);
        if (score <= 0)
            continue;
        if (byRise) // Of links that gained alike, the fuller is the hotter.
            score = score * 1024 + static_cast<std::int64_t>(traffic.utilization(link) * 1000 + 0.25);
        if (score > hottest) {
            hottest = score;
            spots.linksAsHot = 0;
        }
        spots.linksAsHot += score == hottest ? 1 : 0;
        if (score > cutoff)
            ranked.emplace_back(-score, link);
        if (ranked.size() > 4 * most) {
            trim();
            cutoff = -ranked.back().first;
            leastRiseS = std::max(leastRiseS, (cutoff / 1024.0 - 2) * noise * healthy.timeS.value_or(0));
        }
    }
    trim();
    const double healthyS = healthy.timeS.value_or(0);
    for (const auto& entry : ranked)
        if (const LinkId link = entry.second; healthyS > 0)
            spots.hottest.push_back(
                {link, traffic.utilization(link), healthy.busyS[link] / healthyS, traffic.busyS[link] / healthyS});
    return spots;
}

Impact assessImpact(const Cluster& cluster, const Damage& damage, const Run& healthy, const Run& run)
{
    Impact impact{.status = statusOf(run.timeS, healthy.timeS)};
    if (!run.phases.empty()) {
        const auto delayS = [&](std::size_t phase) {
            return run.phases[phase].traffic->timeS ? run.phases[phase].exposedS - healthy.phases[phase].exposedS
                                                    : HUGE_VAL;
        };
        std::size_t worst = 0;
        for (std::size_t phase = 1; phase < run.phases.size(); ++phase)
            worst = delayS(phase) > delayS(worst) ? phase : worst;
        impact.traffic = run.phases[worst].traffic;
        impact.hotSpots = findHotSpots(*healthy.phases[worst].traffic, *impact.traffic);
    }
    if (impact.status == Status::Slowed) {
        impact.slowdown = *run.timeS / *healthy.timeS - 1;
        impact.straggler = damage.whileDown ? GpuId() : stragglerOf(cluster.fabric, damage, impact);
    }
    if (healthy.timeS)
        impact.usdPerDay = lostUsdPerDay(cluster.bill, run.gpus, *healthy.timeS, run.timeS);
    return impact;
}

} // namespace fabricscape
