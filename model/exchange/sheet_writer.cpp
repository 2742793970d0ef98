#include "model/exchange/sheet_writer.h"

#include "model/base/error.h"

#include <xlsxwriter.h>

namespace fabricscape {
namespace {

lxw_workbook* openWorkbook(const std::string& path)
{
    lxw_workbook_options settings{};
    settings.constant_memory = LXW_TRUE;
    return workbook_new_opt(path.c_str(), &settings);
}

} // namespace

WorkbookWriter::WorkbookWriter(const std::string& path)
    : m_book(openWorkbook(path), [](lxw_workbook* book) { workbook_close(book); })
{
    if (!m_book)
        refuse("the workbook cannot be made");
    lxw_doc_properties properties{};
    properties.created = 946'684'800;
    workbook_set_properties(m_book.get(), &properties);
}

void WorkbookWriter::close()
{
    if (const lxw_error error = workbook_close(m_book.release()); error != LXW_NO_ERROR)
        refuse("cannot be written: {}", lxw_strerror(error));
}

SheetWriter::SheetWriter(WorkbookWriter& book, const std::string& name, const std::vector<SheetColumn>& columns)
    : m_sheet(workbook_add_worksheet(book.m_book.get(), name.c_str()))
{
    if (!m_sheet || !m_sheet->optimize_tmpfile)
        refuse("cannot be written: no temporary file can be made");
    lxw_format* bold = workbook_add_format(book.m_book.get());
    format_set_bold(bold);
    format_set_bottom(bold, LXW_BORDER_THIN);
    for (const SheetColumn& each : columns) {
        const auto column = static_cast<lxw_col_t>(m_formats.size());
        format_set_num_format(m_formats.emplace_back(workbook_add_format(book.m_book.get())), each.numberFormat);
        worksheet_set_column(m_sheet, column, column, each.width, nullptr);
        worksheet_write_string(m_sheet, 0, column, each.title.c_str(), bold);
    }
    worksheet_freeze_panes(m_sheet, 1, 0);
}

void SheetWriter::add(const std::vector<Cell>& cells)
{
    const auto row = static_cast<lxw_row_t>(m_rows++);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const auto column = static_cast<lxw_col_t>(index);
        if (const auto* text = std::get_if<std::string>(&cells[index]))
            worksheet_write_string(m_sheet, row, column, text->c_str(), nullptr);
        else if (const auto* formula = std::get_if<Formula>(&cells[index]))
            worksheet_write_formula_num(m_sheet, row, column, formula->text.c_str(), m_formats[index], formula->value);
        else
            worksheet_write_number(m_sheet, row, column, std::get<double>(cells[index]), m_formats[index]);
    }
    // The library keeps the rows in a temporary file, and does not check its writes.
    if (std::ferror(m_sheet->optimize_tmpfile) != 0)
        refuse("cannot be written: the disk may be full");
}

} // namespace fabricscape
