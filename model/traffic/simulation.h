#pragma once

#include "model/traffic/collectives.h"
#include "model/traffic/path_timer.h"

namespace fabricscape {

/// Options that apply to every kind of workload.
struct RunOptions {
    bool ideal = false; ///< If true, efficiencies and latencies are ignored.
    RoutingOptions routing;

    bool operator==(const RunOptions&) const = default;
};

/// One collective, run by one group of GPUs or by several at once.
struct CollectiveWorkload {
    Collective collective = Collective::AllToAll;
    double bytes = 1e9; ///< A rank's whole buffer, as in nccl-tests.
    /// How many GPUs to use, from the first. With 0 it is all, less any part-filled domains that it can spare.
    int gpus = 0;
    int groupSize = 0;  ///< The size of the consecutive groups that run the collective at once; 0 means one group.
    bool ideal = false; ///< If true, efficiencies and latencies are ignored.

    RoutingOptions routing;
    Algorithm algorithm = Algorithm::Auto;
    bool switchReduction = false; ///< Lets Auto reduce in scale-out switches, which NCCL does not by default.
    std::string racks;            ///< If set, only the GPUs of these racks are used, for example "1-32, 40".

    RunOptions options() const { return {ideal, routing}; }

    bool operator==(const CollectiveWorkload&) const = default;
};

/// Throughput of individual flows: their mean and the slowest.
struct Throughput {
    double meanGbs = 0;
    double slowestGbs = 0;
};

/// The result of running the same workload on the nearest number of GPUs that fills whole scale-up domains.
struct WholeDomainRun {
    int gpus = 0;
    double timeS = 0;
};

/// One run of a workload on a healthy or damaged fabric.
struct Traffic {
    IdVector<LinkId, LinkBytes> bytes;
    /// How long each link's busier direction needs for its bytes.
    IdVector<LinkId, float> busyS;
    IdVector<GpuId, float> scaleUpBusyS;
    /// The scale-up demands, from which `loadsInside` computes the loads on any assembly's links. This is null if the
    /// run is stopped.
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
    Throughput throughput;    ///< This is set for hashed or listed flows, and is otherwise 0.
    double latencyS = 0;
    bool isExpectation = false; ///< See `mostHashedConnections`.
    double hashedConnections = 0;
    IdVector<LinkId, std::uint32_t> flowsUp; ///< See Routed.
    LinkId busiestLink;                      ///< Invalid when scale-up is busier than any link.
    int ranks = 0;
    int groupSize = 0;
    std::vector<GpuId> spares; ///< The GPUs of part-filled domains, which the workload left out.
    /// This is set for a healthy run that was asked to use a part-filled domain.
    std::optional<WholeDomainRun> onWholeDomains;
    double scaleUpBytes = 0;
    double scaleOutBytes = 0; ///< The bytes that leave the servers' adapters.

    /// The state that `reroute` starts from. Only a run that was sprayed over an undamaged fabric has it.
    std::shared_ptr<const struct SprayBasis> basis;

    /// Returns the link's busy time as a fraction of the run's time, or 0 if the run is stopped.
    double utilization(LinkId link) const { return shareOfTime(busyS[link]); }

    double shareOfTime(double seconds) const { return timeS.value_or(0) > 0 ? std::min(1.0, seconds / *timeS) : 0; }
};

/// Runs the workload and returns the result of the fastest candidate algorithm. Refuses a workload that needs more GPUs
/// than the fabric has, or whose group size does not divide its number of GPUs.
Traffic simulate(const Cluster& cluster, const CollectiveWorkload& workload, const Damage& damage = {});
/// Refuses the workloads that `simulate` would refuse, without routing any traffic.
void checkWorkload(const Fabric& fabric, const CollectiveWorkload& workload);
/// These convert a workload to and from its form in the design file. `workloadOf` refuses an unknown collective,
/// algorithm or routing.
SavedCollective savedFormOf(const CollectiveWorkload& workload);
CollectiveWorkload workloadOf(const SavedCollective& saved, Routing usual);
/// The routing that goes with the design's protocol.
Routing usualRoutingOf(const Design& design);
/// The design's saved collective, with the usual routing unless it names another.
CollectiveWorkload startingWorkload(const Design& design);
/// Returns one run for each algorithm that `simulate` chooses among.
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

/// Returns the timing that the run would have with `sizeFactor` times as many bytes, using the fastest of its
/// algorithm's protocols.
Timing timeAtSize(const Catalog& parts, const Traffic& traffic, double sizeFactor);

Throughput throughputOf(std::span<const Flow> flows, std::span<const double> seconds);

/// Algorithm and bus bandwidth in GB/s, as nccl-tests reports them; 0 when nothing moves.
double algorithmBandwidthGbs(const CollectiveWorkload& workload, const Traffic& traffic);
double busBandwidthGbs(const CollectiveWorkload& workload, const Traffic& traffic);

} // namespace fabricscape
