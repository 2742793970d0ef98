#pragma once

#include <span>
#include <string>
#include <vector>

namespace fabricscape {

/// The wanted columns of a CSV file, as spreadsheets save it: separated by commas, semicolons or tabs, with any letter
/// case in the header, and with titles, empty rows and other columns passed over.
class CsvTable {
public:
    struct Record {
        std::size_t row = 0;            ///< From 1, as a spreadsheet shows it.
        std::vector<std::string> cells; ///< In the order of the columns asked for.
    };

    /// A column is its names, as "from|source", after a "?" if it may be missing. Refuses text with no such header,
    /// or with too many lines that hold anything.
    CsvTable(std::string_view text, std::span<const std::string_view> columns, std::size_t mostRows);

    const std::vector<Record>& records() const { return m_records; }

    /// Gives the cell back, but refuses "1,200" and "1.200 MB" where the file leaves their meaning open.
    std::string_view unambiguous(std::string_view cell) const;
    /// Reads "$1,200" and "1200,50 USD" too.
    double number(std::string_view cell) const;

private:
    std::vector<Record> m_records;
    char m_separator = ',';
};

} // namespace fabricscape
