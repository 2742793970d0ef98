#include "widgets/bill/bill_charts.h"

#include "model/base/quantity.h"
#include "widgets/controls/charts/design_charts.h"
#include "widgets/controls/controls.h"

namespace fabricscape {

BillCharts::BillCharts(Editor& editor)
    : m_editor(editor), m_cost(new BarChart("Where the network's money goes")),
      m_power(new BarChart("Where the network's power goes")),
      m_lengths(new StackedChart("Links by cable length, up to so many meters"))
{
    QVBoxLayout* layout = column(this, 0, 0);
    for (QWidget* chart : std::initializer_list<QWidget*>{m_lengths, m_cost, m_power}) {
        QFrame* section = frame("section");
        QVBoxLayout* body = column(section, 0, 5);
        body->setContentsMargins(0, 10, 0, 10);
        body->addWidget(plainLabel(chart == m_lengths ? "Links by cable length, m" : chart->accessibleName(), "title"));
        body->addWidget(chart);
        layout->addWidget(section);
    }
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &BillCharts::refresh);
    connect(&editor.navigation(), &Navigation::panelsChanged, this, &BillCharts::refresh);
    hide();
}

void BillCharts::refresh()
{
    const std::shared_ptr<const Cluster>& cluster = m_editor.snapshot().right().cluster;
    setVisible(m_editor.navigation().panel() == PanelKind::Cost);
    if (isHidden() || std::exchange(m_shown, cluster).lock() == cluster)
        return;
    m_cost->parentWidget()->setVisible(cluster->bill.networkTotals().costUsd > 0);
    m_power->parentWidget()->setVisible(cluster->bill.networkTotals().powerW > 0);
    m_cost->setBars(networkBars(cluster->bill, &Totals::costUsd, formatMoney));
    m_power->setBars(networkBars(cluster->bill, &Totals::powerW, formatPower));
    showLengths(*m_lengths, cluster->bill);
}

} // namespace fabricscape
