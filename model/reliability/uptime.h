#pragma once

#include "model/reliability/single_points.h"

namespace fabricscape {

enum class Cause : std::uint8_t { Gpu, Memory, Adapter, Link, Switch, Software, Host };

constexpr auto enumNames(Cause)
{
    return namesInOrder("gpu", "memory", "adapter", "link", "switch", "software", "host");
}

constexpr std::string_view titleOf(Cause cause)
{
    return namesInOrder("GPU", "Memory", "Adapter", "Link", "Switch", "Software", "Host")[indexOf(cause)];
}

constexpr double secondsPerDay = 86400;
/// Infinite for what never happens.
double meanWaitS(double eventsPerDay);

/// How often things fail, for one job on all the GPUs. It counts the compute network's parts, or a torus's.
struct Uptime {
    struct Rate {
        double parts = 0;
        double failuresPerDay = 0;
        double interruptionsPerDay = 0; ///< Less where the network has another way.
    };

    std::array<Rate, enumCount<Cause>> byCause;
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
