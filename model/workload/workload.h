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

/// Jobs that share a fabric. The results are those of one of them, among the others.
struct TrainingJobs {
    std::vector<Job> jobs;
    std::size_t followed = 0;
    RunOptions options;

    bool operator==(const TrainingJobs&) const = default;
};

/// What the GPUs do. Only this folder and the wording in `model/report` ask which kind it is.
using Workload = std::variant<CollectiveWorkload, ListedFlows, TrainingJobs>;

/// The job of that name among `jobs`, routed as the collective is; or the collective, if no job has the name.
Workload chooseWorkload(const CollectiveWorkload& collective, std::vector<Job> jobs, std::string_view jobName);
RunOptions optionsOf(const Workload& workload);
Workload routedBy(Workload workload, Routing routing);

/// Traffic that is on the network at one time.
struct RunPhase {
    std::optional<Axis> axis; ///< Empty for a workload that is all one phase.
    std::shared_ptr<const Traffic> traffic;
    double scaleOutBytes = 0; ///< Over all of its repetitions in the run.
    double exposedS = 0;      ///< What it adds to the run's time.
};

/// One run of any workload, on a fabric that is whole or damaged.
struct Run {
    std::optional<double> timeS; ///< Empty when GPUs are cut off, which stops it.
    std::vector<RunPhase> phases;
    int gpus = 0;
    std::size_t cutOffGpus = 0;
    std::vector<GpuId> spares; ///< The GPUs of part-filled scale-up domains, which it left out.
    double scaleUpBytes = 0;
    double scaleOutBytes = 0;
    double computeBytesPerGpu = 0; ///< What computing moves through a GPU's memory, at least.
    double workPerGpu = 1;         ///< Tokens, for a training step. Any other run counts as one piece of work.

    /// The workings of a training step: the followed job, its outcome, and the outcomes of all the jobs in order.
    std::optional<Job> job;
    const JobOutcome* outcome = nullptr;
    std::shared_ptr<const std::vector<JobOutcome>> outcomes;
    /// The paths and ends of listed flows.
    std::shared_ptr<const FlowsOutcome> flows;

    /// Null unless this is a training step.
    const Step* step() const { return outcome ? &outcome->alone : nullptr; }

    /// The phase that sends the most over the network; empty if there is only one.
    std::optional<Axis> heaviestAxis() const;
};

/// With the `healthy` run given, a collective keeps its algorithm, as a real job does when something fails.
/// Refuses a workload that does not fit the cluster.
Run runWorkload(const Cluster& cluster, const Workload& workload, const Damage& damage = {},
                const Run* healthy = nullptr);
/// The same run, with another of its jobs followed.
Run followJob(const Run& run, const TrainingJobs& training);

/// What one of the healthy run's phases asked of the fabric.
Demands demandsOfPhase(const Fabric& fabric, const Workload& workload, const Run& healthy, const RunPhase& phase);

/// A workload made ready to run again and again under different damage.
struct Reruns {
    std::vector<GpuId> gpus; ///< Those that take part.
    /// Quicker than `runWorkload`, as it gives only the times and the loads. It is safe on several threads at once.
    std::function<Run(const Damage&)> run;
};

/// The result refers to `cluster`.
Reruns prepareReruns(const Cluster& cluster, const Workload& workload, const Run& healthy);

} // namespace fabricscape
