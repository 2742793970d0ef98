#pragma once

#include "model/traffic/demands.h"
#include "model/traffic/live_network.h"

namespace fabricscape {

/// The ranks that are dead, or that a partner cannot reach over the network, in order. When two partners are apart, the
/// one on the island with fewer GPUs counts as cut off.
std::vector<GpuId> findCutOff(const Fabric& fabric, const LiveNetwork& network, const Damage& damage,
                              const Demands& demands);

} // namespace fabricscape
