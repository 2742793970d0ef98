#include "model/report/report_tables.h"

#include "model/base/quantity.h"
#include "model/cabling/tray_fill.h"
#include "model/report/bill_words.h"

#include <fmt/ranges.h>
#include <utility>

namespace fabricscape {
namespace {

/// Drops `count` columns of money from `first` on, if prices are hidden.
ReportTable forAudience(ReportTable table, const Bill& bill, std::ptrdiff_t first, std::ptrdiff_t count)
{
    if (bill.pricesAreHidden) {
        table.alignment.erase(first, count);
        for (std::vector<std::string>& row : table.rows)
            row.erase(row.begin() + first, row.begin() + first + count);
    }
    return table;
}

/// A row for each line that adds to `amount`, as count × each, with the grade and source of the figure.
void addWorking(ReportTable& table, const Bill& bill, bool forCost)
{
    for (const BillLine& line : bill.lines) {
        if (forCost ? line.unitCostUsd == 0.0 : line.unitPowerW == 0)
            continue;
        if (forCost && !line.unitCostUsd) {
            table.rows.push_back({line.name, "left out", formatCount(line.count) + " × no public price"});
            continue;
        }
        const std::string each = forCost ? formatExactMoney(*line.unitCostUsd) : formatPower(line.unitPowerW);
        const Grade grade = forCost ? line.costGrade : line.powerGrade;
        const std::string source = grade == Grade::Estimate || grade == Grade::UsersOwn ? "" : ": " + line.source;
        table.rows.push_back({line.name,
                              forCost ? formatMoney(line.totals().costUsd) : formatPower(line.totals().powerW),
                              fmt::format("{} × {}; {}{}", formatCount(line.count), each, meaningOf(grade), source)});
    }
}

} // namespace

ReportTable partsTable(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    ReportTable table{"Parts",
                      "lrrrlrl",
                      {{"Part", "Count", "Each", "Cost", "Price grade", "Power", "Power grade"}},
                      scopeOfTotals(bill)};
    for (const BillLine& line : bill.lines)
        table.rows.push_back({line.name, formatCount(line.count),
                              line.unitCostUsd > 0.0 ? formatExactMoney(*line.unitCostUsd)
                              : line.unitCostUsd     ? "included"
                                                     : "no price",
                              line.unitCostUsd > 0.0 ? formatMoney(line.totals().costUsd) : "–",
                              std::string(line.unitCostUsd ? meaningOf(line.costGrade) : "not public"),
                              line.unitPowerW > 0 ? formatPower(line.totals().powerW) : "–",
                              std::string(line.unitPowerW > 0 ? meaningOf(line.powerGrade) : "")});
    table.rows.push_back({"Total", "", "", formatMoney(bill.totals.costUsd), "", formatPower(bill.totals.powerW), ""});
    return forAudience(table, bill, 2, 3);
}

ReportTable moneyTable(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    const Assumptions& assumed = cluster.design().assumptions;
    if (bill.pricesAreHidden)
        return {"Cost", "l", {{"Figure"}}, "Prices are hidden."};
    ReportTable table{
        "Cost",
        "lrl",
        {{"Figure", "Value", "Working"},
         {"Purchase", formatMoney(bill.totals.costUsd), "The sum of the parts below"},
         {"A GPU", formatMoney(bill.totals.costUsd / std::max<std::int64_t>(1, bill.gpus)),
          "Purchase ÷ " + counted(bill.gpus, "GPU")},
         {"The networks' share", formatShare(bill.networkTotals().costUsd, bill.totals.costUsd),
          formatMoney(bill.networkTotals().costUsd) + " of switches, optics, cables and spares ÷ purchase"},
         {"Energy a year", formatMoney(bill.energyUsdPerYear),
          fmt::format("{} × ${} per kWh (an assumption)", formatEnergy(bill.energyKwhPerYear), assumed.usdPerKwh)},
         {"Owning it for " + counted(assumed.years, "year"), formatMoney(bill.ownershipUsd),
          fmt::format("Purchase + {} × energy a year; not discounted", assumed.years)}},
        "Prices vary two- to threefold by channel. " + scopeOfTotals(bill)};
    addWorking(table, bill, true);
    return table;
}

ReportTable powerTable(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    ReportTable table{"Power",
                      "lrl",
                      {{"Figure", "Value", "Working"},
                       {"IT power", formatPower(bill.totals.powerW),
                        "The sum of the parts below, at full load; optics are counted once"},
                       {"A GPU", formatPower(bill.totals.powerW / std::max<std::int64_t>(1, bill.gpus)),
                        "IT power ÷ " + counted(bill.gpus, "GPU")},
                       {"The networks' share", formatShare(bill.networkTotals().powerW, bill.totals.powerW),
                        formatPower(bill.networkTotals().powerW) + " of switches, optics and cables ÷ IT power"},
                       {"Facility power", formatPower(bill.facilityPowerW),
                        fmt::format("IT power × a PUE of {} (an assumption)", cluster.design().assumptions.pue)},
                       {"Energy a year", formatEnergy(bill.energyKwhPerYear), "Facility power × 8,760 hours"}},
                      scopeOfTotals(bill)};
    addWorking(table, bill, false);
    return table;
}

ReportTable networksTable(const Cluster& cluster, const GraphMetrics* metrics)
{
    ReportTable table{"Networks",
                      "lll",
                      {{"Network", "Figure", "Value"}},
                      "Every count is read off the drawn links. Bisection is the maximum flow from the first half of "
                      "the GPUs to the second."};
    for (const Network network : allOf<Network>()) {
        if (!cluster.bill.network(network).exists())
            continue;
        std::string title = capitalized(nameOf(network));
        for (const auto& [name, value] : factsOf(cluster.bill.network(network)))
            table.rows.push_back({std::exchange(title, ""), name, value});
        if (network == Network::Compute && protocolOf(cluster.design()) != FabricProtocol::Auto)
            table.rows.push_back({"", "Protocol", describeProtocol(cluster.fabric)});
    }
    if (metrics && metrics->mostHops > 0) {
        table.rows.push_back(
            {"GPU to GPU", "Hops",
             fmt::format("{} links at most, {} on average{}", metrics->mostHops, formatShort(metrics->meanHops),
                         metrics->hopsAreSampled ? ", from a sample of GPUs" : "")});
        table.rows.push_back(
            {"", "Bisection",
             fmt::format("{}b/s one way, {} of what half the GPUs can send", formatSpeed(metrics->bisectionGbps),
                         formatShare(metrics->bisectionGbps, metrics->fullBisectionGbps))});
    }
    return table;
}

ReportTable glassTable(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    double worstLossDb = 0;
    for (const NetworkBill& network : bill.networks)
        worstLossDb = std::max(worstLossDb, network.worstLossDb);
    const FullestPlace fullest = findFullestTray(cluster.fabric, cluster.cabling);
    ReportTable table{
        "Optics and cables",
        "lrl",
        {{"Figure", "Value", "Working"},
         {"Transceivers", formatCount(bill.sum(&NetworkBill::transceivers)),
          "One for each cage that holds fiber; a twin-port cage serves two links. Without spares"},
         {"Strands", formatCount(bill.sum(&NetworkBill::fiberStrands)), "Each link's share of its module's strands"},
         {"Fiber", formatLength(bill.sum(&NetworkBill::fiberKm) * 1000),
          "Cords, along the trays and rounded up to stocked lengths"},
         {"Trunks", formatCount(bill.sum(&NetworkBill::trunks)),
          "Strands between patch panels ÷ strands a trunk, for each pair of halls and each pathway"},
         {"Patch panels", formatCount(bill.sum(&NetworkBill::patchPanels)),
          "Two on each link between halls, and more where a layer asks"},
         {"Connectors", formatCount(bill.sum(&NetworkBill::connectors)),
          "Mated joints: two a cord, and two more for each panel"},
         {"Worst loss", formatShort(worstLossDb) + " dB",
          "Joints and fiber; a medium is used only within its loss budget"},
         {"Fullest tray", formatPercent(fullest.fill),
          fmt::format("{}Its cables ÷ what it may hold (an estimate)",
                      fullest.segment.valid() ? cluster.cabling.trays.segmentName(fullest.segment) + ". " : "")}},
        "Each connected set of cages takes the cheapest medium that reaches its longest link."};
    LinksByMedium links{};
    for (const auto& entry : bill.linksByLengthM)
        std::ranges::transform(links, entry.second, links.begin(), std::plus());
    for (const MediumKind kind : allOf<MediumKind>())
        if (links[indexOf(kind)] > 0)
            table.rows.push_back({fmt::format("{} links", titleOf(kind)), formatCount(links[indexOf(kind)]),
                                  formatShare(links[indexOf(kind)], bill.sum(&NetworkBill::links)) + " of all links"});
    return table;
}

ReportTable breakdownTable(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    ReportTable table{
        "By network, tier and hall",
        "lrrrr",
        {{"Where", "Cost", "Share", "Power", "Share"}},
        "A tier is its switches and the links that lead up to them. A cable counts in the hall of its lower end. " +
            scopeOfTotals(bill)};
    const auto add = [&](const std::string& name, const Totals& totals) {
        if (totals.costUsd > 0 || totals.powerW > 0)
            table.rows.push_back({name, totals.costUsd > 0 ? formatMoney(totals.costUsd) : "no price",
                                  formatShare(totals.costUsd, bill.totals.costUsd), formatPower(totals.powerW),
                                  formatShare(totals.powerW, bill.totals.powerW)});
    };
    add("Servers", bill.byCategory[indexOf(Category::Servers)]);
    for (const Network network : allOf<Network>()) {
        add(capitalized(nameOf(network)) + " network", bill.network(network).totals);
        for (std::size_t tier = 0; network != Network::ScaleUp && tier < bill.network(network).byTier.size(); ++tier)
            add("    " + capitalized(pluralOf(static_cast<Role>(tier + 1))), bill.network(network).byTier[tier]);
    }
    for (std::size_t hall = 0; hall < bill.byHall.size(); ++hall)
        add(hall < cluster.design().halls.size() ? cluster.design().halls[hall].name : "Outside the halls",
            bill.byHall[hall]);
    return forAudience(table, bill, 1, 2);
}

ReportTable assumptionsTable(const Cluster& cluster)
{
    const Assumptions& assumed = cluster.design().assumptions;
    ReportTable table{"Assumptions",
                      "ll",
                      {{"Assumption", "Value"},
                       {"PUE (facility over IT power)", formatShort(assumed.pue)},
                       {"Years of ownership", formatShort(assumed.years)},
                       {"Spare modules", formatPercent(assumed.spareModules)},
                       {"Spare cables", formatPercent(assumed.spareCables)},
                       {"Rise and slack at each end of a tray run",
                        formatLength(assumed.trayRiseM) + " and " + formatLength(assumed.traySlackM)},
                       {"Slack on a direct run", formatLength(assumed.directSlackM)},
                       {"Stocked lengths, m", fmt::format("{}", fmt::join(assumed.stockedLengthsM, ", "))}},
                      scopeOfTotals(cluster.bill)};
    if (!cluster.bill.pricesAreHidden)
        table.rows.push_back({"Electricity", fmt::format("${} per kWh", assumed.usdPerKwh)});
    return table;
}

std::string measureOf(const Cluster& cluster, Measure measure)
{
    const Bill& bill = cluster.bill;
    const NetworkBill& network =
        bill.network(bill.network(Network::Compute).exists() ? Network::Compute : Network::ScaleUp);
    switch (measure) {
    case Measure::Gpus: return formatCount(bill.gpus);
    case Measure::Halls: return formatCount(cluster.design().halls.size());
    case Measure::Switches: return fmt::format("{} ({})", formatCount(network.switches), describeSwitches(network));
    case Measure::Oversubscription: return describeOversubscription(network);
    case Measure::ModulesAtServers: return formatCount(network.transceiversAtServers);
    case Measure::Strands: return formatCount(network.fiberStrands);
    case Measure::CopperShare: return formatShare(network.copperLinks, network.links);
    case Measure::ItPower: return formatPower(bill.totals.powerW);
    case Measure::FacilityPower: return formatPower(bill.facilityPowerW);
    case Measure::Energy: return formatEnergy(bill.energyKwhPerYear);
    case Measure::DomainGpus: return formatCount(bill.scaleUp.largestDomainGpus);
    case Measure::CopperPairs: return formatCount(bill.scaleUp.copperPairs);
    case Measure::PowerAvoided: break;
    }
    return formatPower(bill.scaleUp.avoidedPowerW);
}

ReportTable publishedTable(const Cluster& cluster)
{
    constexpr auto titles =
        namesInOrder("GPUs", "Halls", "Switches", "Oversubscription", "Modules at the servers", "Strands",
                     "Copper's share of links", "IT power", "Facility power", "Energy a year",
                     "GPUs per scale-up domain", "Scale-up copper pairs", "Power that copper avoids");
    static_assert(titles.size() == enumCount<Measure>);
    ReportTable table{
        "Published figures", "llll", {{"Figure", "Ours", "Published", "Source"}}, cluster.design().description};
    for (const PublishedFigure& figure : cluster.design().published)
        table.rows.push_back({std::string(titles[indexOf(figure.measure)]), measureOf(cluster, figure.measure),
                              figure.value, fmt::format("{} ({})", figure.source, meaningOf(figure.grade))});
    return table;
}

} // namespace fabricscape
