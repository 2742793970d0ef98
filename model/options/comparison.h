#pragma once

#include "model/options/option_figures.h"

namespace fabricscape {

/// The second of two designs against the first, over the years of ownership.
struct Tradeoff {
    double years = 0;
    std::int64_t gpus = 0; ///< Designs of different sizes are weighed at the size of the smaller.
    double lostShare = 0;  ///< The fraction of each GPU's useful work that is lost; negative for a gain.
    /// Purchase and energy saved, and the worth of the work lost. Both are empty unless both designs have prices.
    std::optional<double> savedUsd;
    std::optional<double> lostUsd;
};

/// Empty unless the workload runs on both.
std::optional<Tradeoff> weigh(const OptionFigures& first, const OptionFigures& second);

/// Picks which design's workload both should run: the only one that has a workload, or else the smaller design, since
/// what fits there also fits the other. The order of the arguments does not matter.
const Design& whoseWorkload(const Design& a, const Design& b);

} // namespace fabricscape
