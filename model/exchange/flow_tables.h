#pragma once

#include "model/exchange/csv_writer.h"
#include "model/traffic/listed_flows.h"

namespace fabricscape {

/// Reads CSV or a workbook with the columns `source`, `destination` (GPU numbers) and `bytes`.
std::vector<Flow> readFlows(std::string_view csv, const Fabric& fabric);
/// A flow on several planes or queue pairs lists the links of its first part.
void writeFinishTimes(const Fabric& fabric, std::span<const Flow> flows, const FlowsOutcome& outcome, const Sink& sink);

} // namespace fabricscape
