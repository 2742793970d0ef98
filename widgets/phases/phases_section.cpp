#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/phase_words.h"
#include "widgets/controls/charts/charts.h"
#include "widgets/controls/controls.h"
#include "widgets/phases/phases_feature.h"

namespace fabricscape {
namespace {

class PhasesSection : public Section {
public:
    explicit PhasesSection(Editor& editor) : Section(editor, PanelKind::Cost) {}

protected:
    void fill() override
    {
        const Cluster& cluster = *snapshot().right().finished;
        if (cluster.phases.size() < 2)
            return;
        addChart(qText(withChipWords(cluster.fabric, "GPUs that each phase adds")),
                 barsOf([](const PhaseBill& phase) { return 1.0 * phase.gpus; }, formatCount));
        addChart("Power that each phase adds",
                 barsOf([](const PhaseBill& phase) { return phase.totals.powerW; }, formatPower));
        if (cluster.bill.totals.costUsd == 0)
            return;
        std::vector<Bar> costs = barsOf([](const PhaseBill& phase) { return phase.totals.costUsd; }, formatMoney);
        for (auto phase = std::ssize(cluster.phases); phase > 0; --phase)
            if (const double usd = cluster.phases[phase - 1].inAdvanceUsd; usd > 0)
                costs.insert(costs.begin() + phase,
                             {"  of it, in advance", usd, qText(formatMoney(usd)), theme().muted});
        addChart("What each phase costs, estimated", costs);
        if (const std::string advance = describePaidInAdvance(cluster); !advance.empty())
            appendNote(body(), advance);
    }

private:
    std::vector<Bar> barsOf(double (*valueOf)(const PhaseBill&), std::string (*format)(double)) const
    {
        std::vector<Bar> bars;
        for (const PhaseBill& phase : snapshot().right().finished->phases)
            bars.push_back(
                {qText(phase.name), valueOf(phase), qText(format(valueOf(phase))), strandColor(bars.size())});
        return bars;
    }

    void addChart(const QString& title, const std::vector<Bar>& bars)
    {
        auto* chart = new BarChart(title);
        chart->setBars(bars);
        addTitle(title);
        body().addWidget(chart);
    }
};

} // namespace

Section* makePhasesSection(Editor& editor)
{
    return new PhasesSection(editor);
}

} // namespace fabricscape
