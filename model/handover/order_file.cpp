#include "model/handover/order_file.h"

#include "model/bill/order.h"
#include "model/report/bill_words.h"

namespace fabricscape {

void writeOrder(const HandOverScope& scope, const Sink& sink)
{
    const Cluster& cluster = scope.finished;
    CsvWriter csv(
        sink, "part,name,length_m,hall,phase,count,unit_cost_usd,cost_usd,part_number,goes_into,category,price_from",
        describeErrors(cluster));
    for (const OrderLine& line : orderOf(cluster)) {
        if (!scope.covers(line.buildPhase))
            continue;
        // Fourteen digits drop the noise of binary fractions, and keep every cent.
        const auto money = [&](double usd) { return line.unitCostUsd ? fmt::format("{:.14g}", usd) : ""; };
        csv.row(line.part, line.name, line.lengthM > 0 ? fmt::to_string(line.lengthM) : "",
                line.hall.valid() ? cluster.design().halls[line.hall.index()].name : "", line.buildPhase, line.count,
                money(line.unitCostUsd.value_or(0)), money(line.costUsd()), line.partNumber, line.fits,
                nameOf(line.category), line.unitCostUsd ? line.priceFrom : "");
    }
    csv.finish();
}

} // namespace fabricscape
