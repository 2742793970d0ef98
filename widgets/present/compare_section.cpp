#include "widgets/present/compare_section.h"

#include "model/exchange/report_tables.h"
#include "widgets/charts/bar_chart.h"
#include "widgets/dialogs/report_dialog.h"
#include "widgets/edit/job_dialogs.h"
#include "widgets/style/text_table.h"

namespace fabricscape {

namespace {

class CompareSection : public Section {
public:
    CompareSection(Editor& editor, ComparisonPane& comparison)
        : Section(editor, PanelKind::Compare), m_comparison(comparison)
    {
        connect(&comparison, &ComparisonPane::changed, this, &CompareSection::refill);
    }

protected:
    void fill() override
    {
        const std::shared_ptr<const Results> baseline = m_comparison.baseline();
        if (!baseline)
            return;
        const Contender first = baseline->contender();
        const Contender second = results().contender();
        const std::vector<Difference> differences = differencesOf(first, second);
        addTitle("The second against the first", button(
                                                     "End", [this] { m_comparison.unpin(); }, "link"));
        std::vector<std::pair<std::string, std::string>> facts;
        facts.reserve(differences.size());
        for (const Difference& each : differences)
            facts.emplace_back(each.name, each.change());
        addFacts(facts);
        body().addWidget(button(
            "Both in full, and part by part…", [=, this] { showTable(differences, partDifferencesOf(first, second)); },
            "link"));
        if (!results().step())
            body().addWidget(button(
                "Compare a training step instead",
                [this] {
                    workspace().select({}); // The job is for the whole of both designs.
                    editor().document().design().jobs.empty() ? editJob(editor(), 0) : workspace().analysis().setJob(0);
                },
                "link"));
        for (const Difference& each : differences) {
            if (each.key != "network_cost_usd" && each.key != "network_power_w" && each.key != "time_s")
                continue;
            const auto bar = [&](const char* name, double value, const QColor& color) {
                return std::isnan(value) ? Bar{name, 0, "stopped", color}
                                         : Bar{name, value, qText(each.format(value)), color};
            };
            auto* chart = new BarChart(qText(each.name));
            chart->setBars({bar("First", each.a, colorOf(Role::Server)), bar("Second", each.b, theme().accent)});
            body().addSpacing(4);
            addTitle(qText(each.name));
            body().addWidget(chart);
        }
    }

private:
    void showTable(std::vector<Difference> differences, const std::vector<Difference>& parts)
    {
        differences.insert(differences.end(), parts.begin(), parts.end());
        std::vector<QStringList> rows;
        for (const std::vector<std::string>& row : differencesTable({}, differences).rows)
            std::ranges::transform(row, std::back_inserter(rows.emplace_back()), qText);
        auto* table = new TextTable("Differences", rows.front(), {1, 2, 3}, 0);
        table->setRows({rows.begin() + 1, rows.end()});
        openReport(editor().window(), "Differences", wrappedLabel(m_comparison.sentence()), {780, 620})
            ->layout()
            ->addWidget(table);
    }

    ComparisonPane& m_comparison;
};

} // namespace

Section* makeCompareSection(Editor& editor, ComparisonPane& comparison)
{
    return new CompareSection(editor, comparison);
}

} // namespace fabricscape
