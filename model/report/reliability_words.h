#pragma once

#include "model/reliability/risks.h"
#include "model/reliability/uptime.h"
#include "model/report/report_tables.h"

namespace fabricscape {

/// "stops it: 8 GPUs cut off", "6.7% slower", "absorbed".
std::string describeOutcome(const Risk& risk);
/// One or two plain sentences on the single points of failure and the worst cut.
std::string describeRisks(const Risks& risks);
/// "94% → 188%", or "94%, +0.2%" for a rise that rounding would hide.
std::string describeRise(const HotSpot& spot);
/// "R12-leaf3", "16 parts at 25%", "R1-server1:1, flapping".
std::string describeFailure(const Failure& failure);
/// "Leaf switch", "Link, leaf to spine".
std::string describeSort(const RiskSort& sort);
/// One plain sentence.
std::string describeUptime(const Cluster& cluster, const Uptime& uptime);
/// Describes what an interruption costs under that recovery method, without a final period. The cluster must have GPUs.
std::string describeRecovery(const Cluster& cluster, Recovery recovery);

/// The uptime's figures with their working.
ReportTable uptimeTable(const Cluster& cluster, const Uptime& uptime);
ReportTable causesTable(const Cluster& cluster, const Uptime& uptime);
ReportTable risksTable(std::span<const Risk> risks);

} // namespace fabricscape
