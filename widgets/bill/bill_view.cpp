#include "widgets/bill/bill_feature.h"

#include "model/base/quantity.h"
#include "model/report/phase_words.h"
#include "widgets/controls/background.h"
#include "widgets/controls/charts/design_charts.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/text_table.h"
#include <QCheckBox>

namespace fabricscape {
namespace {

class BillView : public QWidget {
public:
    BillView(Editor& editor, BillForms forms) : m_editor(editor), m_forms(std::move(forms)), m_body(new QVBoxLayout)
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
        for (QCheckBox* box : {m_byHall, m_byPhase})
            connect(box, &QCheckBox::toggled, this, &BillView::refresh);
        layout->addLayout(rowOf({button("Assumptions…", editor.handler(m_forms.editAssumptions)),
                                 button("Load a price list…", editor.handler(m_forms.choosePriceList)), nullptr,
                                 m_byHall, m_byPhase}));
        connect(&editor.analysis(), &Analysis::snapshotChanged, this, &BillView::refresh);
        connect(&editor.navigation(), &Navigation::pageChanged, this, &BillView::refresh);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    /// Returns the graph metrics of the cluster shown, or null while they are being computed in the background.
    const GraphMetrics* metrics()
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

    ReportTable splitOrder(const Cluster& cluster) const
    {
        constexpr std::size_t mostLines = 5000;
        const OrderSplit split{m_byHall->isChecked() && !m_byHall->isHidden(),
                               m_byPhase->isChecked() && !m_byPhase->isHidden()};
        const std::vector<OrderLine> lines = orderOf(cluster, split);
        ReportTable table = orderTable(cluster, std::span(lines).first(std::min(lines.size(), mostLines)), split);
        if (lines.size() > mostLines)
            table.note = fmt::format("These are the first {} of {}; the total and the exported order have them all. {}",
                                     formatCount(mostLines), counted(lines.size(), "line"), table.note);
        return table;
    }

    void refresh()
    {
        if (!isVisible())
            return;
        const BillPage page = m_editor.navigation().billPage();
        m_tabs->button(static_cast<int>(page))->setChecked(true);
        clearLayout(m_body);
        const Cluster& cluster = *m_editor.snapshot().right().cluster;
        const bool hasPhases = cluster.whole().phases.size() > 1;
        m_tabs->button(static_cast<int>(BillPage::Phases))->setVisible(hasPhases || page == BillPage::Phases);
        m_tabs->button(static_cast<int>(BillPage::Published))
            ->setVisible(!cluster.design().published.empty() || !cluster.design().description.empty() ||
                         page == BillPage::Published);
        m_byHall->setVisible(page == BillPage::Order && cluster.design().halls.size() > 1);
        m_byPhase->setVisible(page == BillPage::Order && hasPhases);
        const ReportTable report = page == BillPage::Order ? splitOrder(cluster)
                                                           : tableOf(page, m_editor.snapshot().right(),
                                                                     page == BillPage::Networks ? metrics() : nullptr);
        std::vector<QStringList> rows;
        for (const std::vector<std::string>& row : report.rows)
            std::ranges::transform(row, std::back_inserter(rows.emplace_back()), qText);
        QList<int> numberColumns;
        for (int column = 0; column < std::ssize(report.alignment); ++column)
            if (report.alignment[column] == 'r')
                numberColumns << column;
        const bool namesFirst = page == BillPage::Parts || page == BillPage::Order || page == BillPage::Breakdown;
        auto* table = new TextTable(qText(report.title), rows.front(), numberColumns,
                                    namesFirst ? 0 : static_cast<int>(report.alignment.size()) - 1);
        table->setRows({rows.begin() + 1, rows.end()}, rows.back().front() == "Total");
        if (page == BillPage::Parts) {
            connect(table, &QTableView::activated, this, [this](const QModelIndex& index) {
                if (const auto& lines = m_editor.snapshot().right().cluster->bill.lines;
                    index.row() < std::ssize(lines))
                    m_editor.run([this, part = lines[index.row()].catalogPart](Editor& ready) {
                        m_forms.editPart(ready, part);
                    });
            });
        }
        m_body->addWidget(table, 1);
        appendNote(*m_body,
                   rows.size() == 1 && report.note.empty() ? "Nothing is recorded for this design." : report.note);
    }

    Editor& m_editor;
    BillForms m_forms;
    QButtonGroup* m_tabs = nullptr;
    QVBoxLayout* m_body;
    QCheckBox* m_byHall = new QCheckBox("By building");
    QCheckBox* m_byPhase = new QCheckBox("By phase");
    std::weak_ptr<const Cluster> m_measured;
    std::optional<GraphMetrics> m_metrics;
};

class BillCharts : public QFrame {
public:
    explicit BillCharts(Editor& editor)
        : m_editor(editor), m_cost(new BarChart("Where the network's money goes")),
          m_power(new BarChart("Where the network's power goes")),
          m_lengths(new StackedChart("Links by cable length, up to so many meters"))
    {
        QVBoxLayout* layout = column(this, 0, 0);
        for (QWidget* chart : std::initializer_list<QWidget*>{m_lengths, m_cost, m_power}) {
            QFrame* section = frame("section");
            QVBoxLayout* body = column(section, 0, 5);
            body->setContentsMargins(0, 10, 0, 10);
            body->addWidget(
                plainLabel(chart == m_lengths ? "Links by cable length, m" : chart->accessibleName(), "title"));
            body->addWidget(chart);
            layout->addWidget(section);
        }
        connect(&editor.analysis(), &Analysis::snapshotChanged, this, &BillCharts::refresh);
        connect(&editor.navigation(), &Navigation::panelsChanged, this, &BillCharts::refresh);
        hide();
    }

private:
    void refresh()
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

    Editor& m_editor;
    BarChart* m_cost;
    BarChart* m_power;
    StackedChart* m_lengths;
    std::weak_ptr<const Cluster> m_shown;
};

} // namespace

QWidget* makeBillView(Editor& editor, BillForms forms)
{
    return new BillView(editor, std::move(forms));
}

QWidget* makeBillCharts(Editor& editor)
{
    return new BillCharts(editor);
}

} // namespace fabricscape
