#pragma once

#include "model/traffic/path_timer.h"

namespace fabricscape {

/// The time that cables and switches add along the longest chain of a collective's dependent steps: the sum of a ring's
/// hops, a tree's slowest way up and down, or the slowest path of transfers that all start at once. `bytes` are the
/// demands as routed.
double chainLatencyS(const Cluster& cluster, const LiveNetwork& network, const Demands& demands,
                     const IdVector<LinkId, LinkBytes>& bytes);

} // namespace fabricscape
