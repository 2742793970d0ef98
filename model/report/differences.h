#pragma once

#include "model/analysis/snapshot.h"
#include "model/report/report_tables.h"

namespace fabricscape {

/// One figure of two designs.
struct Difference {
    std::string key; ///< As in JSON.
    std::string name;
    double a = 0; ///< NaN for none.
    double b = 0;
    std::string (*format)(double) = nullptr;

    /// "+$1.2M (4%)", or "same".
    std::string change() const;
};

/// Compares counts, power, cost, time and interruptions. Money is left out if either snapshot hides its prices.
std::vector<Difference> differencesOf(const Snapshot& a, const Snapshot& b);
/// The lines of the bills whose counts differ.
std::vector<Difference> partDifferencesOf(const Snapshot& a, const Snapshot& b);
ReportTable differencesTable(const std::string& title, std::span<const Difference> differences);

/// One sentence that weighs the money that `b` saves against the GPU time that it loses.
std::string describeTradeoff(const Snapshot& a, const Snapshot& b);
/// Describes where each design's expert traffic goes, and what waiting for it costs. Empty unless both have such
/// traffic.
std::string describeExpertTraffic(const Snapshot& a, const Snapshot& b);
/// "139 ms · non-blocking, 2 planes": what tells two designs side by side apart.
std::string describeTraits(const Snapshot& snapshot);

} // namespace fabricscape
