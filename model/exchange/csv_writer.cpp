#include "model/exchange/csv_writer.h"

#include <algorithm>
#include <csv.h>
#include <fmt/ranges.h>
#include <utility>

namespace fabricscape {

CsvWriter::CsvWriter(Sink sink, std::string_view header, const std::vector<std::string>& errors)
    : m_sink(std::move(sink)), m_buffer(fmt::format("{}{}\n", header, errors.empty() ? "" : ",design_errors")),
      m_errors(fmt::format("{}", fmt::join(errors, " "))),
      m_columnsBeforeErrors(errors.empty() ? 0 : std::ranges::count(header, ',') + 1)
{
}

void CsvWriter::cell(std::string_view text)
{
    const bool looksLikeFormula = text.substr(0, 1).find_first_of("=+-@\t\r") == 0;
    const auto needsQuotes = [](char c) { return c == ',' || c == ';' || c == '"' || c == '\n' || c == '\r'; };
    if (looksLikeFormula || std::ranges::any_of(text, needsQuotes)) {
        const std::string safe = (looksLikeFormula ? "'" : "") + std::string(text);
        std::string quoted(2 * safe.size() + 2, '\0');
        quoted.resize(csv_write(quoted.data(), quoted.size(), safe.data(), safe.size()));
        m_buffer += quoted;
    } else {
        m_buffer += text;
    }
    m_buffer += ',';
}

void CsvWriter::endRow()
{
    constexpr std::size_t pieceBytes = 1 << 16;
    if (m_columnsBeforeErrors > 0)
        cell(std::exchange(m_errors, {}));
    m_buffer.back() = '\n';
    if (m_buffer.size() >= pieceBytes)
        flush();
}

void CsvWriter::finish()
{
    if (!m_errors.empty()) {
        m_buffer.append(m_columnsBeforeErrors, ',');
        endRow();
    }
    flush();
}

void CsvWriter::flush()
{
    m_sink(m_buffer);
    m_buffer.clear();
}

} // namespace fabricscape
