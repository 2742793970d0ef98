#pragma once

#include "model/traffic/live_network.h"

namespace fabricscape {

/// A transceiver, or the head of a breakout cable, that holds all the ways out of a GPU or a leaf.
struct SharedModule {
    LinkId link; ///< The first of the links that it holds.
    DeviceId end;

    auto operator<=>(const SharedModule&) const = default;
};

/// The parts of the compute network whose loss alone leaves some GPU's adapter with no way to others that it reached.
struct SinglePoints {
    std::vector<LinkId> links; ///< In order, as are the switches.
    std::vector<DeviceId> switches;
    std::vector<SharedModule> modules; ///< In order. None of their links is a single point by itself.
};

/// The bridges and articulation points of the network, by Boost.Graph. A GPU on several planes, or one that can fail
/// over, does not depend on its own link or leaf. Without failover it still depends on the one module
/// that holds all its links. `network` is the healthy one.
SinglePoints findSinglePoints(const Fabric& fabric, const LiveNetwork& network);

} // namespace fabricscape
