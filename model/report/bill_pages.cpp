#include "model/report/bill_pages.h"

#include "model/report/reliability_tables.h"
#include "model/report/training_words.h"

namespace fabricscape {

ReportTable tableOf(BillPage page, const Snapshot& snapshot, const GraphMetrics* metrics)
{
    const Cluster& cluster = *snapshot.cluster;
    switch (page) {
    case BillPage::Parts: return partsTable(cluster);
    case BillPage::Cost: return moneyTable(cluster);
    case BillPage::Power: return powerTable(cluster);
    case BillPage::Optics: return glassTable(cluster);
    case BillPage::Networks: return networksTable(cluster, metrics);
    case BillPage::ScaleUp: return scaleUpTable(cluster);
    case BillPage::Breakdown: return breakdownTable(cluster);
    case BillPage::Traffic:
        if (const Step* step = snapshot.run->step()) {
            ReportTable table{"Training step",
                              "ll",
                              {{"Figure", "Value"}},
                              "A step is compute + bubble + the communication that computing does not hide. It leaves "
                              "out failures and checkpoints."};
            for (const auto& [name, value] : factsOf(cluster, *snapshot.run->job, *step))
                table.rows.push_back({name, value});
            return table;
        }
        return trafficTable(cluster.fabric, std::get<CollectiveWorkload>(snapshot.workload()),
                            *snapshot.impact->traffic);
    case BillPage::Failures: return climateTable(cluster, *snapshot.climate);
    case BillPage::Published: break;
    }
    return publishedTable(cluster);
}

std::optional<BillPage> findBillPage(std::string_view name)
{
    for (const BillPage page : allOf<BillPage>())
        if (sameWord(name, nameOf(page)))
            return page;
    return std::nullopt;
}

} // namespace fabricscape
