#pragma once

#include "model/traffic/demands.h"
#include "model/traffic/live_network.h"

namespace fabricscape {

/// Returns the ranks that are dead or that a partner cannot reach over the network, sorted by id. When two partners
/// cannot reach each other, the one on the island with fewer GPUs counts as cut off.
std::vector<GpuId> findCutOff(const Fabric& fabric, const LiveNetwork& network, const Damage& damage,
                              const Demands& demands);

} // namespace fabricscape
