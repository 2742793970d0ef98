#pragma once

#include "model/traffic/collectives.h"
#include "model/traffic/routing.h"

namespace fabricscape {

struct Workload {
    Collective collective = Collective::AllToAll;
    double bytes = 1e9; ///< A rank's whole buffer, as in nccl-tests.
    int gpus = 0;       ///< The first so many; 0 for all.
    int groupSize = 0;  ///< Consecutive groups that each run the collective at once; 0 for one group.
    bool ideal = false; ///< Sets efficiencies and latencies aside.

    RoutingOptions routing;

    bool operator==(const Workload&) const = default;
};

/// One run of a workload on a fabric, whole or damaged.
struct Traffic {
    IdVector<LinkId, LinkBytes> bytes;
    /// How long each link's busier direction needs for its bytes.
    IdVector<LinkId, float> busyS;
    IdVector<GpuId, float> scaleUpBusyS;
    std::vector<GpuId> cutOff;
    std::optional<double> timeS; ///< Empty when GPUs are cut off, which stops the job.
    double latencyS = 0;
    bool isExpectation = false; ///< See `mostHashedConnections`.
    LinkId busiestLink;         ///< Invalid when scale-up is busier than any link.
    int ranks = 0;
    int groupSize = 0;
    double scaleUpBytes = 0;
    double scaleOutBytes = 0; ///< Leaving the servers' adapters.

    /// Busy time over the duration; 0 when stopped.
    double utilization(LinkId link) const { return shareOfTime(busyS[link]); }

    double shareOfTime(double seconds) const { return timeS.value_or(0) > 0 ? std::min(1.0, seconds / *timeS) : 0; }
};

/// Refuses a workload that the fabric has too few GPUs for, or whose groups do not divide them.
Traffic simulate(const Fabric& fabric, const Workload& workload, const Damage& damage = {});

/// Algorithm and bus bandwidth in GB/s, as nccl-tests reports them; 0 when nothing moves.
double algorithmBandwidthGbs(const Workload& workload, const Traffic& traffic);
double busBandwidthGbs(const Workload& workload, const Traffic& traffic);

} // namespace fabricscape
