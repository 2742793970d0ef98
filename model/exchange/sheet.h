#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace fabricscape {

namespace limits {
/// Cells to the right of this many columns are ignored.
constexpr std::size_t sheetColumns = 1024;
constexpr std::size_t sheetCells = 80'000'000;
constexpr std::size_t sheetTextBytes = 600'000'000;
constexpr std::size_t unpackedWorkbookBytes = 512'000'000;
} // namespace limits

/// The header must be within this many rows of the top of a sheet.
constexpr std::size_t mostRowsAboveHeader = 200;

/// The cells of a CSV file or of one sheet of a workbook, as text without outer spaces. It keeps no empty row.
class Sheet {
public:
    /// `number` counts from 1, as a spreadsheet does. Refuses to grow past the limits of cells and bytes.
    void addRow(std::size_t number, std::span<const std::string> cells);

    std::size_t rowCount() const { return m_numbers.size(); }

    std::size_t bytesKept() const { return m_text.size() + m_cellStarts.size() * sizeof(std::uint32_t); }

    std::size_t numberOfRow(std::size_t row) const { return m_numbers[row]; }

    /// The number of cells up to the row's last non-empty one.
    std::size_t widthOfRow(std::size_t row) const { return m_firstCells[row + 1] - m_firstCells[row]; }

    /// Empty past the end of the row.
    std::string_view cell(std::size_t row, std::size_t column) const;
    /// A remark such as "# checked on site", or the rule under a header.
    bool isRemark(std::size_t row) const;
    /// "row 12", or "sheet "Leaves", row 12".
    std::string placeOfRow(std::size_t row) const;

    /// Refuses a row of CSV that is wider than its header, as an unquoted separator has then moved its cells.
    void requireAligned(std::size_t row, std::size_t headerWidth) const;
    /// Returns the cell unchanged. In CSV with semicolons, it refuses "1,200" or "1.200 MB", where the mark could be
    /// either a decimal or a thousands separator.
    std::string_view unambiguous(std::string_view cell) const;

    std::string name;   ///< Empty for CSV.
    char separator = 0; ///< 0 for a workbook.

private:
    std::string m_text;
    std::vector<std::uint32_t> m_cellStarts{0};
    std::vector<std::uint32_t> m_firstCells{0};
    std::vector<std::uint32_t> m_numbers;
};

/// Whether the bytes are a zip archive, as a workbook is.
bool isZipArchive(std::string_view content);

/// The visible sheets of an .xlsx workbook, or the one sheet of UTF-8 text that commas, semicolons, tabs or bars
/// separate. The separator is the first with which `hasHeader` accepts the sheet's start, or else the most frequent.
std::vector<Sheet> readSheets(std::string_view content, std::size_t mostRows,
                              const std::function<bool(const Sheet&)>& hasHeader);

} // namespace fabricscape
