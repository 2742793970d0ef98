#pragma once

#include "model/bill/cluster.h"
#include "model/cabling/scale_up_cables.h"
#include "model/fabric/scale_up_names.h"
#include "model/traffic/damage.h"

namespace fabricscape {

struct Hop {
    LinkId link;       ///< Invalid for a hop inside an assembly.
    InsidePart inside; ///< The link of such a hop.
    std::string from;
    std::string to;
    double gbs = 0; ///< One way, of this one link.
    double lengthM = 0;
    double latencyS = 0; ///< Of the cable and the switch at its far end. That of a scale-up switch is not known.
    Carrier carrier = Carrier::Cable;
    MediumKind medium = MediumKind::PassiveCopper;
    bool isScaleUp = false;
};

/// One of the shortest live ways between two GPUs.
struct Trace {
    std::vector<Hop> hops; ///< Empty when there is no way.
    double equalPaths = 0;
    /// Of the narrowest hop. Within a domain it is of all the equal paths together, since every transfer uses them all.
    double gbs = 0;
    double latencyS = 0; ///< Of the hops, and of the adapters at both ends.
};

/// Where the network has no way, goes over scale-up to the destination's rail first.
Trace trace(const Cluster& cluster, const Damage& damage, GpuId from, GpuId to);

} // namespace fabricscape
