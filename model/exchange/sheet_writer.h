#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): libxlsxwriter's names.
struct lxw_workbook;
struct lxw_worksheet;
struct lxw_format;

// NOLINTEND(readability-identifier-naming)

namespace fabricscape {

/// The most rows that Excel opens in one sheet, with the header.
constexpr std::size_t mostSheetRows = 1'048'576;

struct Formula {
    std::string text;
    double value = 0; ///< What a program that does not recalculate shows.
};

/// Text is always written as text, never as a formula.
using Cell = std::variant<std::string, double, Formula>;

/// Writes a workbook to a named file, a row at a time. The same content always gives the same bytes.
class WorkbookWriter {
public:
    explicit WorkbookWriter(const std::string& path);

    /// Must be called after the last row. It refuses if the file cannot be written.
    void close();

private:
    friend class SheetWriter;

    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> m_book;
};

struct SheetColumn {
    std::string title;
    double width = 10; ///< Measured in characters.
    const char* numberFormat = "";
};

class SheetWriter {
public:
    /// The name must be one that Excel takes, and differ from those of the other sheets.
    SheetWriter(WorkbookWriter& book, const std::string& name, const std::vector<SheetColumn>& columns);

    /// The next row's number, counted from 1 as in a spreadsheet.
    std::size_t nextRow() const { return m_rows + 1; }

    void add(const std::vector<Cell>& cells);

private:
    lxw_worksheet* m_sheet;
    std::vector<lxw_format*> m_formats;
    std::size_t m_rows = 1;
};

} // namespace fabricscape
