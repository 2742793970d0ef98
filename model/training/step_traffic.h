#pragma once

#include "model/traffic/dispatch.h"
#include "model/training/work.h"

namespace fabricscape {

/// How much a job sends along one axis, whatever the fabric. Numbers that are about to be multiplied travel in the
/// job's precision, and sums in BF16, so a pair of such transfers counts at the mean of the two.
struct AxisLoad {
    double times = 0; ///< Occurrences per GPU per step; 0 if the axis sends nothing.
    /// A rank's whole buffer in one occurrence, for the groups of attention and of the experts.
    std::array<double, 2> bytes{};
};

ByAxis<AxisLoad> loadsOf(const Job& job, int gpus, const StepWork& work);
ExpertChoice expertChoiceOf(const ModelShape& model);

/// One occurrence of an axis's traffic, in all its groups at once.
struct AxisDemands {
    Demands demands;
    Algorithm algorithm = Algorithm::Direct;
    double bytesPerGpu = 0;
};

/// `gpus` are in the order of their ranks.
AxisDemands demandsAlong(Axis axis, const AxisLoad& load, const Fabric& fabric, const Job& job,
                         std::span<const GpuId> gpus, bool isIdeal);

} // namespace fabricscape
