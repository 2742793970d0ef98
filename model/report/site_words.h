#pragma once

#include "model/report/report_tables.h"
#include "model/site/planner.h"

namespace fabricscape {

/// "Power ends first: the halls draw 296 MW of 300 MW." For a site with room to spare, it says how much more would fit.
std::string describeFilling(const FilledSite& filled, const Cluster& cluster);
/// Three lines on a design that was just planned: its size, its network and its totals.
std::string summarizeDesign(const Cluster& cluster, bool hidesPrices = false);
/// "160 coolant units and 118 power feeds".
std::string describePlant(const Design& design);
/// "2 halls (180 × 60 m, 90 × 60 m) and 114 keep-outs".
std::string describeHalls(const Design& site);
/// Each hall's load, the plant, and what the buildings cost.
ReportTable buildingsTable(const Cluster& cluster);

} // namespace fabricscape
