#pragma once

#include "model/options/trial.h"

namespace fabricscape {

/// An option that softens a failure.
struct Help {
    Option option;
    /// The work that the option gets done under the same failure, as a fraction of the healthy design's work.
    double workShare = 0;
    double ownShare = 0;                ///< The same share for the design itself; 0 if its job stands still.
    std::optional<double> addedUsd;     ///< The added purchase cost, for as many GPUs. Empty while prices are hidden.
    std::optional<double> wonUsdPerDay; ///< The value recovered per day while the failure lasts.
    std::int64_t fewerWorkingGpus = 0;  ///< How many fewer GPUs the workload runs on.
    std::int64_t fewerBuiltGpus = 0;    ///< How many fewer GPUs fit, on a site that was filled to its limit.

    double wonShare() const { return workShare - ownShare; }
};

/// Tries the remedies that fit the failures of `broken`, the question's own snapshot: a second plane, more uplinks, a
/// second pathway, spraying, failover, and going on without the part. Gives those that win something back, most first.
std::vector<Help> findHelp(const Question& question, const Snapshot& broken, const Shipped& shipped);

} // namespace fabricscape
