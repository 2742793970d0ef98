#include "widgets/bill/bill_view.h"

#include "model/report/reliability_tables.h"
#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"

#include <QToolButton>

namespace fabricscape {

BillView::BillView(Editor& editor, Forms forms) : m_editor(editor), m_forms(std::move(forms)), m_body(new QVBoxLayout)
{
    QHBoxLayout* tabs = rowOf({}, 2);
    QStringList titles;
    for (const BillPage page : allOf<BillPage>())
        titles << qText(nameOf(page));
    m_tabs = addTabs(tabs, titles, {},
                     [&editor](int page) { editor.navigation().showBillPage(static_cast<BillPage>(page)); });
    QVBoxLayout* layout = column(this, 8, 8);
    layout->addLayout(tabs);
    layout->addLayout(m_body, 1);
    layout->addLayout(rowOf({button("Assumptions…", editor.handler(m_forms.editAssumptions)),
                             button("Load a price list…", editor.handler(m_forms.choosePriceList)), nullptr}));
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &BillView::refresh);
    connect(&editor.navigation(), &Navigation::pageChanged, this, &BillView::refresh);
}

void BillView::showEvent(QShowEvent*)
{
    refresh();
}

const GraphMetrics* BillView::metrics()
{
    const std::shared_ptr<const Cluster> cluster = m_editor.snapshot().right().cluster;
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
    const BillPage page = m_editor.navigation().billPage();
    m_tabs->button(static_cast<int>(page))->setChecked(true);
    clearLayout(m_body);
    const ReportTable report =
        tableOf(page, m_editor.snapshot().right(), page == BillPage::Networks ? metrics() : nullptr);
    std::vector<QStringList> rows;
    for (const std::vector<std::string>& row : report.rows)
        std::ranges::transform(row, std::back_inserter(rows.emplace_back()), qText);
    QList<int> numberColumns;
    for (int column = 0; column < std::ssize(report.alignment); ++column)
        if (report.alignment[column] == 'r')
            numberColumns << column;
    const bool namesFirst = page == BillPage::Parts || page == BillPage::Breakdown;
    auto* table = new TextTable(qText(report.title), rows.front(), numberColumns,
                                namesFirst ? 0 : static_cast<int>(report.alignment.size()) - 1);
    table->setRows({rows.begin() + 1, rows.end()}, page == BillPage::Parts);
    if (page == BillPage::Parts) {
        connect(table, &QTableView::activated, this, [this](const QModelIndex& index) {
            if (const auto& lines = m_editor.snapshot().right().cluster->bill.lines; index.row() < std::ssize(lines))
                m_editor.run(
                    [this, part = lines[index.row()].catalogPart](Editor& ready) { m_forms.editPart(ready, part); });
        });
    }
    m_body->addWidget(table, 1);
    m_body->addWidget(wrappedLabel(rows.size() == 1 && report.note.empty() ? "Nothing is recorded for this design."
                                                                           : qText(report.note),
                                   "muted"));
}

} // namespace fabricscape
