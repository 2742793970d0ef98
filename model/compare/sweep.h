#pragma once

#include "model/compare/what_if.h"

namespace fabricscape {

struct SweepPoint {
    Variant variant;
    std::string title; ///< "7:1, 2 planes".
    Totals totals;
    Totals network;
    double timeS = 0;
};

/// Builds and runs every setting of one or two knobs, and leaves out those that cannot be built or do not run.
std::vector<SweepPoint> sweep(const Design& design, const Variant& from, std::span<const Knob> knobs,
                              const Workload& workload, const std::optional<Job>& job, const Catalog& shipped);

/// For each point, whether no other is as low in both x and y, and lower in one.
std::vector<bool> bestTradeoffs(std::span<const std::pair<double, double>> points);

} // namespace fabricscape
