#pragma once

#include "model/exchange/report_tables.h"
#include "widgets/scene/results.h"

namespace fabricscape {

enum class BillPage : std::uint8_t {
    Parts,
    Cost,
    Power,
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
    return namesInOrder("Parts", "Cost", "Power", "Optics", "Networks", "Scale-up", "Breakdown", "Traffic", "Failures",
                        "Published");
}

ReportTable tableOf(BillPage page, const Results& results, const GraphMetrics* metrics);
/// The page of that name, if there is one.
std::optional<BillPage> findBillPage(std::string_view name);

} // namespace fabricscape
