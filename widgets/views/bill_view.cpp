#include "widgets/views/bill_view.h"

#include "model/exchange/reliability_tables.h"
#include "widgets/document/background.h"
#include "widgets/edit/build_dialogs.h"
#include "widgets/edit/property_dialogs.h"
#include "widgets/style/controls.h"

#include <QToolButton>

namespace fabricscape {

BillView::BillView(Editor& editor) : m_editor(editor), m_body(new QVBoxLayout)
{
    QHBoxLayout* tabs = rowOf({}, 2);
    QStringList titles;
    for (const BillPage page : allOf<BillPage>())
        titles << qText(nameOf(page));
    m_tabs = addTabs(tabs, titles, {}, [this](int page) { showPage(static_cast<BillPage>(page)); });
    QVBoxLayout* layout = column(this, 8, 8);
    layout->addLayout(tabs);
    layout->addLayout(m_body, 1);
    layout->addLayout(rowOf({button("Assumptions…", [&editor] { editDesignProperties(editor); }),
                             button("Load a price list…", [&editor] { choosePriceList(editor); }), nullptr}));
    connect(&editor.workspace().analysis(), &Analysis::resultsChanged, this, &BillView::refresh);
}

void BillView::showPage(BillPage page)
{
    m_page = page;
    m_tabs->button(static_cast<int>(page))->setChecked(true);
    isVisible() ? refresh() : m_editor.workspace().setView(ViewKind::Bill);
}

void BillView::showEvent(QShowEvent*)
{
    refresh();
}

const GraphMetrics* BillView::metrics()
{
    const std::shared_ptr<const Cluster> cluster = m_editor.workspace().results().cluster;
    if (std::exchange(m_measured, cluster).lock() != cluster) {
        m_metrics.reset();
        inBackground(
            this, [cluster] { return measureGraph(*cluster); },
            [this, cluster](const GraphMetrics& measured) {
                if (m_measured.lock() == cluster) {
                    m_metrics = measured;
                    refresh();
                }
            });
    }
    return m_metrics ? &*m_metrics : nullptr;
}

void BillView::refresh()
{
    if (!isVisible())
        return;
    clearLayout(m_body);
    const ReportTable report =
        tableOf(m_page, m_editor.workspace().results(), m_page == BillPage::Networks ? metrics() : nullptr);
    std::vector<QStringList> rows;
    for (const std::vector<std::string>& row : report.rows)
        std::ranges::transform(row, std::back_inserter(rows.emplace_back()), qText);
    QList<int> numberColumns;
    for (int column = 0; column < std::ssize(report.alignment); ++column)
        if (report.alignment[column] == 'r')
            numberColumns << column;
    const bool namesFirst = m_page == BillPage::Parts || m_page == BillPage::Breakdown;
    auto* table = new TextTable(qText(report.title), rows.front(), numberColumns,
                                namesFirst ? 0 : static_cast<int>(report.alignment.size()) - 1);
    table->setRows({rows.begin() + 1, rows.end()}, m_page == BillPage::Parts);
    if (m_page == BillPage::Parts) {
        connect(table, &QTableView::activated, this, [this](const QModelIndex& index) {
            if (const auto& lines = m_editor.workspace().results().cluster->bill.lines; index.row() < std::ssize(lines))
                editPart(m_editor, lines[index.row()].catalogPart);
        });
    }
    m_body->addWidget(table, 1);
    m_body->addWidget(wrappedLabel(rows.size() == 1 && report.note.empty() ? "Nothing is recorded for this design."
                                                                           : qText(report.note),
                                   "muted"));
}

} // namespace fabricscape
