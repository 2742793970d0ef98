#pragma once

#include <fmt/format.h>

#include <functional>
#include <string_view>

namespace fabricscape {

/// Takes a long output a piece at a time.
using Sink = std::function<void(std::string_view)>;

/// Writes CSV in pieces. Text that a spreadsheet would run as a formula gets a leading apostrophe.
class CsvWriter {
public:
    CsvWriter(Sink sink, std::string_view header);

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

    Sink m_sink;
    std::string m_buffer;
};

} // namespace fabricscape
