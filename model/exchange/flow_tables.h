#pragma once

#include "model/exchange/column_table.h"
#include "model/exchange/csv_writer.h"
#include "model/traffic/listed_flows.h"

namespace fabricscape {

/// Reads CSV or a workbook with the columns `source`, `destination` and `bytes`.
ColumnTable readFlowTable(std::string_view csv);
/// The flows in such a table, whose sources and destinations are the numbers of the fabric's GPUs.
std::vector<Flow> readFlows(const ColumnTable& table, const Fabric& fabric);
/// A flow on several planes or queue pairs lists the links of its first part.
void writeFinishTimes(const Fabric& fabric, std::span<const Flow> flows, const FlowsOutcome& outcome, const Sink& sink);

} // namespace fabricscape
