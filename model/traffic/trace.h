#pragma once

#include "model/bill/cluster.h"
#include "model/traffic/damage.h"

namespace fabricscape {

struct Hop {
    LinkId link; ///< Invalid for a hop over scale-up.
    std::string from;
    std::string to;
    double gbs = 0; ///< One way.
    double lengthM = 0;
    double latencyS = 0; ///< Of the cable and the switch at its far end. Not known for scale-up.
};

/// One of the shortest live ways between two GPUs.
struct Trace {
    std::vector<Hop> hops; ///< Empty when there is no way.
    double equalPaths = 0;
    double gbs = 0;      ///< Of the narrowest hop.
    double latencyS = 0; ///< Of the hops, and of the adapters at both ends.
};

/// Where the network has no way, tries a scale-up hop to the destination's rail first.
Trace trace(const Cluster& cluster, const Damage& damage, GpuId from, GpuId to);

} // namespace fabricscape
