#include "model/exchange/csv_reader.h"

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/base/text.h"

#include <csv.h>

#include <memory>
#include <utility>

namespace fabricscape {
namespace {

/// Takes cells and rows from libcsv, through which no exception may pass.
struct RowCollector {
    Sheet sheet;
    std::vector<std::string> cells;
    std::size_t number = 0;
    int lastEnd = 0;
    std::exception_ptr failure;

    void addCell(std::string_view text)
    {
        text = trimmed(text);
        if (text.size() > 1 && text[0] == '\'' && text.find_first_of("=+-@") == 1)
            // The apostrophe only stopped a spreadsheet from running the text as a formula.
            text.remove_prefix(1);
        if (cells.size() < limits::sheetColumns)
            cells.emplace_back(text);
    }

    void endRow(int end)
    {
        // The line feed of a CRLF is reported as a row of its own.
        if (std::exchange(lastEnd, end) == '\r' && end == '\n' && cells.empty())
            return;
        try {
            if (!failure)
                sheet.addRow(++number, cells);
        } catch (...) {
            failure = std::current_exception();
        }
        cells.clear();
    }
};

/// Counts the lines before any are stored, so that refusing a huge file takes no memory.
void requireFewLines(std::string_view text, std::size_t mostRows)
{
    std::size_t lines = 0;
    bool isBlank = true;
    for (const char letter : text) {
        if (letter == '\n' || letter == '\r') {
            isBlank = true;
        } else if (isBlank && std::string_view(" \t,;|").find(letter) == std::string_view::npos) {
            isBlank = false;
            if (lines++ > mostRows)
                refuse("there are more than the limit of {} rows", formatCount(mostRows));
        }
    }
}

} // namespace

Sheet readCsv(std::string_view text, char separator, std::size_t mostRows)
{
    requireFewLines(text, mostRows);
    const auto onCell = [](void* bytes, std::size_t size, void* collector) {
        static_cast<RowCollector*>(collector)->addCell({static_cast<const char*>(bytes), size});
    };
    const auto onRow = [](int end, void* collector) { static_cast<RowCollector*>(collector)->endRow(end); };
    RowCollector rows;
    rows.sheet.separator = separator;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> freeing(&parser, csv_free);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
    constexpr std::size_t pieceBytes = 1 << 20;
    for (std::size_t at = 0; at < text.size() && !rows.failure; at += pieceBytes) {
        checkCancelled();
        const std::string_view piece = text.substr(at, pieceBytes);
        csv_parse(&parser, piece.data(), piece.size(), onCell, onRow, &rows);
    }
    csv_fini(&parser, onCell, onRow, &rows);
    if (rows.failure)
        std::rethrow_exception(rows.failure);
    return std::move(rows.sheet);
}

} // namespace fabricscape
