#include "model/exchange/tool_formats.h"

#include "model/base/progress.h"
#include "model/exchange/sheet_writer.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"
#include "model/report/option_words.h"
#include "model/report/report_tables.h"

namespace fabricscape {

namespace {

constexpr auto wholeNumbers = "#,##0";

/// Rows 2 to 4 of the Assumptions sheet hold the PUE, the years and the price of electricity.
void addSummarySheet(WorkbookWriter& book, const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    const std::size_t totalRow = bill.lines.size() + 2;
    SheetWriter sheet(book, "Summary", {{"Figure", 36, ""}, {"Value", 22, wholeNumbers}});
    sheet.add({"Design", cluster.design().name});
    for (const auto& [name, count] : {std::pair("GPUs", bill.gpus),
                                      {"Servers", bill.servers},
                                      {"Racks", bill.racks},
                                      {"Switches", bill.sum(&NetworkBill::switches)},
                                      {"Links", bill.sum(&NetworkBill::links)},
                                      {"Transceivers, without spares", bill.sum(&NetworkBill::transceivers)}})
        sheet.add({name, 1.0 * count});
    const std::size_t power = sheet.nextRow();
    sheet.add({"IT power, W", Formula{fmt::format("=Bill!H{}", totalRow), bill.totals.powerW}});
    sheet.add({"Facility power, W", Formula{fmt::format("=B{}*Assumptions!B2", power), bill.facilityPowerW}});
    sheet.add({"Energy a year, kWh", Formula{fmt::format("=B{}*8760/1000", power + 1), bill.energyKwhPerYear}});
    if (!bill.pricesAreHidden) {
        sheet.add({"Purchase, USD (an estimate)", Formula{fmt::format("=Bill!F{}", totalRow), bill.totals.costUsd}});
        sheet.add(
            {"Energy a year, USD", Formula{fmt::format("=B{}*Assumptions!B4", power + 2), bill.energyUsdPerYear}});
        sheet.add({"Purchase and energy, USD",
                   Formula{fmt::format("=B{}+B{}*Assumptions!B3", power + 3, power + 4), bill.ownershipUsd}});
    }
    sheet.add({});
    sheet.add({scopeOfTotals(bill)});
    sheet.add({});
    for (const std::string& line : describeErrors(cluster))
        sheet.add({line});
}

void addBillSheet(WorkbookWriter& book, const Bill& bill)
{
    SheetWriter sheet(book, "Bill",
                      {{"Part", 24, ""},
                       {"Name", 44, ""},
                       {"Category", 11, ""},
                       {"Count", 12, wholeNumbers},
                       {"Each, USD", 14, "#,##0.00"},
                       {"Cost, USD", 17, wholeNumbers},
                       {"Each, W", 10, "#,##0.0"},
                       {"Power, W", 14, wholeNumbers},
                       {"Price grade", 13, ""},
                       {"Power grade", 13, ""},
                       {"Source", 60, ""}});
    for (const BillLine& line : bill.lines) {
        const std::size_t row = sheet.nextRow();
        sheet.add({line.part, line.name, std::string(nameOf(line.category)), line.count,
                   line.unitCostUsd ? Cell(*line.unitCostUsd) : Cell(),
                   Formula{fmt::format("=D{0}*E{0}", row), line.totals().costUsd}, line.unitPowerW,
                   Formula{fmt::format("=D{0}*G{0}", row), line.totals().powerW},
                   std::string(line.unitCostUsd       ? meaningOf(line.costGrade)
                               : bill.pricesAreHidden ? "hidden"
                                                      : "not public"),
                   std::string(meaningOf(line.powerGrade)), line.source});
    }
    const auto sum = [last = sheet.nextRow() - 1](char column, double value) {
        return Formula{fmt::format("=SUM({0}1:{0}{1})", column, last), value};
    };
    sheet.add({"Total", "", "", "", "", sum('F', bill.totals.costUsd), "", sum('H', bill.totals.powerW)});
}

void addCablesSheet(WorkbookWriter& book, const Bill& bill)
{
    SheetWriter sheet(
        book, "Cables by length",
        {{"Medium", 20, ""}, {"Length, m", 11, "General"}, {"Links", 12, wholeNumbers}, {"Meters", 14, wholeNumbers}});
    for (const MediumKind kind : allOf<MediumKind>())
        for (const auto& [lengthM, links] : bill.linksByLengthM)
            if (const double count = links[indexOf(kind)]; count > 0)
                sheet.add({std::string(titleOf(kind)), lengthM, count,
                           Formula{fmt::format("=B{0}*C{0}", sheet.nextRow()), lengthM * count}});
}

void addRacksSheet(WorkbookWriter& book, const Cluster& cluster)
{
    const Fabric& fabric = cluster.fabric;
    SheetWriter sheet(book, "Racks",
                      {{"Rack", 10, ""},
                       {"Type", 34, ""},
                       {"Place", 28, ""},
                       {"X, m", 9, "0.0"},
                       {"Y, m", 9, "0.0"},
                       {"Devices", 9, wholeNumbers},
                       {"Power, W", 12, wholeNumbers},
                       {"Limit, W", 12, wholeNumbers}});
    for (const RackId rack : fabric.racks.ids()) {
        reportProgress(rack.index(), fabric.racks.size());
        sheet.add({rackName(fabric, rack), fabric.typeOf(rack).name, placeOf(fabric, rack),
                   fabric.racks[rack].bounds.xM, fabric.racks[rack].bounds.yM, 1.0 * fabric.devicesIn(rack).size(),
                   cluster.bill.rackPowerW[rack], fabric.typeOf(rack).powerLimitW});
    }
}

void addAssumptionsSheet(WorkbookWriter& book, const Cluster& cluster)
{
    const Assumptions& assumed = cluster.design().assumptions;
    SheetWriter sheet(book, "Assumptions", {{"Assumption", 44, ""}, {"Value", 40, "General"}});
    sheet.add({"PUE (facility over IT power)", assumed.pue});
    sheet.add({"Years of ownership", assumed.years});
    sheet.add({"Electricity, USD per kWh", cluster.bill.pricesAreHidden ? Cell("hidden") : Cell(assumed.usdPerKwh)});
    sheet.add({});
    sheet.add({"These are in the counts already:"});
    const ReportTable others = assumptionsTable(cluster);
    for (const std::vector<std::string>& row : std::span(others.rows).subspan(3, 5))
        sheet.add({row[0], row[1]});
}

void addOptionsSheet(WorkbookWriter& book, std::span<const OptionRow> rows, double within, const Catalog& parts)
{
    const std::string run = titleOf(OptionFigure::RunCost, rows) + ", USD";
    SheetWriter sheet(book, "Options",
                      {{"", 5, ""},
                       {"Option", 52, ""},
                       {"GPUs", 11, wholeNumbers},
                       {"Transceivers", 13, wholeNumbers},
                       {"Network cost, USD", 18, wholeNumbers},
                       {"Network power, W", 18, wholeNumbers},
                       {"Time, s", 12, "0.000000"},
                       {"Goodput", 10, "0.00%"},
                       {run.c_str(), 24, wholeNumbers},
                       {"On the frontier", 15, ""},
                       {"Why", 60, ""},
                       {"Settings", 60, ""}});
    const Ranking ranking = rankOptions(rows, within);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::vector<Cell> cells{letterOfRow(row), rows[row].option.name};
        for (const OptionFigure figure : tabledFigures) {
            const std::optional<double> value =
                rows[row].isPossible() ? rows[row].figures->valueOf(figure) : std::nullopt;
            cells.push_back(value ? Cell(*value) : Cell());
        }
        std::string settings;
        for (const auto& [name, value] : rows[row].option.settings)
            settings += fmt::format("{}{}={}", settings.empty() ? "" : " ", name, value);
        cells.insert(cells.end(), {std::string(ranking.isOnFrontier[row] ? "yes" : "no"),
                                   remarkOnRow(rows, ranking, row), settings});
        sheet.add(cells);
    }
    sheet.add({});
    sheet.add({"", describeBest(rows, ranking)});
    for (const std::string& caution : cautionsOnOptions(rows, ranking, parts))
        sheet.add({"", caution});
}

} // namespace

void writeWorkbook(const Cluster& cluster, const std::string& path, std::span<const OptionRow> options, double within)
{
    WorkbookWriter book(path);
    addSummarySheet(book, cluster);
    addBillSheet(book, cluster.bill);
    addCablesSheet(book, cluster.bill);
    addRacksSheet(book, cluster);
    addAssumptionsSheet(book, cluster);
    if (!options.empty())
        addOptionsSheet(book, options, within, cluster.design().parts);
    book.close();
}

} // namespace fabricscape
