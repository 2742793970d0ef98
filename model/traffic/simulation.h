#pragma once

#include "model/traffic/collectives.h"
#include "model/traffic/path_timer.h"

namespace fabricscape {

/// How any workload is run, whatever it sends.
struct RunOptions {
    bool ideal = false; ///< Sets efficiencies and latencies aside.
    RoutingOptions routing;

    bool operator==(const RunOptions&) const = default;
};

/// One collective, run by one group of GPUs or by several at once.
struct CollectiveWorkload {
    Collective collective = Collective::AllToAll;
    double bytes = 1e9; ///< A rank's whole buffer, as in nccl-tests.
    int gpus = 0;       ///< The first so many; 0 for all that are in whole scale-up domains.
    int groupSize = 0;  ///< Consecutive groups that each run the collective at once; 0 for one group.
    bool ideal = false; ///< Sets efficiencies and latencies aside.

    RoutingOptions routing;
    Algorithm algorithm = Algorithm::Auto;
    bool switchReduction = false; ///< Lets Auto reduce in scale-out switches, which NCCL does not by default.
    std::string racks;            ///< Only the GPUs of these, as "1-32, 40".

    RunOptions options() const { return {ideal, routing}; }

    bool operator==(const CollectiveWorkload&) const = default;
};

/// Throughput of individual flows: their mean and the slowest.
struct Throughput {
    double meanGbs = 0;
    double slowestGbs = 0;
};

/// The same workload on the nearest number of GPUs that is whole scale-up domains.
struct WholeDomainRun {
    int gpus = 0;
    double timeS = 0;
};

/// One run of a workload on a fabric, whole or damaged.
struct Traffic {
    IdVector<LinkId, LinkBytes> bytes;
    /// How long each link's busier direction needs for its bytes.
    IdVector<LinkId, float> busyS;
    IdVector<GpuId, float> scaleUpBusyS;
    /// `loadsInside` gives the loads on any assembly's links from these. Null for a run that is stopped.
    std::shared_ptr<const struct ScaleUpDemands> scaleUp;
    std::vector<GpuId> cutOff;
    std::optional<double> timeS; ///< Empty when GPUs are cut off, which stops the job.
    Algorithm algorithm = Algorithm::Ring;
    double transferS = 0; ///< The busiest link's time, scale-up included.
    double linkEfficiency = 1;
    double launchS = 0;
    double scaleUpSteps = 0;
    double networkSteps = 0;
    double domains = 0; ///< See `Demands::domains`.
    double busBytes = 0;
    double chainLatencyS = 0; ///< What cables and switches add to the longest chain of dependent steps.
    Throughput throughput;    ///< Of hashed or listed flows; otherwise 0.
    double latencyS = 0;
    bool isExpectation = false; ///< See `mostHashedConnections`.
    double hashedConnections = 0;
    IdVector<LinkId, std::uint32_t> flowsUp; ///< See Routed.
    LinkId busiestLink;                      ///< Invalid when scale-up is busier than any link.
    int ranks = 0;
    int groupSize = 0;
    std::vector<GpuId> spares;                    ///< The GPUs of part-filled domains, which the workload left out.
    std::optional<WholeDomainRun> onWholeDomains; ///< For a healthy run that was asked to use a part-filled domain.
    double scaleUpBytes = 0;
    double scaleOutBytes = 0; ///< Leaving the servers' adapters.

    /// What `reroute` starts from. Only a run that was sprayed over a whole fabric has it.
    std::shared_ptr<const struct SprayBasis> basis;

    /// Busy time over the duration; 0 when stopped.
    double utilization(LinkId link) const { return shareOfTime(busyS[link]); }

    double shareOfTime(double seconds) const { return timeS.value_or(0) > 0 ? std::min(1.0, seconds / *timeS) : 0; }
};

/// Refuses a workload that the fabric has too few GPUs for, or whose groups do not divide them.
Traffic simulate(const Cluster& cluster, const CollectiveWorkload& workload, const Damage& damage = {});
/// Refuses what `simulate` would, without routing.
void checkWorkload(const Fabric& fabric, const CollectiveWorkload& workload);
/// To and from the design file. Refuses a name that it does not know.
SavedCollective savedFormOf(const CollectiveWorkload& workload);
CollectiveWorkload workloadOf(const SavedCollective& saved, Routing usual);
/// The routing that goes with the design's protocol.
Routing usualRoutingOf(const Design& design);
/// The design's saved collective, with the usual routing unless it names another.
CollectiveWorkload startingWorkload(const Design& design);
/// A run for each algorithm that `simulate` chooses among.
std::vector<Traffic> simulateEach(const Cluster& cluster, const CollectiveWorkload& workload,
                                  const Damage& damage = {});
/// What the workload asks of the fabric with one algorithm.
Demands demandsOf(const Fabric& fabric, const CollectiveWorkload& workload, Algorithm algorithm);

/// Routes and times any demands.
Traffic runDemands(const Cluster& cluster, const std::shared_ptr<const LiveNetwork>& network, const Damage& damage,
                   const Demands& demands, Algorithm algorithm, const RunOptions& options);

struct Timing {
    double timeS = 0;
    double latencyS = 0;
};

/// The run with `sizeFactor` times the bytes, by the fastest of its algorithm's protocols.
Timing timeAtSize(const Catalog& parts, const Traffic& traffic, double sizeFactor);

Throughput throughputOf(std::span<const Flow> flows, std::span<const double> seconds);

/// Algorithm and bus bandwidth in GB/s, as nccl-tests reports them; 0 when nothing moves.
double algorithmBandwidthGbs(const CollectiveWorkload& workload, const Traffic& traffic);
double busBandwidthGbs(const CollectiveWorkload& workload, const Traffic& traffic);

} // namespace fabricscape
