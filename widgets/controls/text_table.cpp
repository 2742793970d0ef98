#include "widgets/controls/text_table.h"

#include "widgets/controls/controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

namespace fabricscape {

TextTable::TextTable(const QString& name, const QStringList& headers, QList<int> numberColumns, int wideColumn)
    : m_numberColumns(std::move(numberColumns))
{
    setAccessibleName(name);
    m_model.setHorizontalHeaderLabels(headers);
    for (int column = 0; column < headers.size(); ++column)
        m_model.horizontalHeaderItem(column)->setTextAlignment(
            Qt::AlignVCenter | (m_numberColumns.contains(column) ? Qt::AlignRight : Qt::AlignLeft));
    setModel(&m_model);
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setWordWrap(true);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(25);
    verticalHeader()->setMinimumSectionSize(25);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->setSectionResizeMode(wideColumn, QHeaderView::Stretch);
}

void TextTable::setRows(const std::vector<QStringList>& rows, bool lastIsTotal)
{
    m_model.setRowCount(0);
    for (int column = 0; column < m_model.columnCount(); ++column) {
        // Indent a text heading that follows a number column, as its cells are, to keep the two apart.
        QStandardItem* heading = m_model.horizontalHeaderItem(column);
        if (m_numberColumns.contains(column - 1) && !m_numberColumns.contains(column))
            heading->setText("   " + heading->text().trimmed());
        int widthPx = QFontMetrics(uiFont(13)).horizontalAdvance(heading->text());
        for (const QStringList& row : rows)
            widthPx = std::max(widthPx, QFontMetrics(uiFont(13)).horizontalAdvance(row[column]));
        setColumnWidth(column, std::min(widthPx + 22, 250));
    }
    for (const QStringList& row : rows) {
        QList<QStandardItem*> cells;
        for (const QString& text : row) {
            const bool followsNumber =
                m_numberColumns.contains(cells.size() - 1) && !m_numberColumns.contains(cells.size());
            auto* cell = new QStandardItem(followsNumber ? "   " + text : text);
            cell->setTextAlignment(Qt::AlignVCenter |
                                   (m_numberColumns.contains(cells.size()) ? Qt::AlignRight : Qt::AlignLeft));
            cell->setFont(uiFont(12, lastIsTotal && &row == &rows.back() ? QFont::DemiBold : QFont::Normal));
            cell->setToolTip(text.size() > 30 ? plainTip(text) : QString());
            cells << cell;
        }
        m_model.appendRow(cells);
    }
}

void TextTable::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width() && m_model.rowCount() < 120) // Long texts wrap.
        resizeRowsToContents();
}

bool TextTable::event(QEvent* event)
{
    const auto* key = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress
                          ? static_cast<QKeyEvent*>(event)
                          : nullptr;
    if (!key || !(key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll)))
        return QTableView::event(event);
    event->accept();
    if (event->type() == QEvent::KeyPress && key->matches(QKeySequence::SelectAll)) {
        selectAll();
    } else if (event->type() == QEvent::KeyPress) {
        QString text;
        for (const QModelIndex& row : selectionModel()->selectedRows()) {
            for (int column = 0; column < m_model.columnCount(); ++column) {
                const QString cell = m_model.item(row.row(), column)->text().simplified();
                text += (!cell.isEmpty() && QString("=+-@").contains(cell.front()) ? "'" : "") + cell +
                        (column + 1 < m_model.columnCount() ? '\t' : '\n');
            }
        }
        QGuiApplication::clipboard()->setText(text);
    }
    return true;
}

} // namespace fabricscape
