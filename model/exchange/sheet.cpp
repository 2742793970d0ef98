#include "model/exchange/sheet.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/design.h"
#include "model/exchange/csv_reader.h"
#include "model/exchange/workbook_reader.h"

#include <regex>

namespace fabricscape {

void Sheet::addRow(std::size_t number, std::span<const std::string> cells)
{
    while (!cells.empty() && trimmed(cells.back()).empty())
        cells = cells.first(cells.size() - 1);
    if (cells.empty())
        return;
    for (const std::string& each : cells) {
        m_text += trimmed(each);
        m_cellStarts.push_back(static_cast<std::uint32_t>(m_text.size()));
        if (m_cellStarts.size() > limits::sheetCells || m_text.size() > limits::sheetTextBytes)
            refuse("the sheet is over the limit of {} cells, or of {} of text", formatCount(limits::sheetCells),
                   formatBytes(limits::sheetTextBytes));
    }
    m_firstCells.push_back(static_cast<std::uint32_t>(m_cellStarts.size() - 1));
    m_numbers.push_back(static_cast<std::uint32_t>(number));
}

std::string_view Sheet::cell(std::size_t row, std::size_t column) const
{
    if (column >= widthOfRow(row))
        return {};
    const std::size_t index = m_firstCells[row] + column;
    return std::string_view(m_text).substr(m_cellStarts[index], m_cellStarts[index + 1] - m_cellStarts[index]);
}

bool Sheet::isRemark(std::size_t row) const
{
    const std::string_view first = cell(row, 0);
    const std::string_view last = cell(row, widthOfRow(row) - 1);
    const bool isRule = last.size() > 2 && last.find_first_not_of("-=:") == std::string_view::npos &&
                        first.find_first_not_of("-=:") == std::string_view::npos;
    return isRule || (first.starts_with('#') && (widthOfRow(row) == 1 || first.starts_with("# ")));
}

std::string Sheet::placeOfRow(std::size_t row) const
{
    return fmt::format("{}row {}", name.empty() ? "" : "sheet " + inQuotes(name) + ", ", numberOfRow(row));
}

void Sheet::requireAligned(std::size_t row, std::size_t headerWidth) const
{
    if (separator != 0 && widthOfRow(row) > headerWidth)
        refuse("{}: it has more cells than the header; put a number that holds a comma in quotation marks",
               placeOfRow(row));
}

std::string_view Sheet::unambiguous(std::string_view cell) const
{
    static const std::regex openToDoubt(R"((USD *)?[1-9]\d{0,2}[.,]\d{3}([^.,\deE].*)?)", std::regex::icase);
    // Where semicolons separate cells the comma is often the decimal mark, so either mark might be either thing.
    if (separator == ';' && cell.size() > 4 && std::regex_match(std::string(cell.substr(0, 100)), openToDoubt))
        refuse("{} could be thousands or a fraction; write it without a thousands separator, or with two decimals",
               inQuotes(cell));
    return cell;
}

bool isZipArchive(std::string_view content)
{
    return content.starts_with("PK\x03\x04");
}

std::vector<Sheet> readSheets(std::string_view content, std::size_t mostRows,
                              const std::function<bool(const Sheet&)>& hasHeader)
{
    if (isZipArchive(content))
        return readWorkbook(content, mostRows);
    constexpr std::array separators{',', ';', '\t', '|'};
    const std::string_view start = content.substr(0, 100'000);
    auto separator =
        std::ranges::find_if(separators, [&](char each) { return hasHeader(readCsv(start, each, mostRows)); });
    if (separator == separators.end())
        separator =
            std::ranges::max_element(separators, {}, [&](char each) { return std::ranges::count(start, each); });
    std::vector<Sheet> sheets;
    sheets.push_back(readCsv(content, *separator, mostRows));
    return sheets;
}

} // namespace fabricscape
