#include "model/report/reliability_tables.h"

#include "model/base/quantity.h"
#include "model/report/reliability_words.h"

namespace fabricscape {

ReportTable climateTable(const Cluster& cluster, const Climate& climate)
{
    const Reliability& rates = cluster.design().reliability;
    ReportTable table{
        "Reliability",
        "lrl",
        {{"Figure", "Value", "Working"},
         {"Between interruptions", formatDuration(climate.betweenInterruptionsS),
          "1 ÷ the sum of the rates of all that stops the job"},
         {"To the first link failure", formatDuration(climate.toFirstLinkFailureS),
          fmt::format(
              "{} years an optical link; copper fails {} times as often, and a co-packaged end {} times (estimates)",
              formatShort(rates.linkYears), rates.copperShare, rates.coPackagedShare)},
         {"To the first at a server", formatDuration(climate.toFirstServerLinkFailureS),
          "The same, for the servers' links alone"},
         {"Modules to replace a week", formatShort(climate.modulesPerWeek), "One for each failure at a pluggable end"},
         {"Best checkpoint interval", formatDuration(climate.checkpointIntervalS),
          fmt::format("Daly's formula, for a save of {} (an assumption)", formatDuration(rates.checkpointS))},
         {"Goodput with checkpoints", climate.goodput ? formatPercent(*climate.goodput) : "not wired",
          fmt::format("What saves, work done again and restarts of {} leave", formatDuration(rates.restartS))},
         {"Goodput rebuilding from a peer", climate.peerGoodput ? formatPercent(*climate.peerGoodput) : "not wired",
          fmt::format("No saves; an interruption loses a step of {} and a restart of {}", formatDuration(rates.stepS),
                      formatDuration(climate.peerRestartS))}},
        "Estimates, for one job on all the GPUs, with spare servers at hand. The default rates are fitted to Llama 3's "
        "419 interruptions in 54 days. "
        "They leave out planned stops, flaps, power cuts, and the speed lost to failures that the network absorbs."};
    if (climate.lostUsd)
        table.rows.push_back(
            {fmt::format("GPU time lost in {} days", formatShort(rates.days)), formatMoney(*climate.lostUsd),
             fmt::format("At {} a GPU hour; {} when rebuilding from a peer",
                         formatExactMoney(*cluster.bill.usdPerGpuHour), formatMoney(*climate.peerLostUsd))});
    return table;
}

ReportTable causesTable(const Cluster& cluster, const Climate& climate)
{
    ReportTable table{"By cause",
                      "lrrrr",
                      {{"Cause", "Parts", "Failures a day", "Interruptions a day", "One every"}},
                      fmt::format("A link or switch interrupts only if it is a single point of failure, as is a module "
                                  "that holds all of a GPU's planes. Failover through a neighbor is {}.",
                                  cluster.design().reliability.failover ? "on" : "off")};
    for (const Cause cause : allOf<Cause>()) {
        const Climate::Rate& rate = climate.byCause[indexOf(cause)];
        table.rows.push_back({std::string(titleOf(cause)), formatCount(rate.parts), formatShort(rate.failuresPerDay),
                              formatShort(rate.interruptionsPerDay),
                              formatDuration(meanWaitS(rate.interruptionsPerDay))});
    }
    return table;
}

ReportTable risksTable(std::span<const Risk> risks)
{
    ReportTable table{"Risks", "llrrlr", {{"What fails", "Such as", "Alike", "Links", "Result", "GPU time a day"}}};
    for (const Risk& risk : risks)
        table.rows.push_back({describeSort(risk.sort), risk.name, formatCount(risk.alike), formatCount(risk.links),
                              describeOutcome(risk),
                              risk.usdPerDay.value_or(0) > 0 ? formatMoney(*risk.usdPerDay) : "–"});
    return table;
}

} // namespace fabricscape
