#include "model/report/bill_pages.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/phase_words.h"
#include "model/report/reliability_words.h"
#include "model/report/site_words.h"
#include "model/report/verdict.h"

namespace fabricscape {

ReportTable tableOf(BillPage page, const Snapshot& snapshot, const GraphMetrics* metrics)
{
    const Cluster& cluster = *snapshot.cluster;
    switch (page) {
    case BillPage::Parts: return partsTable(cluster);
    case BillPage::Order: return orderTable(cluster, orderOf(cluster, {false, false}), {false, false});
    case BillPage::Phases: return phasesTable(cluster);
    case BillPage::Cost: return moneyTable(cluster);
    case BillPage::Power: return powerTable(cluster);
    case BillPage::Buildings: return buildingsTable(cluster);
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
    case BillPage::Failures: return uptimeTable(cluster, *snapshot.uptime);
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

ReportTable trafficTable(const Fabric& fabric, const CollectiveWorkload& workload, const Traffic& traffic)
{
    ReportTable table{"Traffic",
                      "lrl",
                      {{"Figure", "Value", "Working"}},
                      "A flow-level model: bytes on links, plus latency. It leaves out packets, queues and congestion "
                      "control. Efficiencies are estimates."};
    if (traffic.timeS.value_or(0) == 0) {
        table.rows.push_back(
            {"Time", "–", traffic.timeS ? "Nothing moves" : counted(traffic.cutOff.size(), "GPU") + " cut off"});
        return table;
    }
    const LinkId link = traffic.busiestLink;
    table.rows.insert(
        table.rows.end(),
        {{"Time", formatSeconds(*traffic.timeS),
          workload.ideal
              ? "The busiest link's time"
              : fmt::format("Latency and the busiest link, overlapped, for the fastest protocol of the {} algorithm",
                            nameOf(traffic.algorithm))},
         {"Busiest link", formatSeconds(link.valid() ? traffic.busyS[link] : std::ranges::max(traffic.scaleUpBusyS)),
          link.valid()
              ? fmt::format("{}: {} ÷ what is usable of {}", linkName(fabric, link),
                            formatBytes(std::ranges::max(traffic.bytes[link])), formatSpeed(fabric.links[link].gbps))
              : "Scale-up: a GPU's bytes ÷ its usable bandwidth"},
         {"Latency", formatSeconds(traffic.latencyS),
          "For each step that waits for the one before: NCCL's constant, switches and cables"},
         {"Algorithm bandwidth", formatShort(algorithmBandwidthGbs(workload, traffic)) + " GB/s",
          formatBytes(workload.bytes) + " ÷ time"},
         {"Bus bandwidth", formatShort(busBandwidthGbs(workload, traffic)) + " GB/s",
          fmt::format("Algorithm bandwidth × {}, as in nccl-tests",
                      formatShort(busFactor(workload.collective, traffic.groupSize)))},
         {"Over scale-up", formatBytes(traffic.scaleUpBytes), "Sent by all GPUs together"},
         {"Over scale-out", formatBytes(traffic.scaleOutBytes), "Leaving the servers' adapters"}});
    return table;
}

} // namespace fabricscape
