#include "model/exchange/column_table.h"

#include "model/base/error.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/base/text.h"

#include <optional>
#include <regex>

namespace fabricscape {
namespace {

constexpr std::size_t noColumn = limits::sheetColumns;

struct WantedColumn {
    std::vector<std::string_view> names;
    bool isOptional = false;
};

std::size_t findColumn(const Sheet& sheet, std::size_t row, const WantedColumn& wanted)
{
    for (const std::string_view name : wanted.names)
        for (std::size_t column = 0; column < sheet.widthOfRow(row); ++column)
            if (sameWord(sheet.cell(row, column), name))
                return column;
    return noColumn;
}

/// Where the columns stand, if the row is their header.
std::optional<std::vector<std::size_t>> placesOfColumns(const Sheet& sheet, std::size_t row,
                                                        const std::vector<WantedColumn>& columns)
{
    const auto isMissing = [&](const WantedColumn& each) {
        return !each.isOptional && findColumn(sheet, row, each) == noColumn;
    };
    if (std::ranges::any_of(columns, isMissing))
        return std::nullopt;
    return mapped(columns, [&](const WantedColumn& each) { return findColumn(sheet, row, each); });
}

} // namespace

ColumnTable::ColumnTable(std::string_view content, std::span<const std::string_view> columns, std::size_t mostRows)
{
    const std::vector<WantedColumn> wanted = mapped(columns, [](std::string_view column) {
        return WantedColumn{splitAt(column, "?|"), column.starts_with('?')};
    });
    const auto hasHeader = [&](const Sheet& sheet) {
        for (std::size_t row = 0; row < std::min(sheet.rowCount(), mostRowsAboveHeader); ++row)
            if (placesOfColumns(sheet, row, wanted))
                return true;
        return false;
    };
    std::vector<Sheet> sheets = readSheets(content, mostRows, hasHeader);
    const auto found = std::ranges::find_if(sheets, hasHeader);
    if (found == sheets.end()) {
        std::vector<std::string> needed;
        for (const WantedColumn& column : wanted)
            if (!column.isOptional)
                needed.emplace_back(column.names.front());
        refuse("expected a header row with the columns {}", listed(needed, "and"));
    }
    m_sheet = std::move(*found);
    std::vector<std::size_t> places;
    std::size_t headerWidth = 0;
    for (std::size_t row = 0; row < m_sheet.rowCount(); ++row) {
        // A header may come again, as it does where lists were pasted together.
        if (auto header = placesOfColumns(m_sheet, row, wanted)) {
            places = std::move(*header);
            headerWidth = m_sheet.widthOfRow(row);
        } else if (!places.empty() && !m_sheet.isRemark(row)) {
            m_sheet.requireAligned(row, headerWidth);
            Record& record = m_records.emplace_back(Record{m_sheet.numberOfRow(row)});
            record.cells.reserve(places.size());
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
