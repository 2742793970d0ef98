#include "widgets/open/columns_table.h"

#include "widgets/controls/controls.h"

#include <QHeaderView>
#include <utility>

namespace fabricscape {

ColumnsTable::ColumnsTable(std::function<void(std::size_t, ColumnRole)> chosen) : m_chosen(std::move(chosen))
{
    setAccessibleName("Columns");
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
}

void ColumnsTable::showPreview(const SheetPreview& preview)
{
    constexpr std::size_t mostColumns = 100;
    constexpr int widest = 220;
    constexpr auto titles =
        namesInOrder("From device", "To device", "From port", "To port", "From slot", "To slot", "From rack", "To rack",
                     "From type", "To type", "From model", "To model", "Speed", "Length", "Length unit", "Medium",
                     "Delay", "Network", "Tier", "Label", "Count", "Status", "Not used");
    static_assert(titles.size() == enumCount<ColumnRole>);
    const std::size_t columns = std::min(mostColumns, preview.headers.size());
    // Rebuild the combo boxes only when the headers change, so that the one in use keeps the focus.
    const bool isNew = std::exchange(m_headers, preview.headers) != preview.headers;
    if (isNew)
        setColumnCount(0);
    setColumnCount(static_cast<int>(columns));
    setRowCount(static_cast<int>(preview.rows.size()) + 1);
    for (int column = 0; column < columnCount(); ++column) {
        const QString header = preview.headers[column].empty() ? QString("Column %1").arg(column + 1)
                                                               : qText(preview.headers[column]).simplified();
        if (isNew) {
            setHorizontalHeaderItem(column, new QTableWidgetItem(header));
            QStringList choices;
            for (const std::string_view title : titles)
                choices << qText(title);
            QComboBox* box = choiceBox("Role of " + header, choices, 0,
                                       [this, column](int role) { m_chosen(column, static_cast<ColumnRole>(role)); });
            box->setMaxVisibleItems(static_cast<int>(titles.size()));
            setCellWidget(0, column, box);
        }
        const bool isUsed = preview.roles[column] != ColumnRole::None;
        static_cast<QComboBox*>(cellWidget(0, column))
            ->setCurrentIndex(static_cast<int>(indexOf(preview.roles[column])));
        for (int row = 1; row < rowCount(); ++row) {
            auto* cell = new QTableWidgetItem(qText(preview.rows[row - 1][column]).simplified());
            cell->setForeground(isUsed ? theme().text : theme().muted);
            setItem(row, column, cell);
        }
    }
    resizeColumnsToContents();
    for (int column = 0; column < columnCount(); ++column)
        setColumnWidth(column, std::clamp(columnWidth(column),
                                          std::min(widest, cellWidget(0, column)->sizeHint().width()), widest));
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    resizeRowToContents(0);
}

} // namespace fabricscape
