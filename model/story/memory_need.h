#pragma once

#include "model/design/job.h"
#include "model/parts/parts.h"
#include "model/training/parameters.h"

#include <cmath>

namespace fabricscape {

/// The memory that one copy of a model takes in mixed-precision training, before any text passes through it.
struct MemoryNeed {
    static constexpr double weightBytes = 2;
    static constexpr double gradientBytes = 2;
    static constexpr double optimizerBytes = 12;

    double parameters = 0;
    double gpuBytes = 0; ///< What one GPU holds.

    double bytes() const { return parameters * (weightBytes + gradientBytes + optimizerBytes); }

    double gpusToHold() const { return gpuBytes > 0 ? std::ceil(bytes() / gpuBytes) : 0; }
};

inline MemoryNeed memoryNeedOf(const Job& job, const SystemPart& system)
{
    return {countParameters(job.model).total, system.memoryGb * 1e9};
}

} // namespace fabricscape
