#pragma once

#include "model/traffic/live_network.h"

namespace fabricscape {

/// A transceiver, or the head of a breakout cable, that carries all of a GPU's links or all of a leaf's uplinks.
struct SharedModule {
    LinkId link; ///< The first of the links that the module carries.
    DeviceId end;

    auto operator<=>(const SharedModule&) const = default;
};

/// The single points of failure in the compute network. Losing any one of these parts disconnects some GPU's adapter
/// from others that it could reach before.
struct SinglePoints {
    std::vector<LinkId> links; ///< The links and the switches are each sorted by id.
    std::vector<DeviceId> switches;
    std::vector<SharedModule> modules; ///< These are sorted. None of their links is a single point by itself.
};

/// Finds the bridges and articulation points of the network with Boost.Graph. A GPU that is on several planes, or that
/// can fail over, does not depend on its own link or leaf. Without failover, it still depends on a module that carries
/// all its links. `network` must be undamaged.
SinglePoints findSinglePoints(const Fabric& fabric, const LiveNetwork& network);

} // namespace fabricscape
