#pragma once

#include "model/reliability/uptime.h"
#include "widgets/controls/charts/charts.h"

namespace fabricscape {

/// The network's cost or power by kind of part, largest first.
std::vector<Bar> networkBars(const Bill& bill, double Totals::*amount, std::string (*format)(double));
/// Interruptions per day for each cause, largest first.
std::vector<Bar> interruptionBars(const Uptime& uptime);
/// Fills the chart with the number of links by purchased cable length, stacked by medium.
void showLengths(StackedChart& chart, const Bill& bill);

/// Records all the charts above for a report, in the current theme. It makes widgets, so call it on the GUI thread.
std::vector<ChartPicture> picturesOfDesignCharts(const Bill& bill, const Uptime& uptime);

} // namespace fabricscape
