#include "widgets/options/options_feature.h"

#include "model/base/quantity.h"
#include "model/report/differences.h"
#include "model/report/option_card.h"
#include "widgets/controls/charts/charts.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/controls/text_table.h"

namespace fabricscape {

namespace {

class OptionSection : public Section {
public:
    OptionSection(Editor& editor, Tasks& tasks, Editor::Command addJob)
        : Section(editor, PanelKind::Option), m_tasks(tasks), m_addJob(std::move(addJob))
    {
    }

protected:
    void fill() override
    {
        if (!snapshot().second)
            return;
        addCard();
        addExpertTraffic();
        const std::vector<Difference> differences = differencesOf(snapshot().left(), snapshot().right());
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
    }

private:
    void addCard()
    {
        addTitle(snapshot().failures->empty() ? "The second in place of the first" : "The second, with nothing broken");
        auto* row = new QHBoxLayout;
        for (const OptionCard::Figure& figure :
             cardOf(figuresOf(snapshot().left()), figuresOf(snapshot().right())).figures) {
            auto* stack = new QVBoxLayout;
            stack->setSpacing(0);
            stack->addWidget(plainLabel(qText(figure.label), "muted"));
            stack->addWidget(plainLabel(qText(figure.value), "heading"));
            stack->addWidget(wrappedLabel(qText(figure.detail), "muted"));
            stack->addStretch();
            row->addLayout(stack, 1);
        }
        body().addLayout(row);
        if (navigation().shelf() != ShelfKind::WhatIf)
            body().addWidget(makeDecisionButtons(editor(), m_tasks));
        body().addSpacing(6);
    }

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

    Tasks& m_tasks;
    Editor::Command m_addJob;
};

} // namespace

Section* makeOptionSection(Editor& editor, Tasks& tasks, Editor::Command addJob)
{
    return new OptionSection(editor, tasks, std::move(addJob));
}

} // namespace fabricscape
