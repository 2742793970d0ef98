#include "widgets/failures/failures_feature.h"

#include "model/base/quantity.h"
#include "model/report/reliability_words.h"
#include "widgets/controls/charts/bar_chart.h"
#include "widgets/controls/charts/design_charts.h"
#include "widgets/failures/failure_dialogs.h"

#include <QCheckBox>

namespace fabricscape {

namespace {

class ClimateSection : public Section {
public:
    explicit ClimateSection(Editor& editor) : Section(editor, PanelKind::Uptime) {}

protected:
    void fill() override
    {
        const Cluster& cluster = *snapshot().cluster;
        const Climate& climate = *snapshot().climate;
        const Reliability& rates = cluster.design().reliability;
        addTitle("How often it stops", commandButton("Rates…", editReliability));
        body().addWidget(wrappedLabel(qText(describeClimate(cluster, climate))));
        if (!climate.goodput)
            return;
        body().addLayout(
            rowOf({commandButton(snapshot().timeLapse ? "End the time-lapse"
                                                      : qText(fmt::format("Play {} days", formatShort(rates.days))),
                                 toggleTimeLapse, "primary"),
                   nullptr}));
        body().addSpacing(6);
        std::vector<std::pair<std::string, std::string>> facts{
            {"First link failure", "after " + formatDuration(climate.toFirstLinkFailureS)},
            {"Modules to replace", climate.modulesPerWeek >= 1 ? formatShort(climate.modulesPerWeek) + " a week"
                                   : climate.modulesPerWeek > 0
                                       ? "one every " + formatDuration(meanWaitS(climate.modulesPerWeek / 7))
                                       : "none"},
            {"Best checkpoint interval", formatDuration(climate.checkpointIntervalS)},
            {"Goodput", formatPercent(*climate.goodput)}};
        if (climate.lostUsd)
            facts.emplace_back("GPU time lost", formatMoney(*climate.lostUsd));
        addFacts(facts);
        body().addWidget(wrappedLabel(
            qText(fmt::format(
                "Rebuilding a failed server from a peer's memory, with no checkpoints, would give a goodput of {}{}.",
                formatPercent(*climate.peerGoodput),
                climate.peerLostUsd ? " and lose " + formatMoney(*climate.peerLostUsd) : "")),
            "muted"));

        body().addSpacing(8);
        addTitle("Interruptions a day, by cause");
        auto* chart = new BarChart("Interruptions a day, by cause");
        chart->setBars(interruptionBars(climate));
        body().addWidget(chart);
        addChoices(rates);
    }

private:
    void addChoices(const Reliability& rates)
    {
        QStringList titles;
        for (const PublishedLinkRate& rate : publishedLinkRates)
            titles << qText(rate.title);
        const auto current = std::ranges::find(publishedLinkRates, rates.linkYears, &PublishedLinkRate::years) -
                             publishedLinkRates.begin();
        titles << "Your own figure…";
        body().addSpacing(8);
        body().addWidget(plainLabel(
            qText(fmt::format("Each optical link fails once in {} years", formatShort(rates.linkYears))), "muted"));
        QComboBox* source = choiceBox(
            "Source of the links' failure rate", titles, static_cast<int>(current), [this](std::size_t index) {
                if (index == publishedLinkRates.size())
                    return editor().run(editReliability);
                editor().edit("Choose the links' failure rate",
                              [&](Design& design) { design.reliability.linkYears = publishedLinkRates[index].years; });
            });
        source->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        body().addWidget(source);
        auto* failover = new QCheckBox("Fail over through a neighbor");
        failover->setAccessibleName(failover->text());
        failover->setToolTip(plainTip("A GPU whose link or leaf is dead sends over scale-up, through another GPU's "
                                      "adapter. The job slows, but does not stop."));
        failover->setChecked(rates.failover);
        connect(failover, &QCheckBox::clicked, this, [this] { toggleFailover(editor()); });
        body().addWidget(failover);
    }
};

} // namespace

Section* makeClimateSection(Editor& editor)
{
    return new ClimateSection(editor);
}

} // namespace fabricscape
