#pragma once

#include "model/traffic/live_network.h"

namespace fabricscape {

/// A network's graph under damage to links and switches.
struct WeakenedNetwork {
    TwinGraph graph;
    /// The GPUs that have lost a link or their server, or that hang from a switch which has been parted from most of
    /// its island. A GPU is counted once for each such cause.
    std::size_t touchedGpus = 0;
};

/// Empty if the damage is of another kind, or if servers forward traffic, as their links then do two jobs.
std::optional<WeakenedNetwork> weakenedBy(const Cluster& cluster, const LiveNetwork& whole, const Damage& damage);

} // namespace fabricscape
