#pragma once

#include "model/analysis/derived.h"
#include "model/fabric/findings.h"
#include "model/reliability/impact.h"
#include "model/reliability/uptime.h"

namespace fabricscape {

/// What to analyze. A result that is not asked for is not worked out.
struct AnalysisRequest {
    std::shared_ptr<const Design> design;
    std::optional<Workload> workload;
    std::vector<Failure> failures; ///< Names that the design does not have are passed over.
    bool withUptime = false;
    bool hidesPrices = false;
    std::shared_ptr<const Fabric> capture; ///< What was really built, to check the design against; it may be null.
    int buildPhase = 0; ///< The design is taken as it stands at the end of this phase; 0 takes it finished.
};

/// A design with everything derived from it. Its results never change, and all their ids refer to its own cluster.
/// A copy is cheap, since it shares them.
struct Snapshot {
    AnalysisRequest request;
    Derived<Cluster> finished;
    Derived<Cluster> cluster; ///< At the end of the phase that was asked for, and otherwise `finished` itself.
    /// How the capture differs from the design; without a capture, what is odd in an imported design.
    Derived<std::vector<Finding>> findings;
    Derived<Uptime> uptime; ///< Null unless it was asked for.
    /// The requested failures, limited to targets that exist in the design.
    Derived<std::vector<Failure>> failures;
    Derived<Damage> damage;
    /// These three are null without a workload. When nothing has failed, `run` is `healthy` itself.
    Derived<Run> healthy;
    Derived<Run> run;
    Derived<Impact> impact;
    /// For a stopped run, see `slowdownOnResuming`. Otherwise it is null.
    Derived<double> resumedSlowdown;

    /// The design as it was requested. Unlike the cluster's copy, it keeps its prices while they are hidden.
    const Design& design() const { return *request.design; }

    const Workload& workload() const { return *request.workload; }
};

/// The one analysis behind the window, the command line and the exports. It takes from `previous` every result whose
/// inputs have not changed. It refuses a workload that does not fit the design, and may throw Cancelled.
Snapshot analyze(const AnalysisRequest& request, const Snapshot& previous = {});
/// Works out only the cluster and the findings.
Snapshot analyze(Design design, bool hidesPrices = false, int buildPhase = 0);

/// The design's jobs, shrunk to the GPUs that stand at the end of a build phase.
std::vector<Job> jobsByPhase(const Design& design, int buildPhase);
/// Puts in a cluster that is built already, so that `analyze` does not build its design again.
void adoptCluster(Snapshot& previous, Cluster cluster);

/// Returns a snapshot of training jobs with its results switched to the job at index `job`.
Snapshot followingJob(Snapshot snapshot, std::size_t job);

} // namespace fabricscape
