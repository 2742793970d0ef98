#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// The design's commonest transceiver, and the longest link that it serves.
struct LinkAnatomy {
    const MediumPart* module = nullptr; ///< Among the cluster's parts.
    double modules = 0;                 ///< How many are plugged in.
    LinkId link;
    double copperReachM = 0; ///< The reach of the design's best passive copper cable at that speed or more.
};

/// Empty for a design without transceivers.
std::optional<LinkAnatomy> anatomyOfALink(const Cluster& cluster);

} // namespace fabricscape
