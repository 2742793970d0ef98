#pragma once

#include "model/training/step.h"

namespace fabricscape {

/// A network like the drawn one, with all its links slower or faster, and its top tier thinned further.
struct NetworkNeed {
    double adapterGbps = 0;
    int extraOversubscription = 1;
    double exposedShare = 0;
};

/// Finds the smallest network that keeps exposed communication under `share` of the step: first the slowest adapters,
/// then the thinnest top tier. Empty if even adapters four times as fast are not enough.
std::optional<NetworkNeed> leastNetwork(const Cluster& cluster, const std::vector<GpuId>& gpus, const Job& job,
                                        const RunOptions& options, double share);

/// A job among the others on its fabric.
struct JobOutcome {
    Step alone;
    /// The worst-case step time, with every other job constantly in the phase that loads the network most.
    std::optional<double> sharedStepS;
    std::vector<GpuId> gpus;
};

/// The outcomes of the same jobs on the whole fabric, if given as `healthy`, make a run under damage quicker.
std::vector<JobOutcome> runJobs(const Cluster& cluster, const Damage& damage, std::span<const Job> jobs,
                                const RunOptions& options, std::span<const JobOutcome> healthy = {});

struct RunCost {
    double days = 0;
    std::optional<double> usd; ///< The job's share, by GPUs and time, of the cost of owning the cluster.
};

/// Empty without a step time or a number of tokens. It leaves out failures and checkpoints.
std::optional<RunCost> costOfRun(const Cluster& cluster, const Job& job, const Step& step);

} // namespace fabricscape
