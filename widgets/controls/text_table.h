#pragma once

#include <QStandardItemModel>
#include <QTableView>

namespace fabricscape {

/// A read-only table of plain text, for up to a few thousand rows. Ctrl+C copies the selected rows.
class TextTable : public QTableView {
public:
    /// `numberColumns` are right-aligned, and `wideColumn` takes the spare width.
    TextTable(const QString& name, const QStringList& headers, QList<int> numberColumns, int wideColumn);
    void setRows(const std::vector<QStringList>& rows, bool lastIsTotal = false);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QStandardItemModel m_model;
    QList<int> m_numberColumns;
};

} // namespace fabricscape
