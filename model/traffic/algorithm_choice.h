#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// The algorithm that NCCL would choose for one group: that with the least time by an estimate from the GPUs' own
/// links. As in NCCL, the choice knows nothing of oversubscription or failures.
Algorithm chooseAlgorithm(const Fabric& fabric, Collective collective, std::span<const GpuId> ranks, double bytes,
                          bool isIdeal);

} // namespace fabricscape
