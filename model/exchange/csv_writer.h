#pragma once

#include <fmt/format.h>

#include <functional>
#include <string_view>
#include <vector>

namespace fabricscape {

/// Takes a long output a piece at a time.
using Sink = std::function<void(std::string_view)>;

/// Writes CSV in pieces. Text that a spreadsheet would run as a formula gets a leading apostrophe.
class CsvWriter {
public:
    /// With any `errors`, the table gets a last column, `design_errors`, whose first cell holds them.
    CsvWriter(Sink sink, std::string_view header, const std::vector<std::string>& errors = {});

    template <class... Cells>
    void row(const Cells&... cells)
    {
        (cell(cells), ...);
        endRow();
    }

    /// Must be called after the last row.
    void finish();

private:
    void cell(std::string_view text);

    template <class Number>
        requires std::is_arithmetic_v<Number>
    void cell(Number number)
    {
        fmt::format_to(std::back_inserter(m_buffer), "{},", number);
    }

    void endRow();
    void flush();

    Sink m_sink;
    std::string m_buffer;
    std::string m_errors;                  ///< Held until they are written to the first row.
    std::size_t m_columnsBeforeErrors = 0; ///< 0 for a table without that column.
};

} // namespace fabricscape
