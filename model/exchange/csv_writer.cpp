#include "model/exchange/csv_writer.h"

#include <csv.h>

namespace fabricscape {

CsvWriter::CsvWriter(Sink sink, std::string_view header)
    : m_sink(std::move(sink)), m_buffer(fmt::format("{}\n", header))
{
}

void CsvWriter::cell(std::string_view text)
{
    const bool looksLikeFormula = text.find_first_of("=+-@\t\r") == 0;
    if (looksLikeFormula || text.find_first_of(",;\"\n\r") != std::string_view::npos) {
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
    m_buffer.back() = '\n';
    if (m_buffer.size() >= pieceBytes)
        finish();
}

void CsvWriter::finish()
{
    m_sink(m_buffer);
    m_buffer.clear();
}

} // namespace fabricscape
