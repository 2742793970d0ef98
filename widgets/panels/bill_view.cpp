#include "widgets/panels/bill_view.h"

#include "model/base/quantity.h"
#include "model/bill/summary.h"
#include "widgets/edit/property_dialogs.h"
#include "widgets/style/controls.h"

#include <fmt/format.h>

namespace fabricscape {

BillView::BillView(Editor& editor)
    : m_workspace(editor.workspace()), m_names(plainLabel({}, "title")), m_values(plainLabel({})),
      m_table(
          new TextTable("Bill", {"Part", "Count", "Each", "Cost", "Price is", "Power", "Power is"}, {1, 2, 3, 5}, 0)),
      m_scope(wrappedLabel({}, "muted"))
{
    QVBoxLayout* layout = column(this, 12, 10);
    m_values->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* counts = rowOf({m_names, m_values}, 18);
    counts->setStretch(1, 1);
    layout->addLayout(counts);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_scope);
    connect(&m_workspace.analysis(), &Analysis::resultsChanged, this, &BillView::refresh);
    connect(m_table, &QTableView::activated, this, [this, &editor](const QModelIndex& index) {
        if (const auto& lines = m_workspace.results().cluster->bill.lines; index.row() < std::ssize(lines))
            editPart(editor, lines[index.row()].catalogPart);
    });
}

void BillView::showEvent(QShowEvent*)
{
    refresh();
}

void BillView::refresh()
{
    if (!isVisible())
        return;
    const Bill& bill = m_workspace.results().cluster->bill;
    QStringList names;
    QStringList values;
    for (const auto& [name, value] : factsOf(bill.network(Network::Compute))) {
        names << qText(name);
        values << qText(value);
    }
    m_names->setText(names.join('\n'));
    m_values->setText(values.join('\n'));

    std::vector<QStringList> rows;
    for (const BillLine& line : bill.lines)
        rows.push_back({qText(line.name), qText(formatCount(line.count)),
                        line.unitCostUsd ? qText(formatExactMoney(*line.unitCostUsd)) : "no price",
                        line.unitCostUsd ? qText(formatMoney(line.totals().costUsd)) : "–",
                        line.unitCostUsd ? qText(meaningOf(line.costGrade)) : "not public",
                        line.unitPowerW > 0 ? qText(formatPower(line.totals().powerW)) : "–",
                        line.unitPowerW > 0 ? qText(meaningOf(line.powerGrade)) : ""});
    rows.push_back(
        {"Total", "", "", qText(formatMoney(bill.totals.costUsd)), "", qText(formatPower(bill.totals.powerW)), ""});
    m_table->setRows(rows, true);
    for (int row = 0; row < std::ssize(bill.lines); ++row)
        m_table->setRowTip(row, qText(fmt::format("{}: {}", bill.lines[row].part, bill.lines[row].source)));
    m_scope->setText(qText(scopeOfTotals(bill)));
}

} // namespace fabricscape
