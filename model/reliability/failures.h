#pragma once

#include "model/reliability/targets.h"
#include "model/traffic/damage.h"

namespace fabricscape {

/// Refuses a name that is not in the cluster.
Damage damageFrom(const Cluster& cluster, std::span<const Failure> failures);
/// Of one thing that fails outright.
Damage damageFrom(const Cluster& cluster, const Target& target);

/// `count` parts of one kind that `damage` has left alive, each as a failure. Links are those between the compute
/// network's switches. A larger count with the same seed starts with the same parts. Refuses more than there are.
std::vector<Failure> randomFailures(const Cluster& cluster, const Damage& damage, TargetKind kind, int count,
                                    std::uint64_t seed);

/// "R12-leaf3", "16 parts at 25%", "R1-server1:1, flapping".
std::string describeFailure(const Failure& failure);

/// One name of each kind from this cluster, in a list.
std::string exampleNames(const Cluster& cluster);

} // namespace fabricscape
