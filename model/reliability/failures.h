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

/// One name of each kind from this cluster, in a list.
std::string exampleNames(const Cluster& cluster);

/// Gives the saved failures and callouts that go by a position, such as "gpu-500", names that outlast edits.
Design withStableNames(Design design);

} // namespace fabricscape
