#include "widgets/panels/bill_charts.h"

#include "model/base/quantity.h"
#include "widgets/style/controls.h"

namespace fabricscape {
namespace {

std::vector<Bar> networkBars(const Bill& bill, double Totals::*amount, std::string (*format)(double))
{
    const std::array<QColor, enumCount<Category>> colors{
        colorOf(Role::Server), colorOf(Role::Spine), colorOf(MediumKind::Multimode), colorOf(MediumKind::SingleModeDr),
        colorOf(MediumKind::PassiveCopper)};
    std::vector<Bar> bars;
    for (const Category category : allOf<Category>())
        if (const double value = bill.byCategory[indexOf(category)].*amount; category != Category::Servers && value > 0)
            bars.push_back(
                {qText(capitalized(nameOf(category))), value, qText(format(value)), colors[indexOf(category)]});
    std::ranges::stable_sort(bars, std::greater(), &Bar::value);
    return bars;
}

} // namespace

BillCharts::BillCharts(Workspace& workspace)
    : m_workspace(workspace), m_cost(new BarChart("Where the network's money goes")),
      m_power(new BarChart("Where the network's power goes")),
      m_lengths(new StackedChart("Links by cable length, up to so many meters"))
{
    QVBoxLayout* layout = column(this, 0, 0);
    for (QWidget* chart : std::initializer_list<QWidget*>{m_cost, m_power, m_lengths}) {
        QFrame* section = frame("section");
        QVBoxLayout* body = column(section, 0, 5);
        body->setContentsMargins(0, 10, 0, 10);
        body->addWidget(plainLabel(chart == m_lengths ? "Links by cable length, m" : chart->accessibleName(), "title"));
        body->addWidget(chart);
        layout->addWidget(section);
    }
    connect(&workspace.analysis(), &Analysis::resultsChanged, this, &BillCharts::refresh);
    connect(&workspace, &Workspace::panelChanged, this, &BillCharts::refresh);
    hide();
}

void BillCharts::refresh()
{
    const std::shared_ptr<const Cluster>& cluster = m_workspace.results().cluster;
    setVisible(m_workspace.panel() == PanelKind::Cost);
    if (isHidden() || std::exchange(m_shown, cluster).lock() == cluster)
        return;
    m_cost->setBars(networkBars(cluster->bill, &Totals::costUsd, formatMoney));
    m_power->setBars(networkBars(cluster->bill, &Totals::powerW, formatPower));
    showLengths(cluster->bill);
}

void BillCharts::showLengths(const Bill& bill)
{
    // The edges are the reaches of the usual media, with a few lengths between.
    constexpr std::array edgesM{2.0, 3.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0, 100.0, 200.0, 500.0, 2000.0, HUGE_VAL};
    const auto binOf = [&](double lengthM) { return std::ranges::lower_bound(edgesM, lengthM) - edgesM.begin(); };
    if (bill.linksByLengthM.empty())
        return;
    const auto first = std::min<std::ptrdiff_t>(binOf(bill.linksByLengthM.begin()->first), 2);
    const auto last = std::max<std::ptrdiff_t>(binOf(bill.linksByLengthM.rbegin()->first), 8);
    QStringList columns;
    for (auto bin = first; bin <= last; ++bin)
        columns << (std::isinf(edgesM[bin]) ? "more" : "≤" + QString::number(edgesM[bin]));
    std::vector<Stack> stacks;
    for (const MediumKind kind : allOf<MediumKind>()) {
        Stack stack{qText(titleOf(kind)), colorOf(kind), QList<double>(columns.size(), 0)};
        for (const auto& [lengthM, links] : bill.linksByLengthM)
            stack.values[binOf(lengthM) - first] += static_cast<double>(links[indexOf(kind)]);
        if (std::ranges::max(stack.values) > 0)
            stacks.push_back(stack);
    }
    m_lengths->setStacks(columns, stacks);
}

} // namespace fabricscape
