#pragma once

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

    double checkpointIntervalS = 0; ///< Daly's.
    /// The share of time that is useful work, with checkpoints. It is empty where no job can run on all the GPUs.
    std::optional<double> goodput;
    double peerRestartS = 0;           ///< A restart, and one GPU's memory over its adapter.
    std::optional<double> peerGoodput; ///< With no checkpoints, rebuilding a failed server from a peer's memory.
    /// Over the design's days of training. Empty without a price for GPU time.
    std::optional<double> lostUsd;
    std::optional<double> peerLostUsd;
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
