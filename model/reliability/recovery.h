#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// What one way of recovering leaves of a job on all the GPUs.
struct RecoveryOutcome {
    double stallS = 0;  ///< What all the GPUs lose to one interruption on average, with any work that is done again.
    double goodput = 0; ///< The share of time that is useful work.
    std::optional<double> lostUsd; ///< Over the design's days of training. Empty without a price for GPU time.
};

using ByRecovery = std::array<RecoveryOutcome, enumCount<Recovery>>;

/// The GPUs that drop out together when the other replicas go on: as the design says, or else a twelfth of them all, up
/// to 8,192, in whole copies of its first job's model.
double replicaGpusOf(const Cluster& cluster);
/// Whether there are two or more. A job with only one has none to go on, and restarts.
bool hasReplicas(const Cluster& cluster);
/// A restart, and one GPU's memory over its adapter.
double peerRestartSOf(const Cluster& cluster);
/// The share of the GPUs that work at all, for interruptions `meanS` apart. It is 1 with spare servers at hand.
double shareInServiceOf(const Cluster& cluster, double meanS);

/// The cluster must have GPUs.
ByRecovery assessRecoveries(const Cluster& cluster, double meanS);

/// What a failure does to a job until it is repaired.
struct Incident {
    double gpus = 0;    ///< Of the whole job.
    double outGpus = 0; ///< Those that do nothing until the repair.
    double stallS = 0;  ///< Of all the others.
    double slowdown = 0;
};

/// The worth of the GPU time that it loses. Empty without a price.
std::optional<double> costOf(const Cluster& cluster, const Incident& incident);

} // namespace fabricscape
