#pragma once

#include "model/bill/cluster.h"
#include "model/cabling/scale_up_cables.h"
#include "model/fabric/scale_up_names.h"
#include "model/traffic/damage.h"

namespace fabricscape {

struct Hop {
    LinkId link;       ///< Invalid for a hop inside an assembly.
    InsidePart inside; ///< The scale-up link, for a hop inside an assembly.
    std::string from;
    std::string to;
    double gbs = 0; ///< The speed of this single link in one direction.
    double lengthM = 0;
    /// The latency of the cable and of the switch at its far end. A scale-up switch's latency is not known and is left
    /// out.
    double latencyS = 0;
    Carrier carrier = Carrier::Cable;
    MediumKind medium = MediumKind::PassiveCopper;
    bool isScaleUp = false;
};

/// One of the shortest live paths between two GPUs.
struct Trace {
    std::vector<Hop> hops; ///< This is empty if there is no path.
    double equalPaths = 0;
    /// The speed of the slowest hop. Within a domain it is the combined speed of all the equal paths, since every
    /// transfer uses them all.
    double gbs = 0;
    double latencyS = 0; ///< The total latency of the hops and of the adapters at both ends.
};

/// Finds a path between two GPUs. If the network has none, the path first goes over scale-up to the destination's rail.
Trace trace(const Cluster& cluster, const Damage& damage, GpuId from, GpuId to);

} // namespace fabricscape
