#include "model/importing/readers/cable_columns.h"

#include "model/base/mapped.h"
#include "model/importing/readers/header_meaning.h"

#include <charconv>
#include <utility>

namespace fabricscape {

namespace {

using Meanings = std::vector<HeaderMeaning>;
using DeviceColumns = std::array<std::size_t, 2>;

/// Finds the two device columns. Headers that say which end they are win. Others, such as "Server" and "Switch", are
/// taken from left to right.
std::optional<DeviceColumns> findDeviceColumns(const Meanings& meanings)
{
    const auto best = [&](auto isWanted) {
        std::optional<std::size_t> found;
        for (std::size_t column = 0; column < meanings.size(); ++column)
            if (meanings[column].role == ColumnRole::From && isWanted(column) &&
                (!found || meanings[column].rank > meanings[*found].rank))
                found = column;
        return found;
    };
    std::array<std::optional<std::size_t>, 2> ends;
    for (const std::size_t side : {0, 1})
        ends[side] = best([&](std::size_t column) { return meanings[column].side == side; });
    for (const std::size_t side : {0, 1})
        if (!ends[side])
            ends[side] = best([&](std::size_t column) { return !meanings[column].side && column != ends[1 - side]; });
    if (!ends[0] || !ends[1])
        return std::nullopt;
    const HeaderMeaning& from = meanings[*ends[0]];
    const HeaderMeaning& to = meanings[*ends[1]];
    // "node1" and "leaf2" are a row of cables, not a header.
    if ((from.isSideANumber || to.isSideANumber) && (from.owner != to.owner || from.isSideANumber != to.isSideANumber))
        return std::nullopt;
    if (!from.side && !to.side && *ends[1] < *ends[0])
        std::swap(ends[0], ends[1]);
    return DeviceColumns{*ends[0], *ends[1]};
}

/// For a column whose header names no end: by the kind of device that it names, by the order of equal headers, or else
/// by the device column to its left.
std::size_t guessSide(const Meanings& meanings, std::size_t column, DeviceColumns devices)
{
    const HeaderMeaning& own = meanings[column];
    const HeaderMeaning& from = meanings[devices[0]];
    const HeaderMeaning& to = meanings[devices[1]];
    if (!own.owner.empty() && (own.owner == from.owner) != (own.owner == to.owner))
        return own.owner == from.owner ? 0 : 1;
    const auto isAlike = [&](const HeaderMeaning& other) {
        return other.role == own.role && !other.side && other.owner == own.owner &&
               other.namesOnlyAnAdapter == own.namesOnlyAnAdapter;
    };
    const std::size_t leftSide = devices[0] < devices[1] ? 0 : 1;
    if (std::ranges::count_if(meanings, isAlike) > 1)
        return std::ranges::none_of(std::span(meanings).first(column), isAlike) ? leftSide : 1 - leftSide;
    if (from.side.has_value() != to.side.has_value())
        return from.side ? 1 : 0;
    return column < devices[1 - leftSide] ? leftSide : 1 - leftSide;
}

/// Whether the next column is a port whose header starts with this one's, as with "NIC" and "NIC port".
bool isBesideItsPort(const std::vector<CableColumn>& columns, const Meanings& meanings, std::size_t column)
{
    return column + 1 < columns.size() && meanings[column + 1].role == ColumnRole::FromPort &&
           !meanings[column + 1].namesOnlyAnAdapter &&
           lowercase(columns[column + 1].header).starts_with(lowercase(columns[column].header));
}

void assignRoles(std::vector<CableColumn>& columns, const Meanings& meanings, std::optional<DeviceColumns> devices)
{
    std::array<std::optional<std::pair<int, std::size_t>>, enumCount<ColumnRole>> ranksAndColumns;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const HeaderMeaning& meaning = meanings[column];
        ColumnRole role = meaning.role;
        int rank = meaning.rank;
        if (devices && std::ranges::count(*devices, column) > 0) {
            role = column == (*devices)[0] ? ColumnRole::From : ColumnRole::To;
            columns[column].owner = meaning.side ? "" : meaning.owner;
        } else if (role == ColumnRole::From) {
            // Beside its device, NetBox's "side_a_name" is the port's name.
            const bool isOnlyAName = meaning.side && lowercase(columns[column].header).ends_with("name") && rank <= 1;
            role = devices && isOnlyAName ? roleAtSide(ColumnRole::FromPort, *meaning.side) : ColumnRole::None;
            rank = -1;
        } else if (isOfOneEnd(role) && (meaning.side || devices)) {
            role = roleAtSide(role, meaning.side ? *meaning.side : guessSide(meanings, column, *devices));
            if (meaning.namesOnlyAnAdapter && isBesideItsPort(columns, meanings, column))
                role = role == ColumnRole::FromPort ? ColumnRole::FromSlot : ColumnRole::ToSlot;
        } else if (role == ColumnRole::Speed && (meaning.side || !meaning.owner.empty())) {
            columns[column].role = role;
        }
        columns[column].unit = meaning.unit;
        if (auto& best = ranksAndColumns[indexOf(role)]; !best || rank > best->first)
            best = {rank, column};
    }
    for (const ColumnRole role : allOf<ColumnRole>())
        if (const auto& best = ranksAndColumns[indexOf(role)])
            columns[best->second].role = role;
}

HeaderMeaning meaningOfRole(const std::string& typed)
{
    for (const ColumnRole role : allOf<ColumnRole>())
        if (sameWord(typed, nameOf(role)))
            return {role};
    HeaderMeaning meaning = meaningOfHeader(typed);
    if (meaning.role == ColumnRole::None || (isOfOneEnd(meaning.role) && !meaning.side))
        within("a column's role", [&] { parseEnum<ColumnRole>(typed); });
    meaning.role = isOfOneEnd(meaning.role) ? roleAtSide(meaning.role, *meaning.side) : meaning.role;
    return meaning;
}

std::optional<std::size_t> columnWithHeader(const std::vector<CableColumn>& columns, std::string_view name)
{
    const auto found = std::ranges::find_if(columns, [&](const CableColumn& column) {
        return sameWord(column.header, name) ||
               (column.header.starts_with('#') && sameWord(column.header.substr(1), name));
    });
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

/// Finds a column by its header, or else by its number from 1 or its letter. "#3" always means the third.
std::optional<std::size_t> columnNamed(const std::vector<CableColumn>& columns, std::string_view name)
{
    if (const auto column = columnWithHeader(columns, name); column && !name.starts_with('#'))
        return column;
    std::string_view digits = trimmed(name).substr(trimmed(name).starts_with('#') ? 1 : 0);
    std::size_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr != digits.data() + digits.size())
        number = digits.size() == 1 ? std::string_view("abcdefghijklmnopqrstuvwxyz").find(lowercase(digits)) + 1 : 0;
    return number >= 1 && number <= columns.size() ? std::optional(number - 1) : columnWithHeader(columns, name);
}

void applyChoices(std::vector<CableColumn>& columns, const std::vector<ColumnChoice>& choices)
{
    for (const ColumnChoice& choice : choices) {
        const HeaderMeaning meaning = meaningOfRole(choice.role);
        const std::optional<std::size_t> chosen = columnNamed(columns, choice.column);
        if (!chosen && !sameWord(choice.column, "none"))
            continue;
        for (CableColumn& column : columns)
            column.role = column.role == meaning.role ? ColumnRole::None : column.role;
        if (chosen) {
            CableColumn& column = columns[*chosen];
            column.role = meaning.role;
            column.unit = meaning.unit.empty() ? column.unit : meaning.unit;
            column.owner.clear();
        }
    }
}

std::vector<CableColumn> columnsOf(const std::vector<std::string>& headers, const ImportChoices& choices)
{
    std::vector<CableColumn> columns = mapped(headers, [](const std::string& header) { return CableColumn{header}; });
    Meanings meanings = mapped(headers, meaningOfHeader);
    std::optional<DeviceColumns> devices = findDeviceColumns(meanings);
    // The ends that the user names tell which end the other columns belong to.
    applyChoices(columns, choices.columns);
    if (const CableColumns chosen{columns}; chosen.hasBothEnds())
        devices = {*chosen.find(ColumnRole::From), *chosen.find(ColumnRole::To)};
    for (CableColumn& column : columns)
        column.role = ColumnRole::None;
    assignRoles(columns, meanings, devices);
    applyChoices(columns, choices.columns);
    return columns;
}

std::vector<std::string> cellsOfRow(const Sheet& sheet, std::size_t row, std::size_t width)
{
    std::vector<std::string> cells;
    cells.reserve(width);
    for (std::size_t column = 0; column < width; ++column)
        cells.emplace_back(firstBytes(sheet.cell(row, column), 100));
    return cells;
}

/// The headers, if the row has headings such as "Source" and "Destination" over a row of "Rack", "Device" and "Port".
std::optional<std::vector<std::string>> headersOfTwoRows(const Sheet& sheet, std::size_t row)
{
    if (row + 1 >= sheet.rowCount())
        return std::nullopt;
    std::vector<std::string> headers =
        cellsOfRow(sheet, row + 1, std::max(sheet.widthOfRow(row), sheet.widthOfRow(row + 1)));
    const auto isOfAnEnd = [](const std::string& cell) {
        const HeaderMeaning meaning = meaningOfHeader(cell);
        return isOfOneEnd(meaning.role) && !meaning.side;
    };
    if (std::ranges::count_if(headers, isOfAnEnd) < 3)
        return std::nullopt;
    std::string heading;
    std::size_t headings = 0;
    for (std::size_t column = 0; column < headers.size(); ++column) {
        const std::string upper(firstBytes(sheet.cell(row, column), 100));
        const HeaderMeaning meaning = meaningOfHeader(upper);
        if (!upper.empty())
            heading = meaning.role == ColumnRole::From ? upper : "";
        headings += meaning.role == ColumnRole::From ? 1 : 0;
        std::string& header = headers[column];
        if (header.empty() || header == upper)
            header = upper;
        else if (!heading.empty() && (isOfAnEnd(header) || meaningOfHeader(header).role == ColumnRole::None ||
                                      sameWord(header, "label") || sameWord(header, "type")))
            header = fmt::format("{} {}", heading, header);
    }
    return headings >= 2 ? std::optional(headers) : std::nullopt;
}

/// Names of devices nearly always have digits, and headers seldom do.
bool looksLikeCables(const Sheet& sheet, std::size_t row)
{
    const std::vector<std::string> cells = cellsOfRow(sheet, row, sheet.widthOfRow(row));
    const auto hasDigit = [](const std::string& cell) { return cell.find_first_of("0123456789") != std::string::npos; };
    return 2 * std::ranges::count_if(cells, hasDigit) > std::ssize(cells);
}

} // namespace

std::optional<std::size_t> CableColumns::find(ColumnRole role) const
{
    const auto found = std::ranges::find(columns, role, &CableColumn::role);
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

CableColumns findCableColumns(const Sheet& sheet, const ImportChoices& choices)
{
    const std::size_t rows = std::min(sheet.rowCount(), mostRowsAboveHeader);
    const auto headedBy = [&](std::size_t row) {
        if (const auto headers = headersOfTwoRows(sheet, row))
            return CableColumns{columnsOf(*headers, choices), row + 2};
        return CableColumns{columnsOf(cellsOfRow(sheet, row, sheet.widthOfRow(row)), choices), row + 1};
    };
    // Columns that are chosen by their numbers would make a header of any row.
    const auto isHeader = [&](std::size_t row) {
        std::vector<std::string> headers =
            headersOfTwoRows(sheet, row).value_or(cellsOfRow(sheet, row, sheet.widthOfRow(row)));
        const std::vector<CableColumn> plain =
            mapped(headers, [](const std::string& header) { return CableColumn{header}; });
        return findDeviceColumns(mapped(headers, meaningOfHeader)) ||
               (headers.size() > 1 && std::ranges::any_of(choices.columns, [&](const ColumnChoice& choice) {
                    return choice.column.size() > 1 && columnWithHeader(plain, choice.column);
                }));
    };
    std::size_t widest = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        if (choices.headerRow ? std::cmp_equal(sheet.numberOfRow(row), *choices.headerRow) : isHeader(row))
            return headedBy(row);
        widest = sheet.widthOfRow(row) > sheet.widthOfRow(widest) ? row : widest;
    }
    if (rows == 0)
        return {};
    if (!choices.headerRow && !looksLikeCables(sheet, widest))
        return headedBy(widest);
    return {columnsOf(std::vector<std::string>(sheet.widthOfRow(widest)), choices), 0};
}

void requireChosenColumns(const std::vector<CableColumns>& sheets, const ImportChoices& choices)
{
    for (const ColumnChoice& choice : choices.columns) {
        const auto hasIt = [&](const CableColumns& sheet) {
            return columnNamed(sheet.columns, choice.column).has_value();
        };
        if (!sameWord(choice.column, "none") && std::ranges::none_of(sheets, hasIt))
            refuse("there is no column {}; the headers are {}", inQuotes(choice.column),
                   listedBriefly(mapped(sheets.front().columns,
                                        [](const CableColumn& column) { return inQuotes(column.header); }),
                                 30));
    }
}

} // namespace fabricscape
