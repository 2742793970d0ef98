#pragma once

#include "model/traffic/graph_metrics.h"
#include "model/traffic/simulation.h"

/// A design's figures as tables of words, the same in the window and on the command line.
namespace fabricscape {

struct ReportTable {
    std::string title;
    std::string alignment;                      ///< An "l" or an "r" for each column.
    std::vector<std::vector<std::string>> rows; ///< The first is the header.
    std::string note;
};

/// A row for each line of the bill, in its order, and then the total.
ReportTable partsTable(const Cluster& cluster);
ReportTable moneyTable(const Cluster& cluster);
ReportTable powerTable(const Cluster& cluster);
/// Without `metrics`, hop counts and bisection are left out.
ReportTable networksTable(const Cluster& cluster, const GraphMetrics* metrics);
ReportTable glassTable(const Cluster& cluster);
ReportTable scaleUpTable(const Cluster& cluster);
/// By network and tier, and by hall.
ReportTable breakdownTable(const Cluster& cluster);
ReportTable trafficTable(const Fabric& fabric, const CollectiveWorkload& workload, const Traffic& traffic);
/// What the totals rest on, beside the parts.
ReportTable assumptionsTable(const Cluster& cluster);
/// The design's description, and what is published about it beside our figures.
ReportTable publishedTable(const Cluster& cluster);

/// Our figure for something that may have been published.
std::string measureOf(const Cluster& cluster, Measure measure);

} // namespace fabricscape
