#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// The time and money that a job on all the GPUs loses with one recovery strategy.
struct RecoveryOutcome {
    double stallS = 0;  ///< The mean time that all the GPUs lose per interruption, including work that is redone.
    double goodput = 0; ///< The share of time that is useful work.
    /// The cost of the lost GPU time over the design's days of training. It is empty if GPU time has no price.
    std::optional<double> lostUsd;
};

using ByRecovery = std::array<RecoveryOutcome, enumCount<Recovery>>;

/// Returns the number of GPUs in a replica, which drop out together while the other replicas continue. Unless the
/// design states it, this is a twelfth of all the GPUs, up to 8,192, in whole copies of the first job's model.
double replicaGpusOf(const Cluster& cluster);
/// Returns true if the cluster holds at least two replicas. A job with only one must restart after a failure.
bool hasReplicas(const Cluster& cluster);
/// Returns the time to restart from a peer's state: the restart time plus the time to copy one GPU's memory over its
/// adapter, or over scale-up if it has none.
double peerRestartSOf(const Cluster& cluster);
/// Returns the fraction of the GPUs in service when interruptions come every `meanS` on average. It is 1 if spare
/// servers are available.
double shareInServiceOf(const Cluster& cluster, double meanS);

/// The cluster must have GPUs.
ByRecovery assessRecoveries(const Cluster& cluster, double meanS);

/// What a failure does to a job until it is repaired.
struct Incident {
    double gpus = 0;    ///< The number of GPUs in the whole job.
    double outGpus = 0; ///< The number of GPUs that are idle until the repair.
    double stallS = 0;  ///< How long all the other GPUs stall.
    double slowdown = 0;
};

/// Returns the cost in USD of the GPU time that the incident loses, or nothing if GPU time has no price.
std::optional<double> costOf(const Cluster& cluster, const Incident& incident);

} // namespace fabricscape
