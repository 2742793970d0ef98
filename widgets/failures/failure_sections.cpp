#include "widgets/failures/failures_feature.h"

#include "model/base/quantity.h"
#include "model/report/reliability_words.h"
#include "model/report/verdict.h"
#include "widgets/controls/charts/design_charts.h"

#include "model/analysis/incident.h"
#include "widgets/controls/painting.h"
#include "widgets/views/break_buttons.h"
#include <QCheckBox>

namespace fabricscape {
namespace {

class VerdictSection : public Section {
public:
    explicit VerdictSection(Editor& editor) : Section(editor, PanelKind::Traffic) {}

protected:
    void fill() override
    {
        constexpr std::size_t mostListed = 6;
        const auto& marks = snapshot().floor->failures;
        if (snapshot().cluster->bill.gpus == 0 || (!snapshot().healthy->timeS && marks.empty()))
            return appendNote(body(), "Traffic plays once there are servers, and links that join them all.");
        addAnswer(snapshot().floor->story);
        QLabel* sentence = wrappedLabel(qText(describeVerdict(snapshot())));
        sentence->setObjectName("verdict");
        body().addWidget(sentence);
        addIncidents();
        for (const FloorScene::FailureMark& mark : std::span(marks).last(std::min(mostListed, marks.size())))
            addEntry((mark.failure.isTotal() ? "✕ " : "△ ") + qText(describeFailure(mark.failure)), "repair",
                     [this, item = mark.item] { analysis().toggleFailure(item); });
        if (marks.size() > mostListed)
            appendNote(body(),
                       fmt::format("And {} more, marked on the floor.", formatCount(marks.size() - mostListed)));
        if (!marks.empty())
            return addRemedies(marks.size(), marks.back().item);
        if (snapshot().cluster->bill.sum(&NetworkBill::links) == 0)
            return;
        body().addSpacing(4);
        addTitle("What if one breaks?", button(
                                            "Pick it…", [this] { navigation().chooseTool(ToolKind::Break); }, "link"));
        body().addWidget(makeBreakButtons(editor()));
    }

private:
    void addAnswer(const FailureStory& story)
    {
        if (story.answer.empty())
            return;
        QLabel* answer = plainLabel(qText(story.answer), snapshot().impact->status == Status::Ok ? nullptr : "error");
        answer->setStyleSheet("font-size: 26px; font-weight: 600");
        body().addWidget(answer);
        if (!story.worth.empty())
            appendNote(body(), story.worth);
    }

    void addIncidents()
    {
        if (snapshot().run->timeS || !incidentUsdOf(snapshot()))
            return;
        std::vector<std::pair<std::string, std::string>> costs;
        costs.reserve(enumCount<Recovery>);
        for (const Recovery recovery : allOf<Recovery>())
            costs.emplace_back(titleOf(recovery),
                               formatMoney(*costOf(*snapshot().cluster, *incidentOf(snapshot(), recovery))));
        addFacts(costs);
    }

    void addRemedies(std::size_t failures, const Item& latest)
    {
        const auto repair = [this] { analysis().setFailures({}); };
        body().addLayout(rowOf({button(failures == 1 ? "Repair" : "Repair all", repair, "primary"),
                                commandButton("Save as a scenario…", saveScenario), nullptr},
                               12));
        const auto narrow = [this, latest] { narrowToOneCable(latest); };
        if (latest.kind == ItemKind::Tray)
            body().addWidget(button("Fail just one cable in it", narrow, "link"));
        if (failoverCouldHelp())
            body().addWidget(commandButton("Try failover through a neighbor", toggleFailover));
    }

    void narrowToOneCable(const Item& tray)
    {
        const Item cable = busiestLinkIn(*snapshot().cluster, tray, *snapshot().healthyTraffic);
        analysis().toggleFailure(tray);
        if (!analysis().hasFailed(cable))
            analysis().toggleFailure(cable);
    }

    /// Whether the first GPU that is cut off has lost its own links, while a neighbor has one.
    bool failoverCouldHelp() const
    {
        const Fabric& fabric = snapshot().cluster->fabric;
        const std::vector<GpuId>& cutOff = snapshot().traffic->cutOff;
        if (cutOff.empty() || fabric.design->reliability.failover || snapshot().damage->speedOf(cutOff.front()) == 0)
            return false;
        std::set<GpuId> linked;
        for (const LinkId link : fabric.linksOf(fabric.gpus[cutOff.front()].server))
            if (fabric.gpuOf(link).valid() && snapshot().damage->shareOf(link) > 0)
                linked.insert(fabric.gpuOf(link));
        return !linked.empty() && !linked.contains(cutOff.front());
    }
};

class ScenariosSection : public Section {
public:
    explicit ScenariosSection(Editor& editor) : Section(editor, PanelKind::Traffic) {}

protected:
    void fill() override
    {
        const std::vector<Scenario>& scenarios = snapshot().cluster->design().scenarios;
        if (scenarios.empty())
            return;
        addTitle("Scenarios", commandButton("Remove…", removeScenario));
        for (const Scenario& scenario : scenarios) {
            const bool isShown = scenario.failures == snapshot().settings.failures;
            addEntry(qText(scenario.name), isShown ? "shown" : qText(counted(scenario.failures.size(), "failure")),
                     [this, failures = scenario.failures] { analysis().setFailures(failures); });
        }
    }
};

class UptimeSection : public Section {
public:
    explicit UptimeSection(Editor& editor) : Section(editor, PanelKind::Uptime) {}

protected:
    void fill() override
    {
        const Cluster& cluster = *snapshot().cluster;
        const Uptime& uptime = *snapshot().uptime;
        const Reliability& rates = cluster.design().reliability;
        addTitle("How often it stops", commandButton("Rates…", editReliability));
        body().addWidget(wrappedLabel(qText(describeUptime(cluster, uptime))));
        if (!uptime.byRecovery)
            return;
        const std::string play =
            snapshot().timeLapse ? "End the time-lapse" : fmt::format("Play {} days", formatShort(rates.days));
        body().addLayout(rowOf({commandButton(qText(play), toggleTimeLapse, "primary"), nullptr}));
        addRecoveries(*uptime.byRecovery);
        body().addSpacing(6);
        const std::vector<std::pair<std::string, std::string>> facts{
            {"First link failure", "after " + formatDuration(uptime.toFirstLinkFailureS)},
            {"Modules to replace", uptime.modulesPerWeek >= 1 ? formatShort(uptime.modulesPerWeek) + " a week"
                                   : uptime.modulesPerWeek > 0
                                       ? "one every " + formatDuration(meanWaitS(uptime.modulesPerWeek / 7))
                                       : "none"},
            {"Best checkpoint interval", formatDuration(uptime.checkpointIntervalS)}};
        addFacts(facts);

        body().addSpacing(8);
        addTitle("Interruptions a day, by cause");
        auto* chart = new BarChart("Interruptions a day, by cause");
        chart->setBars(interruptionBars(uptime));
        body().addWidget(chart);
        addChoices(rates);
    }

private:
    /// Adds a card for each recovery method, side by side. Clicking one makes it the design's method.
    void addRecoveries(const ByRecovery& outcomes)
    {
        const Cluster& cluster = *snapshot().cluster;
        body().addSpacing(6);
        addTitle("Useful time, by how it recovers");
        auto* row = new QHBoxLayout;
        row->setSpacing(4);
        for (const Recovery recovery : allOf<Recovery>()) {
            const RecoveryOutcome outcome = outcomes[indexOf(recovery)];
            const bool isChosen = recovery == snapshot().uptime->recovery;
            auto* card = new PaintedButton(qText(titleOf(recovery)), 92, [=](QPainter& painter, const QRectF& area) {
                fillRounded(painter, area, isChosen ? blend(theme().raised, theme().accent, 0.3) : theme().raised, 6);
                drawLine(painter, {0, 5, area.width(), 24}, qText(formatPercent(outcome.goodput)),
                         uiFont(18, QFont::DemiBold), theme().text, Qt::AlignHCenter);
                drawWrapped(painter, {3, 29, area.width() - 6, 43}, qText(titleOf(recovery)), uiFont(11), theme().text,
                            Qt::AlignHCenter);
                if (outcome.lostUsd)
                    drawLine(painter, {0, 72, area.width(), 16}, qText(formatMoney(*outcome.lostUsd) + " lost"),
                             uiFont(11), theme().muted, Qt::AlignHCenter);
            });
            card->setToolTip(
                plainTip(qText(describeRecovery(cluster, recovery) + ". Click to make it this design's.")));
            connect(card, &QAbstractButton::clicked, this, [this, recovery] {
                editor().edit("Choose how a job recovers",
                              [&](Design& design) { design.reliability.recovery = recovery; });
            });
            row->addWidget(card, 1);
        }
        body().addLayout(row);
        appendNote(body(), describeRecovery(cluster, snapshot().uptime->recovery) + ".");
    }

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

Section* makeVerdictSection(Editor& editor)
{
    return new VerdictSection(editor);
}

Section* makeScenariosSection(Editor& editor)
{
    return new ScenariosSection(editor);
}

Section* makeUptimeSection(Editor& editor)
{
    return new UptimeSection(editor);
}

} // namespace fabricscape
