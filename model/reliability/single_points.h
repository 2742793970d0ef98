#pragma once

#include "model/traffic/live_network.h"

namespace fabricscape {

/// The parts of the compute network whose loss alone leaves some GPU's adapter with no way to others that it reached.
struct SinglePoints {
    std::vector<LinkId> links; ///< In order, as are the switches.
    std::vector<DeviceId> switches;
};

/// The bridges and articulation points of the network, by Boost.Graph. A GPU on several planes, or one that can fail
/// over, does not depend on its own link or leaf. `network` is the healthy one.
SinglePoints findSinglePoints(const Fabric& fabric, const LiveNetwork& network);

} // namespace fabricscape
