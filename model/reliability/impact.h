#pragma once

#include "model/workload/workload.h"

namespace fabricscape {

enum class Status : std::uint8_t { Ok, Slowed, Stopped };

constexpr auto enumNames(Status)
{
    return namesInOrder("ok", "slowed", "stopped");
}

/// Empty times are stopped runs.
Status statusOf(std::optional<double> timeS, std::optional<double> healthyS);

/// `before` and `after` are busy times over the healthy duration, so a link that now holds up the job is past 1.
struct HotSpot {
    LinkId link;
    double utilization = 0;
    double before = 0;
    double after = 0;
};

/// The busiest links; after a failure, those whose load rose most against their capacity.
struct HotSpots {
    std::vector<HotSpot> hottest; ///< Hottest first, and no more than a few thousand.
    std::size_t linksAsHot = 0;   ///< How many links are as hot as the first.
};

/// When nothing has failed, pass the same object as `healthy` and as `traffic`.
HotSpots findHotSpots(const Traffic& healthy, const Traffic& traffic);

/// What damage does to a workload.
struct Impact {
    Status status = Status::Ok;
    double slowdown = 0; ///< 0.078 when the workload takes 7.8% longer.
    /// That of the phase which is cut off, or else was held up most. Null if the workload sends nothing.
    std::shared_ptr<const Traffic> traffic;
    HotSpots hotSpots; ///< In that phase.
    GpuId straggler;   ///< The slow GPU, or the one behind a slow link, that all the others wait for.
    /// What the GPUs' lost time is worth, if they did nothing but this workload. Empty without a price.
    std::optional<double> usdPerDay;
};

/// With no damage, `run` is `healthy`.
Impact assessImpact(const Cluster& cluster, const Damage& damage, const Run& healthy, const Run& run);

/// The worth of what `gpus` lose in a day when work that took `healthyS` takes `timeS`, or stops.
std::optional<double> lostUsdPerDay(const Bill& bill, double gpus, double healthyS, std::optional<double> timeS);

/// How many loaded links are busy for each tenth of the run, from idle to full.
std::array<std::size_t, 10> loadDistribution(const Traffic& traffic);

/// How much the link's busy time rose, over the healthy duration.
double riseOf(LinkId link, const Traffic& healthy, const Traffic& traffic);

} // namespace fabricscape
