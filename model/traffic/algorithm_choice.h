#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// Returns the algorithm that NCCL would choose for one group: the fastest by an estimate from the GPUs' own links. As
/// in NCCL, the choice ignores oversubscription and failures.
Algorithm chooseAlgorithm(const Fabric& fabric, Collective collective, std::span<const GpuId> ranks, double bytes,
                          bool isIdeal);

} // namespace fabricscape
