#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/reliability_words.h"
#include "model/report/verdict.h"
#include "widgets/failures/failure_dialogs.h"
#include "widgets/failures/failures_feature.h"

#include <QPainter>

#include <fmt/format.h>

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
            return body().addWidget(
                wrappedLabel("Traffic plays once there are servers, and links that join them all.", "muted"));
        if (!marks.empty())
            addTitle(marks.size() == 1 ? "What this failure costs" : "What these failures cost");
        QLabel* sentence = wrappedLabel(qText(describeVerdict(snapshot())));
        sentence->setObjectName("verdict");
        body().addWidget(sentence);
        for (const FloorScene::FailureMark& mark : std::span(marks).last(std::min(mostListed, marks.size())))
            addEntry((mark.failure.isTotal() ? "✕ " : "△ ") + qText(describeFailure(mark.failure)), "repair",
                     [this, item = mark.item] { analysis().toggleFailure(item); });
        if (marks.size() > mostListed)
            body().addWidget(wrappedLabel(
                qText(fmt::format("And {} more, marked on the floor.", formatCount(marks.size() - mostListed))),
                "muted"));
        if (!marks.empty())
            body().addLayout(rowOf(
                {button(
                     marks.size() == 1 ? "Repair" : "Repair all", [this] { analysis().setFailures({}); }, "primary"),
                 commandButton("Save as a scenario…", saveScenario), nullptr},
                12));
        else if (navigation().tool() != ToolKind::Break && snapshot().cluster->bill.sum(&NetworkBill::links) > 0)
            body().addWidget(button(
                "What if something breaks?", [this] { navigation().chooseTool(ToolKind::Break); }, "link"));
        if (!marks.empty() && marks.back().item.kind == ItemKind::Tray)
            body().addWidget(button(
                "Fail just one cable of this tray", [this, tray = marks.back().item] { narrowToOneCable(tray); },
                "link"));
        if (!marks.empty() && failoverCouldHelp())
            body().addWidget(commandButton("Try failover through a neighbor", toggleFailover));
    }

private:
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
        for (const Scenario& scenario : scenarios)
            addEntry(qText(scenario.name),
                     scenario.failures == snapshot().settings.failures
                         ? "shown"
                         : qText(counted(scenario.failures.size(), "failure")),
                     [this, failures = scenario.failures] { analysis().setFailures(failures); });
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

} // namespace fabricscape
