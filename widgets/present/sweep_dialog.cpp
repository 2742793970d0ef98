#include "widgets/present/sweep_dialog.h"

#include "model/base/quantity.h"
#include "model/compare/sweep.h"
#include "widgets/charts/plot_chart.h"
#include "widgets/dialogs/report_dialog.h"
#include "widgets/document/files.h"
#include "widgets/style/controls.h"
#include "widgets/style/theme.h"

namespace fabricscape {

namespace {

bool thinnerCanCostMore(const std::vector<SweepPoint>& points)
{
    return std::ranges::any_of(points, [&](const SweepPoint& thin) {
        return std::ranges::any_of(points, [&](SweepPoint full) {
            const double ratio =
                std::exchange(full.variant.recipe.oversubscription, thin.variant.recipe.oversubscription);
            return ratio < thin.variant.recipe.oversubscription && full.variant == thin.variant &&
                   full.network.costUsd < thin.network.costUsd;
        });
    });
}

class SweepView : public QWidget {
public:
    SweepView(Editor& editor, WhatIfPanel& panel)
        : m_panel(panel), m_results(editor.workspace().analysis().sharedResults()), m_body(new QVBoxLayout)
    {
        QStringList knobs;
        for (const Knob knob : allOf<Knob>())
            knobs << qText(nameOf(knob));
        m_first =
            choiceBox("The first knob", knobs, static_cast<int>(Knob::Oversubscription), [this](int) { start(); });
        m_second = choiceBox("The second knob", QStringList("Nothing else") + knobs, 0, [this](int) { start(); });
        QVBoxLayout* layout = column(this, 0, 8);
        layout->addLayout(rowOf({plainLabel("Vary"), m_first, plainLabel("and"), m_second, nullptr}));
        layout->addLayout(m_body);
        layout->addStretch();
        start();
    }

private:
    void start()
    {
        std::vector<Knob> knobs{static_cast<Knob>(m_first->currentIndex())};
        if (const int second = m_second->currentIndex() - 1; second >= 0 && second != m_first->currentIndex())
            knobs.push_back(static_cast<Knob>(second));
        if (m_progress)
            m_progress->cancel();
        m_progress = inBackground(
            this,
            [knobs, results = m_results, from = m_panel.shownVariant()] {
                return sweep(*results->inputs.design, from, knobs, results->inputs.workload,
                             results->job() ? std::optional(*results->job()) : std::nullopt, shippedCatalog());
            },
            [this](const std::vector<SweepPoint>& points) { showPoints(points); });
        clearLayout(m_body);
        m_body->addWidget(
            progressRow("Building and running each design…", m_progress, [this] { clearLayout(m_body); }));
    }

    void showPoints(const std::vector<SweepPoint>& points)
    {
        clearLayout(m_body);
        if (points.empty())
            return m_body->addWidget(wrappedLabel("None of those designs can be built and run."));
        const bool byPower = m_results->cluster->bill.pricesAreHidden;
        const bool isWhole = std::ranges::any_of(points, [&](const SweepPoint& point) {
            return point.variant.recipe.gpus != points.front().variant.recipe.gpus;
        });
        const auto format = byPower ? formatPower : formatMoney;
        std::vector<std::pair<double, double>> places;
        for (const SweepPoint& point : points) {
            const Totals& totals = isWhole ? point.totals : point.network;
            places.emplace_back(byPower ? totals.powerW : totals.costUsd, point.timeS);
        }
        const std::vector<bool> isBest = bestTradeoffs(places);
        Curve others{"Others", colorOf(Role::Server), {}, Curve::Dots};
        Curve best{"Best trade-offs: nothing is both cheaper and faster", theme().accent, {}, Curve::Dots};
        std::vector<std::pair<QPointF, QString>> targets;
        auto* list = new QGridLayout;
        const Variant now = m_panel.shownVariant();
        for (std::size_t index = 0; index < points.size(); ++index) {
            const QPointF place(places[index].first, places[index].second);
            const QString words =
                qText(fmt::format("{}{}: {}, {}", points[index].title, points[index].variant == now ? " (now)" : "",
                                  format(place.x()), formatSeconds(place.y())));
            const bool isRepeat = best.points.contains(place);
            (isBest[index] ? best : others).points << place;
            targets.emplace_back(place, words);
            if (isBest[index] && !isRepeat && list->count() < 8)
                list->addWidget(button(
                                    words, [=, this] { choose(points[index]); }, "link"),
                                list->count() / 2, list->count() % 2);
        }
        Curve front{.color = theme().accent, .points = best.points};
        std::ranges::sort(front.points, {}, &QPointF::x);
        const auto [least, most] = std::ranges::minmax(places);
        const auto [fastest, slowest] = std::ranges::minmax(places, {}, &std::pair<double, double>::second);
        auto* chart = new PlotChart(
            QString("%1 time against %2").arg(qText(m_results->contender().workload), byPower ? "power" : "cost"),
            std::min(330, window()->height() - 260));
        chart->setAxes(
            roundTicks(least.first * 0.98, most.first * 1.02, format),
            roundTicks(fastest.second * 0.98, slowest.second * 1.02, formatSeconds),
            QString("%1 of the %2").arg(byPower ? "Power" : "Estimated cost", isWhole ? "cluster" : "network"));
        chart->setCurves({front, others, best});
        chart->setTargets(targets, [=, this](std::size_t index) { choose(points[index]); });
        m_body->addWidget(chart);
        m_body->addLayout(list);
        if (!byPower && thinnerCanCostMore(points))
            m_body->addWidget(wrappedLabel(
                "A thinner network can cost more, when its uplinks divide evenly only among more spines.", "muted"));
    }

    void choose(const SweepPoint& point)
    {
        m_panel.apply(point.variant);
        window()->close();
    }

    WhatIfPanel& m_panel;
    std::shared_ptr<const Results> m_results;
    QComboBox* m_first;
    QComboBox* m_second;
    QVBoxLayout* m_body;
    std::shared_ptr<Progress> m_progress;
};

} // namespace

void showSweep(Editor& editor, WhatIfPanel& panel)
{
    QLabel* note = wrappedLabel(qText(editor.workspace().results().contender().workload) +
                                    " time for each design. Click a point to open that design.",
                                "muted");
    openReport(editor.window(), "Sweep", note, {820, 600})->layout()->addWidget(new SweepView(editor, panel));
}

} // namespace fabricscape
