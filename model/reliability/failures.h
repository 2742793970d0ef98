#pragma once

#include "model/reliability/targets.h"
#include "model/traffic/damage.h"

namespace fabricscape {

/// Returns the combined damage of the failures. Refuses a name that is not in the cluster.
Damage damageFrom(const Cluster& cluster, std::span<const Failure> failures);
/// Returns the damage when a single target fails completely.
Damage damageFrom(const Cluster& cluster, const Target& target);

/// Picks `count` random parts of one kind that `damage` has left alive, and returns a failure for each. Links are drawn
/// from those between the compute network's switches and from the fabric's scale-up links. A larger count with the same
/// seed starts with the same parts. Refuses a count above the number of live parts.
std::vector<Failure> randomFailures(const Cluster& cluster, const Damage& damage, TargetKind kind, int count,
                                    std::uint64_t seed);

/// Returns text that lists example target names of each kind for this cluster.
std::string exampleNames(const Cluster& cluster);

/// Replaces positional names, such as "gpu-500", in the design's saved failures and callouts with names that stay valid
/// through edits.
Design withStableNames(Design design);

} // namespace fabricscape
