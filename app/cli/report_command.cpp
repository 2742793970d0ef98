#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/bill/cluster.h"
#include "model/bill/summary.h"
#include "widgets/document/files.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

Json jsonOf(const NetworkBill& network)
{
    Json ratios = Json::array();
    for (std::size_t tier = 0; tier + 1 < network.gbpsByTier.size(); ++tier)
        ratios.push_back(network.oversubscription(tier));
    return {{"switches", network.switches},
            {"switches_by_tier", network.switchesByTier},
            {"links", network.links},
            {"links_by_tier", network.linksByTier},
            {"oversubscription_by_tier", ratios},
            {"copper_links", network.copperLinks},
            {"active_optical_links", network.activeOpticalLinks},
            {"transceivers", network.transceivers},
            {"transceivers_at_servers", network.transceiversAtServers},
            {"fiber_strands", network.fiberStrands},
            {"fiber_km", network.fiberKm},
            {"cost_usd", network.totals.costUsd},
            {"power_w", network.totals.powerW}};
}

Json jsonOf(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    Json report{{"name", cluster.design().name},
                {"gpus", bill.gpus},
                {"servers", bill.servers},
                {"racks", bill.racks},
                {"cost_usd", bill.totals.costUsd},
                {"it_power_w", bill.totals.powerW},
                {"facility_power_w", bill.facilityPowerW},
                {"energy_kwh_per_year", bill.energyKwhPerYear},
                {"scope", scopeOfTotals(bill)},
                {"bill", Json::array()}};
    for (const BillLine& line : bill.lines)
        report["bill"].push_back({{"part", line.part},
                                  {"name", line.name},
                                  {"category", nameOf(line.category)},
                                  {"count", jsonNumber(line.count)},
                                  {"unit_cost_usd", orNull(line.unitCostUsd)},
                                  {"cost_usd", line.totals().costUsd},
                                  {"power_w", line.totals().powerW},
                                  {"cost_grade", nameOf(line.costGrade)},
                                  {"power_grade", nameOf(line.powerGrade)},
                                  {"source", line.source}});
    for (const Network network : allOf<Network>())
        if (network == Network::Compute || bill.network(network).switches > 0)
            report["networks"][std::string(nameOf(network))] = jsonOf(bill.network(network));
    return report;
}

void printReport(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    printLine(cluster.design().name);
    printTable({{"GPUs", fmt::format("{} in {} and {}", formatCount(bill.gpus), counted(bill.servers, "server"),
                                     counted(bill.racks, "rack"))},
                {"Cost", formatMoney(bill.totals.costUsd) + ", estimated"},
                {"IT power", formatPower(bill.totals.powerW)},
                {"Facility power", fmt::format("{} at a PUE of {}; {} a year", formatPower(bill.facilityPowerW),
                                               cluster.design().assumptions.pue, formatEnergy(bill.energyKwhPerYear))}},
               "ll");
    for (const Network network : allOf<Network>()) {
        if (bill.network(network).switches == 0)
            continue;
        printLine();
        printLine(capitalized(nameOf(network)) + " network");
        Table facts;
        for (const auto& [name, value] : factsOf(bill.network(network)))
            facts.push_back({name, value});
        printTable(facts, "ll");
    }
    Table lines{{"Part", "Count", "Each", "Cost", "Power"}};
    for (const BillLine& line : bill.lines)
        lines.push_back(
            {line.part, formatCount(line.count),
             line.unitCostUsd ? fmt::format("{} ({})", formatExactMoney(*line.unitCostUsd), nameOf(line.costGrade))
                              : "no public price",
             line.unitCostUsd ? formatMoney(line.totals().costUsd) : "",
             line.unitPowerW > 0 ? fmt::format("{} ({})", formatPower(line.totals().powerW), nameOf(line.powerGrade))
                                 : ""});
    printLine();
    printTable(lines, "lrrrr");
    printLine();
    printLine("Grades: P, published; S, second-hand; E, an estimate; U, your own figure.");
    printLine(scopeOfTotals(bill));
}

class ReportCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        flags.json(m_json);
    }

    int run() override
    {
        const Cluster cluster = buildCluster(loadDesign(m_source));
        if (!cluster.problems.empty())
            fmt::print(stderr, "fabricscape: warning: the design has {}; see `fabricscape check`\n",
                       counted(cluster.problems.size(), "problem"));
        m_json ? printJson(jsonOf(cluster)) : printReport(cluster);
        return exitAnswer;
    }

private:
    QString m_source;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeReportCommand()
{
    return std::make_unique<ReportCommand>();
}

} // namespace fabricscape
