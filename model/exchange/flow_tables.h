#pragma once

#include "model/exchange/csv_writer.h"
#include "model/traffic/listed_flows.h"

namespace fabricscape {

/// Flows as a file lists them, before they are checked against a design.
struct FlowTable {
    std::vector<Flow> flows;
    std::vector<std::size_t> rows; ///< The row of each flow, as a spreadsheet numbers it.
};

/// Reads CSV or a workbook with the columns `source`, `destination` (GPU numbers) and `bytes`.
FlowTable readFlowTable(std::string_view csv);
/// The table's flows. Refuses one with a GPU that the fabric does not have.
std::vector<Flow> flowsOn(const Fabric& fabric, FlowTable table);
/// A flow on several planes or queue pairs lists the links of its first part.
void writeFinishTimes(const Fabric& fabric, std::span<const Flow> flows, const FlowsOutcome& outcome, const Sink& sink);

} // namespace fabricscape
