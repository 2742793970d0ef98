#pragma once

#include "model/bill/order.h"
#include "model/report/report_tables.h"

namespace fabricscape {

/// What each build phase of the finished design adds, and a last row with their sum.
ReportTable phasesTable(const Cluster& cluster);
/// "Phase 1 pays $120M in advance, for switches, trunks and panels that later phases fill." Empty if it pays nothing,
/// or if prices are hidden.
std::string describePaidInAdvance(const Cluster& cluster);
/// "25,920 GPUs, then 51,840, then 25,920."
std::string summarizePhases(const Cluster& cluster);

/// A row for each of the lines, in their order, and then the total.
ReportTable orderTable(const Cluster& cluster, std::span<const OrderLine> lines, OrderSplit split);

} // namespace fabricscape
