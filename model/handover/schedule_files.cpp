#include "model/handover/schedule_files.h"

#include "model/base/error.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/exchange/sheet_writer.h"
#include "model/report/bill_words.h"

#include <fmt/ranges.h>

namespace fabricscape {
namespace {

std::vector<SheetColumn> scheduleColumns()
{
    std::vector<SheetColumn> columns{{"label", 14}, {"link", 12}, {"piece", 30}};
    for (const std::string end : {"a_", "b_"})
        columns.insert(columns.end(), {{end + "building", 14},
                                       {end + "row", 7},
                                       {end + "rack", 14},
                                       {end + "u", 5},
                                       {end + "device", 18},
                                       {end + "port", 9},
                                       {end + "faceplate", 16},
                                       {end + "module", 20}});
    columns.insert(columns.end(), {{"network", 11},
                                   {"plane", 6},
                                   {"gbps", 6, "0"},
                                   {"medium", 16},
                                   {"length_m", 9, "General"},
                                   {"order_item", 24},
                                   {"order_number", 18},
                                   {"tray_route", 50},
                                   {"phase", 6, "0"}});
    return columns;
}

/// Calls `take` with the row's cells, in the order of the columns.
template <class Take>
void withCellsOf(const ScheduleRow& row, const Take& take)
{
    const auto& [a, b] = row.ends;
    take(row.label, row.link, row.piece, a.building, a.row, a.rack, a.u, a.device, a.port, a.faceplate, a.module,
         b.building, b.row, b.rack, b.u, b.device, b.port, b.faceplate, b.module, std::string(nameOf(row.network)),
         row.plane, 1.0 * row.gbps, std::string(nameOf(row.medium)), row.lengthM, row.item, row.partNumber, row.route,
         1.0 * row.buildPhase);
}

CsvWriter openScheduleCsv(const CableSchedule& schedule, Sink sink)
{
    return {std::move(sink), fmt::to_string(fmt::join(mapped(scheduleColumns(), &SheetColumn::title), ",")),
            describeErrors(schedule.cluster())};
}

void addScheduleRow(CsvWriter& csv, const ScheduleRow& row)
{
    withCellsOf(row, [&](const auto&... cells) { csv.row(cells...); });
}

/// Makes names that both file systems and Excel's sheets take, and that differ in more than letter case.
class PartNamer {
public:
    std::string nameFor(const std::string& part)
    {
        // A sheet's name has at most 31 characters. The rest is for a count.
        constexpr std::size_t mostBytes = 25;
        const std::size_t row = std::min(part.size(), part.rfind(" row "));
        const std::string ending(firstBytes(std::string_view(part).substr(row), 10));
        std::string wish = std::string(firstBytes(part.substr(0, row), mostBytes - ending.size())) + ending;
        std::ranges::replace_if(
            wish,
            [](unsigned char c) {
                return c < ' ' ||
                       std::string_view(R"(\/:*?"<>|[]'.)").find(static_cast<char>(c)) != std::string_view::npos;
            },
            '-');
        wish = trimmed(wish).empty() ? "Cables" : std::string(trimmed(wish));
        std::string name = wish;
        for (int count = 2; !m_taken.insert(lowercase(name)).second; ++count)
            name = fmt::format("{} ({})", wish, count);
        return name;
    }

private:
    std::set<std::string> m_taken{"history"}; ///< Excel keeps that name for itself.
};

/// Calls `start(name)` before each sheet's rows, and `add(row)` for each of them. A link's rows stay in one sheet.
template <class Start, class Add>
void forEachScheduleSheet(const CableSchedule& schedule, const Start& start, const Add& add)
{
    constexpr std::size_t roomForOneLink = 1000;
    PartNamer namer;
    for (std::size_t part = 0; part < schedule.partCount(); ++part) {
        start(namer.nameFor(schedule.partName(part)));
        std::size_t rows = 0;
        std::string link;
        schedule.forEachRow(part, [&](const ScheduleRow& row) {
            if (++rows >= mostSheetRows - roomForOneLink) {
                if (!link.empty() && link != row.link) {
                    start(namer.nameFor(schedule.partName(part)));
                    rows = 1;
                }
                link = rows > 1 ? row.link : "";
            }
            add(row);
        });
    }
}

} // namespace

void writeScheduleCsv(const CableSchedule& schedule, const Sink& sink)
{
    CsvWriter csv = openScheduleCsv(schedule, sink);
    for (std::size_t part = 0; part < schedule.partCount(); ++part)
        schedule.forEachRow(part, [&](const ScheduleRow& row) { addScheduleRow(csv, row); });
    csv.finish();
}

void writeScheduleCsvs(const CableSchedule& schedule, const OpenScheduleFile& open)
{
    std::optional<CsvWriter> csv;
    const auto start = [&](const std::string& name) {
        if (csv)
            csv->finish();
        csv = openScheduleCsv(schedule, open(name));
    };
    forEachScheduleSheet(schedule, start, [&](const ScheduleRow& row) { addScheduleRow(csv.value(), row); });
    csv.value().finish();
}

void writeScheduleWorkbook(const CableSchedule& schedule, const std::string& path)
{
    constexpr std::size_t mostSheets = 500; // Each holds a temporary file open.
    if (schedule.partCount() > mostSheets)
        refuse("{} are over the limit of {} in a workbook; split it by building, or write CSV",
               counted(schedule.partCount(), "sheet"), mostSheets);
    WorkbookWriter book(path);
    std::optional<SheetWriter> sheet;
    forEachScheduleSheet(
        schedule, [&](const std::string& name) { sheet.emplace(book, name, scheduleColumns()); },
        [&](const ScheduleRow& row) {
            withCellsOf(row, [&](const auto&... cells) { sheet.value().add({cells...}); });
        });
    if (const std::vector<std::string> errors = describeErrors(schedule.cluster()); !errors.empty()) {
        SheetWriter problems(book, "Errors in the design itself", {{"Errors", 120}});
        for (const std::string& error : errors)
            problems.add({error});
    }
    book.close();
}

} // namespace fabricscape
