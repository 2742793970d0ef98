#include "model/exchange/column_table.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/base/text.h"

#include <optional>
#include <regex>

namespace fabricscape {
namespace {

constexpr std::size_t noColumn = limits::sheetColumns;

std::size_t findColumn(const Sheet& sheet, std::size_t row, std::string_view names)
{
    for (const std::string_view name : splitAt(names, "?|"))
        for (std::size_t column = 0; column < sheet.widthOfRow(row); ++column)
            if (sameWord(sheet.cell(row, column), name))
                return column;
    return noColumn;
}

/// Where the columns stand, if the row is their header.
std::optional<std::vector<std::size_t>> placesOfColumns(const Sheet& sheet, std::size_t row,
                                                        std::span<const std::string_view> columns)
{
    std::vector<std::size_t> places;
    for (const std::string_view column : columns)
        if (places.emplace_back(findColumn(sheet, row, column)) == noColumn && !column.starts_with('?'))
            return std::nullopt;
    return places;
}

} // namespace

ColumnTable::ColumnTable(std::string_view content, std::span<const std::string_view> columns, std::size_t mostRows)
{
    const auto hasHeader = [&](const Sheet& sheet) {
        for (std::size_t row = 0; row < std::min(sheet.rowCount(), mostRowsAboveHeader); ++row)
            if (placesOfColumns(sheet, row, columns))
                return true;
        return false;
    };
    std::vector<Sheet> sheets = readSheets(content, mostRows, hasHeader);
    const auto found = std::ranges::find_if(sheets, hasHeader);
    if (found == sheets.end()) {
        std::vector<std::string> needed;
        for (const std::string_view column : columns)
            if (!column.starts_with('?'))
                needed.emplace_back(splitAt(column, "|").front());
        refuse("expected a header row with the columns {}", listed(needed, "and"));
    }
    m_sheet = std::move(*found);
    std::vector<std::size_t> places;
    std::size_t headerWidth = 0;
    for (std::size_t row = 0; row < m_sheet.rowCount(); ++row) {
        // A header may come again, as it does where lists were pasted together.
        if (auto header = placesOfColumns(m_sheet, row, columns)) {
            places = std::move(*header);
            headerWidth = m_sheet.widthOfRow(row);
        } else if (!places.empty() && !m_sheet.isRemark(row)) {
            m_sheet.requireAligned(row, headerWidth);
            Record& record = m_records.emplace_back(Record{m_sheet.numberOfRow(row)});
            for (const std::size_t place : places)
                record.cells.emplace_back(m_sheet.cell(row, place));
        }
    }
}

double ColumnTable::number(std::string_view cell) const
{
    static const std::regex currency(R"(^(US)?\$ *|^USD *| *(USD|\$)$)", std::regex::icase);
    return parseNumber(std::regex_replace(std::string(unambiguous(cell).substr(0, 100)), currency, ""));
}

} // namespace fabricscape
