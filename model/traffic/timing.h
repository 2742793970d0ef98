#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// Works out how long each link is busy with `traffic.bytes`, and adds the links' bytes and their longest time to the
/// totals, which must hold those of scale-up alone.
void timeLinks(const Cluster& cluster, const Damage& damage, Traffic& traffic);

/// Sets the run's time from its transfer time and its latencies. An ideal run has no latency.
void settleTime(const Catalog& parts, bool ideal, Traffic& traffic);

} // namespace fabricscape
