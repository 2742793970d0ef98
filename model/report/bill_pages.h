#pragma once

#include "model/analysis/snapshot.h"
#include "model/report/report_tables.h"

namespace fabricscape {

enum class BillPage : std::uint8_t {
    Parts,
    Order,
    Phases,
    Cost,
    Power,
    Buildings,
    Optics,
    Networks,
    ScaleUp,
    Breakdown,
    Traffic,
    Failures,
    Published
};

constexpr auto enumNames(BillPage)
{
    return namesInOrder("Parts", "Order", "Phases", "Cost", "Power", "Buildings", "Optics", "Networks", "Scale-up",
                        "Breakdown", "Traffic", "Failures", "Published");
}

/// The snapshot needs a workload and its uptime. Without `metrics`, hop counts and bisection are left out.
ReportTable tableOf(BillPage page, const Snapshot& snapshot, const GraphMetrics* metrics);
/// The page of that name, if there is one.
std::optional<BillPage> findBillPage(std::string_view name);

} // namespace fabricscape
