#pragma once

#include "model/bill/bill.h"

namespace fabricscape {

/// What one build phase adds: the bill so far, less that of the phase before.
struct PhaseBill {
    std::string name;
    std::int64_t gpus = 0;
    Totals totals;
    double inAdvanceUsd = 0; ///< The part of its cost that serves later phases.
    /// These two describe the compute network at the end of the phase; see NetworkBill.
    std::vector<double> oversubscriptionByTier;
    bool isFullyWired = true;
    bool works = true; ///< False if the phase has a wiring problem.
};

struct BuildOut {
    std::vector<PhaseBill> phases;
    /// Reports phases that do not form a working fabric, although the finished design does.
    std::vector<Problem> problems;
};

/// The arguments are those of the finished design.
BuildOut assessBuildOut(const Fabric& fabric, const Cabling& cabling, const Bill& bill,
                        std::span<const Problem> problems);

} // namespace fabricscape
