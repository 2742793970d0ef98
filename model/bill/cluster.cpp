#include "model/bill/cluster.h"

#include "model/base/progress.h"
#include "model/bill/checks.h"

namespace fabricscape {

Cluster buildCluster(std::shared_ptr<const Design> design, const Cluster* previous)
{
    if (previous && !previous->bill.pricesAreHidden && sameDrawing(*design, previous->design())) {
        Cluster cluster = *previous;
        cluster.fabric.design = std::move(design);
        return cluster;
    }
    Cluster cluster{.fabric = compile(std::move(design), previous ? &previous->fabric : nullptr)};
    cluster.cabling = cable(cluster.fabric);
    cluster.bill = makeBill(cluster.fabric, cluster.cabling);
    cluster.problems = findProblems(cluster.fabric, cluster.cabling, cluster.bill);
    return cluster;
}

Cluster buildCluster(Design design)
{
    return buildCluster(std::make_shared<const Design>(std::move(design)));
}

void hidePrices(Cluster& cluster)
{
    const auto withoutFigures = [](std::string& text) { text = text.find('$') == std::string::npos ? text : ""; };
    Design design = cluster.design();
    const auto hideAll = [&](auto& parts) {
        for (Part& part : parts) {
            part.costUsd.reset();
            withoutFigures(part.source);
        }
    };
    hideAll(design.parts.systems);
    hideAll(design.parts.switches);
    hideAll(design.parts.media);
    hideAll(design.parts.cords);
    design.assumptions.usdPerKwh = design.assumptions.usdPerGpuHour = 0;
    withoutFigures(design.description);
    cluster.fabric.design = std::make_shared<const Design>(std::move(design));

    Bill& bill = cluster.bill;
    for (BillLine& line : bill.lines) {
        line.unitCostUsd.reset();
        withoutFigures(line.source);
    }
    const auto zero = [](std::span<Totals> all) {
        std::ranges::for_each(all, [](Totals& totals) { totals.costUsd = 0; });
    };
    zero(bill.byHall);
    zero(bill.byCategory);
    for (NetworkBill& network : bill.networks) {
        zero(network.byTier);
        network.totals.costUsd = 0;
    }
    bill.totals.costUsd = bill.energyUsdPerYear = bill.ownershipUsd = 0;
    bill.usdPerGpuHour.reset();
    bill.pricesAreHidden = true;
}

} // namespace fabricscape
