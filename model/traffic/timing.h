#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// The share of a link's speed that traffic among these GPUs can use.
double linkEfficiencyOf(const Fabric& fabric, std::span<const GpuId> ranks, bool ideal);

/// Computes how long each link is busy with `traffic.bytes`, and updates the byte totals, `transferS` and
/// `busiestLink`. On entry, the totals and `transferS` must cover only the traffic inside assemblies.
void timeLinks(const Cluster& cluster, const Damage& damage, Traffic& traffic);

/// Sets the run's time from its transfer time and its latencies. An ideal run has no latency.
void settleTime(const Catalog& parts, bool ideal, Traffic& traffic);

} // namespace fabricscape
