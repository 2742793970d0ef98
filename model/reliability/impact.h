#pragma once

#include "model/traffic/simulation.h"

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

/// What damage does to a workload.
struct Impact {
    Status status = Status::Ok;
    double slowdown = 0; ///< 0.078 when the workload takes 7.8% longer.
    /// The busiest links; after a failure, those whose load rose most against their capacity.
    std::vector<HotSpot> hotSpots;
    std::size_t linksAsHot = 0; ///< How many links are as hot as the first.
    std::string sentence;
};

/// With no damage, `traffic` is `healthy`.
Impact assessImpact(const Fabric& fabric, const Workload& workload, const Damage& damage, const Traffic& healthy,
                    const Traffic& traffic, std::size_t mostHotSpots);

/// How much the link's busy time rose, over the healthy duration.
double riseOf(LinkId link, const Traffic& healthy, const Traffic& traffic);

} // namespace fabricscape
