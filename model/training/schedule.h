#pragma once

#include "model/training/step_traffic.h"
#include <numeric>

namespace fabricscape {

/// How a step's time is made up.
struct Schedule {
    double computeS = 0;
    double bubbleS = 0;
    ByAxis<double> exposedS{}; ///< The part of each axis's traffic time that computing does not hide.

    double allExposedS() const { return std::accumulate(exposedS.begin(), exposedS.end(), 0.0); }

    double stepS() const { return computeS + bubbleS + allExposedS(); }
};

/// `onceS` is the time of one occurrence of each axis's traffic.
Schedule scheduleOf(const Job& job, const StepWork& work, const ByAxis<AxisLoad>& loads, const ByAxis<double>& onceS);

/// See `Step::likelyError`.
double likelyErrorOf(const Job& job, const SystemPart& system);

} // namespace fabricscape
