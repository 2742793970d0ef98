#pragma once

#include "model/exchange/sheet.h"

namespace fabricscape {

/// The wanted columns of a CSV file or a workbook, found by their headers in any letter case. Titles, remarks and other
/// columns are skipped. In a workbook, the first sheet that has the columns is used.
class ColumnTable {
public:
    struct Record {
        std::size_t row = 0;            ///< From 1, as a spreadsheet shows it.
        std::vector<std::string> cells; ///< In the order of the columns asked for.
    };

    /// Each entry of `columns` lists a column's accepted names, as in "from|source". A leading "?" makes it optional.
    /// Refuses a file with no such header, or with too many rows.
    ColumnTable(std::string_view content, std::span<const std::string_view> columns, std::size_t mostRows);

    const std::vector<Record>& records() const { return m_records; }

    /// See `Sheet::unambiguous`.
    std::string_view unambiguous(std::string_view cell) const { return m_sheet.unambiguous(cell); }

    /// Reads "$1,200" and "1200,50 USD" too.
    double number(std::string_view cell) const;

private:
    std::vector<Record> m_records;
    Sheet m_sheet;
};

} // namespace fabricscape
