#include "widgets/options/compare_section.h"

#include "model/base/quantity.h"
#include "model/report/differences.h"
#include "widgets/controls/charts/charts.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/controls/text_table.h"

namespace fabricscape {

namespace {

class CompareSection : public Section {
public:
    CompareSection(Editor& editor, Editor::Command addJob)
        : Section(editor, PanelKind::Compare), m_addJob(std::move(addJob))
    {
    }

protected:
    void fill() override
    {
        if (!snapshot().second)
            return;
        const std::vector<Difference> differences = differencesOf(snapshot().left(), snapshot().right());
        addExpertTraffic();
        addTitle("The second against the first", commandButton("End", endComparison));
        std::vector<std::pair<std::string, std::string>> facts;
        facts.reserve(differences.size());
        for (const Difference& each : differences)
            facts.emplace_back(each.name, each.change());
        addFacts(facts);
        body().addWidget(button(
            "Both in full, and part by part…", [this] { showTable(); }, "link"));
        if (!snapshot().run->job)
            body().addWidget(commandButton("Compare a training step instead", [this](Editor& ready) {
                ready.selection().select({}); // The job is for the whole of both designs.
                const std::vector<Job>& jobs = ready.design().jobs;
                jobs.empty() ? m_addJob(ready) : ready.analysis().set(&ShowSettings::job, jobs.front().name);
            }));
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
    void addExpertTraffic()
    {
        const std::string sentence = describeExpertTraffic(snapshot().left(), snapshot().right());
        if (sentence.empty())
            return;
        addTitle("Expert traffic of one GPU in a step");
        std::vector<Bar> bars;
        for (const auto& [name, each] : {std::pair("First", &snapshot().left()), {"Second", &snapshot().right()}}) {
            const Phase& phase = each->run->step()->phases[indexOf(Axis::Expert)];
            const auto add = [&](const char* path, double allBytes, const QColor& color) {
                const double bytes = allBytes * phase.times / each->run->gpus;
                bars.push_back({QString(path).arg(name), bytes, bytes > 0 ? qText(formatBytes(bytes)) : "none", color});
            };
            add("%1: network", phase.traffic->scaleOutBytes, scaleOutInk());
            add("%1: scale-up", phase.traffic->scaleUpBytes, scaleUpColor());
        }
        auto* chart = new BarChart("Expert traffic of one GPU in a step");
        chart->setBars(bars);
        body().addWidget(chart);
        body().addWidget(wrappedLabel(qText(sentence)));
        body().addSpacing(6);
    }

    void showTable()
    {
        const Snapshot& first = snapshot().left();
        const Snapshot& second = snapshot().right();
        std::vector<Difference> differences = differencesOf(first, second);
        std::ranges::copy(partDifferencesOf(first, second), std::back_inserter(differences));
        std::vector<QStringList> rows;
        for (const std::vector<std::string>& row : differencesTable({}, differences).rows)
            std::ranges::transform(row, std::back_inserter(rows.emplace_back()), qText);
        auto* table = new TextTable("Differences", rows.front(), {1, 2, 3}, 0);
        table->setRows({rows.begin() + 1, rows.end()});
        QLabel* note = wrappedLabel(qText(describeTradeoff(first, second)));
        openReport(editor().window(), "Differences", note, {780, 620})->layout()->addWidget(table);
    }

    Editor::Command m_addJob;
};

void setBaseline(Analysis& analysis, std::shared_ptr<const Design> baseline)
{
    ShowSettings settings = analysis.settings();
    settings.whatIf.reset();
    settings.baseline = std::move(baseline);
    analysis.setSettings(settings);
}

} // namespace

Section* makeCompareSection(Editor& editor, Editor::Command addJob)
{
    return new CompareSection(editor, std::move(addJob));
}

void pinBaseline(Editor& editor, Design design)
{
    setBaseline(editor.analysis(), std::make_shared<const Design>(std::move(design)));
}

void pinOpenDesign(Editor& editor)
{
    Design design = editor.design();
    design.collective.routing = nameOf(editor.analysis().settings().collective.routing.routing);
    pinBaseline(editor, std::move(design));
}

void endComparison(Editor& editor)
{
    setBaseline(editor.analysis(), nullptr);
}

} // namespace fabricscape
