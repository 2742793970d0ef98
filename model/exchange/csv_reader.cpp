#include "model/exchange/csv_reader.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/base/text.h"

#include <csv.h>

#include <algorithm>
#include <regex>
#include <utility>

namespace fabricscape {
namespace {

/// Cells further right are passed over.
constexpr std::size_t mostColumns = 1024;

/// Takes rows from libcsv until one is the header, and from then on keeps the wanted cells.
struct RowCollector {
    std::span<const std::string_view> columns;
    std::vector<std::size_t> places; ///< Of the columns; empty until the header has come.
    std::size_t headerCells = 0;
    std::vector<std::string> cells;
    std::vector<CsvTable::Record> records;
    std::size_t row = 0;
    std::size_t overfullRow = 0;
    int lastEnd = 0;

    void endRow(int end)
    {
        // The line feed of a CRLF is reported as a row of its own.
        if (std::exchange(lastEnd, end) == '\r' && end == '\n' && cells.empty())
            return;
        ++row;
        while (!cells.empty() && cells.back().empty())
            cells.pop_back();
        const std::vector<std::size_t> found = placesOfColumns();
        if (found.size() == columns.size()) {
            std::tie(places, headerCells) = std::pair(found, cells.size());
        } else if (!places.empty() && !cells.empty() &&
                   !(cells.front().starts_with('#') && (cells.size() == 1 || cells.front().starts_with("# ")))) {
            overfullRow = overfullRow == 0 && cells.size() > headerCells ? row : overfullRow;
            CsvTable::Record& record = records.emplace_back(CsvTable::Record{row});
            for (const std::size_t place : places)
                record.cells.push_back(place < cells.size() ? cells[place] : "");
        }
        cells.clear();
    }

    std::vector<std::size_t> placesOfColumns() const
    {
        std::vector<std::size_t> found;
        for (const std::string_view column : columns) {
            auto cell = cells.end();
            for (const std::string_view name : splitAt(column, "?|"))
                cell = cell != cells.end()
                           ? cell
                           : std::ranges::find_if(cells, [&](const std::string& text) { return sameWord(text, name); });
            if (cell == cells.end() && !column.starts_with('?'))
                break;
            found.push_back(cell == cells.end() ? std::string::npos : cell - cells.begin());
        }
        return found;
    }
};

} // namespace

CsvTable::CsvTable(std::string_view text, std::span<const std::string_view> columns, std::size_t mostRows)
{
    if (text.starts_with("PK\x03\x04"))
        refuse("this is a workbook or an archive; save the sheet as CSV first");
    // Counted first, so that a refusal takes no memory.
    std::size_t lines = 0;
    for (std::size_t at = 0; at < text.size(); at = text.find_first_of("\r\n", at)) {
        at = text.find_first_not_of(" \t\r\n,;|", at);
        if (at < text.size() && lines++ > mostRows)
            refuse("there are more than the limit of {} rows", formatCount(mostRows));
    }
    const auto onCell = [](void* bytes, std::size_t size, void* collector) {
        std::string_view text = trimmed({static_cast<const char*>(bytes), size});
        if (text.size() > 1 && text[0] == '\'' && text.find_first_of("=+-@") == 1)
            text.remove_prefix(1); // It kept a spreadsheet from running the text.
        if (std::vector<std::string>& cells = static_cast<RowCollector*>(collector)->cells; cells.size() < mostColumns)
            cells.emplace_back(text);
    };
    const auto onRow = [](int end, void* collector) { static_cast<RowCollector*>(collector)->endRow(end); };
    for (const char separator : {',', ';', '\t', '|'}) {
        RowCollector rows{columns};
        csv_parser parser{};
        csv_init(&parser, CSV_REPALL_NL);
        csv_set_delim(&parser, separator);
        csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
        csv_parse(&parser, text.data(), text.size(), onCell, onRow, &rows);
        csv_fini(&parser, onCell, onRow, &rows);
        csv_free(&parser);
        if (rows.overfullRow > 0)
            refuse("row {}: it has more cells than the header; put a number that holds a comma in quotation marks",
                   rows.overfullRow);
        if (!rows.places.empty()) {
            m_records = std::move(rows.records);
            m_separator = separator;
            return;
        }
    }
    std::vector<std::string> needed;
    for (const std::string_view column : columns)
        if (!column.starts_with('?'))
            needed.emplace_back(splitAt(column, "|").front());
    refuse("expected a header row with the columns {}", listed(needed, "and"));
}

std::string_view CsvTable::unambiguous(std::string_view cell) const
{
    static const std::regex openToDoubt(R"((USD *)?[1-9]\d{0,2}[.,]\d{3}([^.,\deE].*)?)", std::regex::icase);
    // Where semicolons separate cells the comma is often the decimal mark, so either mark might be either thing.
    if (m_separator == ';' && std::regex_match(std::string(cell.substr(0, 100)), openToDoubt))
        refuse("{} could be thousands or a fraction; write it without a thousands separator, or with two decimals",
               inQuotes(cell));
    return cell;
}

double CsvTable::number(std::string_view cell) const
{
    static const std::regex currency(R"(^(US)?\$ *|^USD *| *(USD|\$)$)", std::regex::icase);
    return parseNumber(std::regex_replace(std::string(unambiguous(cell).substr(0, 100)), currency, ""));
}

} // namespace fabricscape
