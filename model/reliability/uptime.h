#pragma once

#include "model/reliability/recovery.h"
#include "model/reliability/scale_up_rates.h"
#include "model/reliability/single_points.h"

namespace fabricscape {

enum class Cause : std::uint8_t { Gpu, Memory, Adapter, Link, Switch, Software, Host, ScaleUpLink, ScaleUpSwitch };

constexpr auto enumNames(Cause)
{
    return namesInOrder("gpu", "memory", "adapter", "link", "switch", "software", "host", "scale-up-link",
                        "scale-up-switch");
}

constexpr std::string_view titleOf(Cause cause)
{
    return namesInOrder("GPU", "Memory", "Adapter", "Link", "Switch", "Software", "Host", "Scale-up link",
                        "Scale-up chip")[indexOf(cause)];
}

constexpr double secondsPerDay = 86400;
/// Infinite for what never happens.
double meanWaitS(double eventsPerDay);

/// How often things fail, for one job on all the GPUs. It counts the parts of the compute network and of scale-up.
struct Uptime {
    std::array<FailureRate, enumCount<Cause>> byCause;
    SinglePoints singlePoints;
    /// Means, which are infinite for what never happens.
    double betweenInterruptionsS = 0;
    double toFirstLinkFailureS = 0;
    double toFirstServerLinkFailureS = 0;
    double modulesPerWeek = 0;

    double checkpointIntervalS = 0;        ///< Daly's.
    std::optional<ByRecovery> byRecovery;  ///< Empty where no job can run on all the GPUs.
    Recovery recovery = Recovery::Restart; ///< The one that the design names.

    /// With the design's recovery.
    std::optional<double> goodput() const
    {
        return byRecovery ? std::optional((*byRecovery)[indexOf(recovery)].goodput) : std::nullopt;
    }
};

/// `network` is the healthy one.
Uptime assessUptime(const Cluster& cluster, const LiveNetwork& network);

/// Half of an optical link's rate belongs to each end; 0 for a link that is not counted.
double failuresPerDayOf(const Cluster& cluster, LinkId link);
/// The part of that which stops the job: all for a single point of failure, and else that of its shared modules.
double interruptionsPerDayOf(const Cluster& cluster, const SinglePoints& points, LinkId link);
/// Whether the failure rates count this device as a switch.
bool isCountedSwitch(const Device& device);

} // namespace fabricscape
