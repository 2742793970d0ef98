#pragma once

#include "model/traffic/demands.h"
#include "model/traffic/live_network.h"

namespace fabricscape {

/// Bytes on a link: from its end `a` to its end `b`, then back.
using LinkBytes = std::array<double, 2>;

struct Routed {
    IdVector<LinkId, LinkBytes> bytes;
    /// The ranks that some partner cannot reach, in order. Of two that are apart, those on the smaller island are cut
    /// off.
    std::vector<GpuId> cutOff;
};

/// Sprays the demands over the live network.
Routed route(const Fabric& fabric, const LiveNetwork& network, const Demands& demands);

} // namespace fabricscape
