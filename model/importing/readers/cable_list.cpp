#include "model/importing/readers/readers.h"

#include "model/base/mapped.h"
#include "model/importing/readers/cable_rows.h"

namespace fabricscape {

namespace {

SheetPreview previewOf(const Sheet& sheet, const CableColumns& columns)
{
    constexpr std::size_t rowsShown = 20;
    SheetPreview preview{mapped(columns.columns, &CableColumn::header), mapped(columns.columns, &CableColumn::role)};
    for (std::size_t row = columns.firstRow; row < sheet.rowCount() && preview.rows.size() < rowsShown; ++row) {
        std::vector<std::string>& cells = preview.rows.emplace_back();
        for (std::size_t column = 0; column < columns.columns.size(); ++column)
            cells.emplace_back(firstBytes(sheet.cell(row, column), limits::nameBytes));
    }
    return preview;
}

std::string titleOfColumn(const CableColumns& columns, std::size_t index)
{
    const std::string& header = columns.columns[index].header;
    return header.empty() ? fmt::format("column {}", index + 1) : inQuotes(header);
}

[[noreturn]] void refuseHeaders(const CableColumns& columns)
{
    if (columns.columns.size() < 2)
        refuse("it is none of the formats that are read: ibnetdiscover, iblinkinfo, ibdiagnet's net dump, DOT, "
               "containerlab, "
               "Slurm, SimAI, or a cable list with the columns from and to");
    std::vector<std::string> titles;
    titles.reserve(columns.columns.size());
    for (std::size_t index = 0; index < columns.columns.size(); ++index)
        titles.push_back(titleOfColumn(columns, index));
    refuse("it seems to be a cable list, but which columns hold the devices at a cable's two ends? It has {}. Give two "
           "of them "
           "the roles from and to, as with --column from=HEADER --column to=HEADER; a column's number does too",
           listedBriefly(titles, 12));
}

void noteColumns(const Sheet& sheet, const CableColumns& columns, Wiring& wiring)
{
    const std::string where = sheet.name.empty() ? "" : " of sheet " + inQuotes(sheet.name);
    std::vector<std::string> used;
    std::vector<std::string> unused;
    for (std::size_t index = 0; index < columns.columns.size(); ++index) {
        if (const CableColumn& column = columns.columns[index]; column.role != ColumnRole::None)
            used.push_back(fmt::format("{} as {}", titleOfColumn(columns, index), nameOf(column.role)));
        else if (!column.header.empty() || columns.firstRow == 0)
            unused.push_back(titleOfColumn(columns, index));
    }
    wiring.guesses.push_back(fmt::format("Columns{}: {}.", where, listed(used, "and")));
    if (!unused.empty())
        wiring.guesses.push_back(fmt::format("Columns{} that are not used: {}.", where, listedBriefly(unused, 50)));
}

bool hasHeader(const CableColumns& columns, std::string_view wanted)
{
    return std::ranges::any_of(columns.columns,
                               [&](const CableColumn& column) { return sameWord(column.header, wanted); });
}

/// A workbook's cover may have the columns From and To too, for dates or revisions.
bool namesDevices(const Sheet& sheet, const CableColumns& columns)
{
    const std::size_t column = columns.find(ColumnRole::From).value();
    for (std::size_t row = columns.firstRow; row < sheet.rowCount(); ++row)
        if (sheet.cell(row, column).find_first_not_of("0123456789-./: ") != std::string_view::npos)
            return true;
    return false;
}

void keepChosenSheet(std::vector<Sheet>& sheets, const ReaderInput& input)
{
    if (sheets.front().name.empty())
        return;
    const std::vector<std::string>& names = input.survey.sheetNames = mapped(sheets, &Sheet::name);
    if (input.choices.sheet.empty())
        return;
    const std::size_t chosen = within("the sheet", [&] {
        return parseChoice(input.choices.sheet, std::vector<std::string_view>(names.begin(), names.end()));
    });
    std::swap(sheets.front(), sheets[chosen]);
    sheets.resize(1);
}

} // namespace

Wiring readCableList(const ReaderInput& input)
{
    const std::size_t mostCables = input.choices.keepsStrayCables ? limits::checkedCables : limits::importedCables;
    std::vector<Sheet> sheets = readSheets(input.content, mostCables, [&](const Sheet& sheet) {
        return findCableColumns(sheet, input.choices).hasBothEnds();
    });
    keepChosenSheet(sheets, input);
    const std::vector<CableColumns> columns =
        mapped(sheets, [&](const Sheet& sheet) { return findCableColumns(sheet, input.choices); });
    auto shown = std::ranges::find_if(columns, &CableColumns::hasBothEnds);
    if (shown == columns.end())
        shown = std::ranges::max_element(columns, {}, [](const CableColumns& each) { return each.columns.size(); });
    input.survey.sheet = previewOf(sheets[shown - columns.begin()], *shown);
    requireChosenColumns(columns, input.choices);
    if (!shown->hasBothEnds())
        refuseHeaders(*shown);
    if (hasHeader(*shown, "bytes") && shown->columns.size() <= 5)
        refuse("this seems to be a list of flows; run it on a design, with `simulate --flows`");

    Wiring wiring{.mostCables = mostCables};
    RowTally tally;
    std::vector<std::string> otherSheets;
    for (std::size_t index = 0; index < sheets.size(); ++index) {
        if (columns[index].hasBothEnds() && (sheets.size() == 1 || namesDevices(sheets[index], columns[index]))) {
            addCableRows(sheets[index], columns[index], wiring, tally);
            noteColumns(sheets[index], columns[index], wiring);
        } else if (sheets[index].rowCount() > 0) {
            otherSheets.push_back(inQuotes(sheets[index].name));
        }
    }
    if (wiring.cables.empty() && tally.gone > 0)
        refuse("by its status, every cable is down or removed; to take them all, give --column status=none");
    // These are the columns of UFM's NDT files, which describe InfiniBand.
    if (hasHeader(*shown, "LinkType") && hasHeader(*shown, "StartPort"))
        wiring.protocol = Protocol::InfiniBand;
    if (!otherSheets.empty())
        wiring.guesses.push_back(
            fmt::format("Sheets without cables, which are not used: {}.", listedBriefly(otherSheets, 12)));
    wiring.note(tally.halves, "row", "without both a from and a to, and left out.");
    wiring.note(tally.notFabric, "row",
                "for power, a console, an aggregation node, a scale-up switch or an outside circuit, and left out.");
    wiring.note(tally.gone, "row", "down or removed by its status, and left out.");
    wiring.note(tally.ranges, "row", "with ranges of ports, and taken as a cable for each port.");
    wiring.note(tally.namesWithinRacks, "name",
                "in use in several racks, so taken as a device in each, named after its rack.");
    wiring.note(tally.dittos, "cell", "with a port but no device, and taken as the device of the row above.");
    wiring.note(tally.megabits, "speed", "too large for Gb/s, and taken in Mb/s or a smaller unit.");
    return wiring;
}

} // namespace fabricscape
