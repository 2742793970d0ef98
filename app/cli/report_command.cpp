#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/cabling/tray_fill.h"
#include "model/report/report_tables.h"

#include "model/report/bill_words.h"
#include "widgets/files/design_files.h"

#include "model/bill/plant_supply.h"
#include "model/report/phase_words.h"
#include "model/report/site_words.h"
#include <fmt/format.h>

namespace fabricscape {
namespace {

Json jsonOf(const Totals& totals)
{
    return {{"cost_usd", totals.costUsd}, {"power_w", totals.powerW}};
}

Json jsonOf(const NetworkBill& network)
{
    Json tiers = Json::array();
    for (const Totals& totals : network.byTier)
        tiers.push_back(jsonOf(totals));

    return {{"switches", network.switches},
            {"switches_by_tier", network.switchesByTier},
            {"links", network.links},
            {"links_by_tier", network.linksByTier},
            {"oversubscription_by_tier", network.oversubscriptionByTier},
            {"is_fully_wired", network.links > 0 && network.isFullyWired},
            {"copper_links", network.copperLinks},
            {"active_optical_links", network.activeOpticalLinks},
            {"transceivers", network.transceivers},
            {"transceivers_at_servers", network.transceiversAtServers},
            {"fiber_strands", network.fiberStrands},
            {"fiber_km", network.fiberKm},
            {"connectors", network.connectors},
            {"trunks", network.trunks},
            {"patch_panels", network.patchPanels},
            {"worst_loss_db", network.worstLossDb},
            {"by_tier", tiers},
            {"cost_usd", network.totals.costUsd},
            {"power_w", network.totals.powerW}};
}

Json jsonOf(const Cluster& cluster, const GraphMetrics& metrics)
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
        if (network == Network::Compute || bill.network(network).exists())
            report["networks"][std::string(nameOf(network))] = jsonOf(bill.network(network));
    const double gpus = std::max<std::int64_t>(1, bill.gpus);
    const ScaleUpBill& up = bill.scaleUp;
    report.update({{"cost_usd_per_gpu", bill.totals.costUsd / gpus},
                   {"power_w_per_gpu", bill.totals.powerW / gpus},
                   {"all_networks", jsonOf(bill.networkTotals())},
                   {"building_cost_usd", bill.buildingCostUsd},
                   {"coolant_units", countPlant(cluster.design(), PlantKind::CoolantUnit)},
                   {"power_feeds", countPlant(cluster.design(), PlantKind::PowerFeed)},
                   {"pue", cluster.design().assumptions.pue},
                   {"energy_usd_per_year", bill.energyUsdPerYear},
                   {"ownership_years", cluster.design().assumptions.years},
                   {"ownership_usd", bill.ownershipUsd},
                   {"bisection_gbps", metrics.bisectionGbps},
                   {"most_hops", metrics.mostHops},
                   {"mean_hops", metrics.meanHops},
                   {"hops_are_sampled", metrics.hopsAreSampled},
                   {"fullest_tray_fill", findFullestTray(cluster.fabric, cluster.cabling).fill},
                   {"halls", Json::array()},
                   {"published", Json::array()}});
    report["scale_up"] = {{"domains", up.domains},
                          {"domain_gpus", up.largestDomainGpus},
                          {"gbs_per_gpu", up.gbsPerGpu},
                          {"scale_out_gbs_per_gpu", up.scaleOutGbsPerGpu},
                          {"copper_gbps", up.copperGbps},
                          {"copper_pairs", up.copperPairs},
                          {"optical_gbps", up.opticalGbps},
                          {"avoided_modules", up.avoidedModules},
                          {"avoided_power_w", up.avoidedPowerW},
                          {"switches", up.chips + bill.network(Network::ScaleUp).switches},
                          {"added_switches", up.addedChips},
                          {"links", up.links},
                          {"copper_cables", up.copperCables},
                          {"optical_cables", up.opticalCables},
                          {"transceivers", bill.network(Network::ScaleUp).transceivers},
                          {"added_cost_usd", bill.network(Network::ScaleUp).totals.costUsd},
                          {"added_power_w", bill.network(Network::ScaleUp).totals.powerW}};
    for (std::size_t hall = 0; hall < cluster.design().halls.size(); ++hall)
        report["halls"].emplace_back(jsonOf(bill.byHall[hall]))["name"] = cluster.design().halls[hall].name;
    for (const PhaseBill& phase : cluster.phases)
        report["phases"].push_back({{"name", phase.name},
                                    {"gpus", phase.gpus},
                                    {"cost_usd", phase.totals.costUsd},
                                    {"power_w", phase.totals.powerW},
                                    {"in_advance_usd", phase.inAdvanceUsd}});
    for (const PublishedFigure& figure : cluster.design().published)
        report["published"].push_back({{"measure", nameOf(figure.measure)},
                                       {"ours", measureOf(cluster, figure.measure)},
                                       {"published", figure.value},
                                       {"grade", nameOf(figure.grade)},
                                       {"source", figure.source}});
    return report;
}

void printTables(const Cluster& cluster, const GraphMetrics& metrics)
{
    constexpr std::size_t summaryRows = 6; // The rest of these two tables repeats the parts.
    ReportTable money = moneyTable(cluster);
    ReportTable power = powerTable(cluster);
    for (ReportTable* table : {&money, &power}) {
        table->rows.resize(summaryRows);
        table->note.clear();
    }
    ReportTable parts = partsTable(cluster);
    for (std::size_t line = 0; line < cluster.bill.lines.size(); ++line)
        parts.rows[line + 1][0] = cluster.bill.lines[line].part;
    printLine(cluster.design().name);
    for (const ReportTable& table :
         {scaleUpTable(cluster), networksTable(cluster, &metrics), glassTable(cluster), money, power,
          buildingsTable(cluster), cluster.whole().phases.size() > 1 ? phasesTable(cluster) : ReportTable(),
          breakdownTable(cluster), parts, publishedTable(cluster)}) {
        if (table.rows.size() > 1)
            printReport(table);
    }
}

class ReportCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        flags.input("--prices", "Your own prices: CSV with the columns part and unit_cost_usd", m_prices);
        flags.value("--years", "N", "The years of ownership (default: the design's)",
                    [this](const std::string& typed) { m_years = parseBetween(typed, 0, 100); });
        flags.phase(m_phase);
        flags.json(m_json);
    }

    int run() override
    {
        Design design = loadDesign(m_source);
        design.assumptions.years = m_years.value_or(design.assumptions.years);
        if (!m_prices.isEmpty())
            fmt::print(stderr, "fabricscape: {}\n", loadPriceList(design, m_prices));
        const Snapshot snapshot = analyze(design, false, m_phase.of(design));
        const Cluster& cluster = *snapshot.cluster;
        const GraphMetrics metrics = measureGraph(cluster);
        if (!cluster.problems.empty())
            fmt::print(stderr, "fabricscape: warning: the design has {}; see `fabricscape check`\n",
                       counted(cluster.problems.size(), "problem"));
        m_json ? printJson(jsonOf(cluster, metrics)) : printTables(cluster, metrics);
        return exitAnswer;
    }

private:
    QString m_source;
    PhaseFlag m_phase;
    QString m_prices;
    std::optional<double> m_years;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeReportCommand()
{
    return std::make_unique<ReportCommand>();
}

} // namespace fabricscape
