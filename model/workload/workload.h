#pragma once

#include "model/traffic/listed_flows.h"
#include "model/training/advice.h"

#include <variant>

namespace fabricscape {

/// Independent transfers that start together.
struct ListedFlows {
    std::shared_ptr<const std::vector<Flow>> flows;
    RunOptions options;

    bool operator==(const ListedFlows&) const = default;
};

/// Training jobs that share a fabric. They all run, and results are reported for the job at index `followed`.
struct TrainingJobs {
    std::vector<Job> jobs;
    std::size_t followed = 0;
    RunOptions options;

    bool operator==(const TrainingJobs&) const = default;
};

/// The work that the GPUs do. Only this folder and the report text in `model/report` check which kind it is.
using Workload = std::variant<CollectiveWorkload, ListedFlows, TrainingJobs>;

/// Returns a workload that follows the job named `jobName`, with the collective's run options. If no job has that name,
/// it returns the collective.
Workload chooseWorkload(const CollectiveWorkload& collective, std::vector<Job> jobs, std::string_view jobName);
RunOptions optionsOf(const Workload& workload);
Workload routedBy(Workload workload, Routing routing);

/// Traffic that is on the network at one time.
struct RunPhase {
    std::optional<Axis> axis; ///< Empty for a workload that is all one phase.
    std::shared_ptr<const Traffic> traffic;
    double scaleOutBytes = 0; ///< The total over all repetitions of the phase in the run.
    double exposedS = 0;      ///< The time that the phase adds to the run.
};

/// One run of any workload on a healthy or damaged fabric.
struct Run {
    std::optional<double> timeS; ///< Empty when GPUs are cut off, which stops the run.
    std::vector<RunPhase> phases;
    int gpus = 0;
    std::size_t cutOffGpus = 0;
    std::vector<GpuId> spares; ///< The GPUs of part-filled scale-up domains, which the run left out.
    double scaleUpBytes = 0;
    double scaleOutBytes = 0;
    double computeBytesPerGpu = 0; ///< A lower bound on the bytes that computation moves through a GPU's memory.
    double workPerGpu = 1;         ///< The tokens per GPU in a training step. Any other run counts as one unit of work.

    /// These are set for a training step: the followed job, its outcome, and the outcomes of all the jobs in order.
    std::optional<Job> job;
    const JobOutcome* outcome = nullptr;
    std::shared_ptr<const std::vector<JobOutcome>> outcomes;
    /// The paths and finishing times of the flows, if the workload is a list of flows.
    std::shared_ptr<const FlowsOutcome> flows;

    /// The work that all the GPUs get done in a second; 0 if they stand still.
    double workRate() const { return timeS > 0.0 ? workPerGpu * gpus / *timeS : 0; }

    /// Null unless this is a training step.
    const Step* step() const { return outcome ? &outcome->alone : nullptr; }

    /// Returns the axis of the phase that sends the most over the network, or nothing if the workload is not split into
    /// phases by axis.
    std::optional<Axis> heaviestAxis() const;
};

/// Runs the workload. If `healthy` is given, a collective keeps that run's algorithm, as a real job does when something
/// fails. Refuses a workload that does not fit the cluster.
Run runWorkload(const Cluster& cluster, const Workload& workload, const Damage& damage = {},
                const Run* healthy = nullptr);
/// Returns the same run as seen by the job `training.followed`, without simulating again.
Run followJob(const Run& run, const TrainingJobs& training);

/// The time that a healthy run would take if each of its phases took as long as `phaseS` says.
double retimedS(const Run& healthy, const std::function<double(const Traffic&)>& phaseS);

/// The workload on only some of the racks, with a job shrunk to fit them. A list of flows cannot shrink, so it gives
/// nothing.
std::optional<Workload> confinedTo(const Fabric& fabric, const Workload& workload, std::span<const RackId> racks);

/// What one of the healthy run's phases asked of the fabric.
Demands demandsOfPhase(const Fabric& fabric, const Workload& workload, const Run& healthy, const RunPhase& phase);

/// A workload made ready to run again and again under different damage.
struct Reruns {
    std::vector<GpuId> gpus; ///< The GPUs that take part.
    /// Runs the workload under the given damage. It is faster than `runWorkload` because it computes only the times and
    /// the loads, and it may be called from several threads at once.
    std::function<Run(const Damage&)> run;
};

/// The result keeps a reference to `cluster`, which must outlive it.
Reruns prepareReruns(const Cluster& cluster, const Workload& workload, const Run& healthy);

} // namespace fabricscape
