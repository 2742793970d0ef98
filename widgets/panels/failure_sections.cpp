#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "widgets/edit/failure_dialogs.h"
#include "widgets/panels/sections.h"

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
        const auto& marks = results().floor->failures;
        if (results().cluster->bill.gpus == 0 || (!results().healthy->timeS && marks.empty()))
            return body().addWidget(
                wrappedLabel("Traffic plays once there are servers, and links that join them all.", "muted"));
        if (!marks.empty())
            addTitle(marks.size() == 1 ? "What this failure costs" : "What these failures cost");
        QLabel* sentence = wrappedLabel(qText(results().impact.sentence));
        sentence->setObjectName("verdict");
        body().addWidget(sentence);
        for (const FloorScene::FailureMark& mark : std::span(marks).last(std::min(mostListed, marks.size())))
            addEntry((mark.failure.isTotal() ? "✕ " : "△ ") + qText(describeFailure(mark.failure)), "repair",
                     [this, item = mark.item] { workspace().analysis().toggleFailure(item); });
        if (marks.size() > mostListed)
            body().addWidget(wrappedLabel(
                qText(fmt::format("And {} more, marked on the floor.", formatCount(marks.size() - mostListed))),
                "muted"));
        if (!marks.empty())
            body().addLayout(rowOf({button(
                                        marks.size() == 1 ? "Repair" : "Repair all",
                                        [this] { workspace().analysis().setFailures({}); }, "primary"),
                                    button(
                                        "Save as a scenario…", [this] { saveScenario(editor()); }, "link"),
                                    nullptr},
                                   12));
        else if (workspace().tool() != ToolKind::Break && results().cluster->bill.sum(&NetworkBill::links) > 0)
            body().addWidget(button(
                "What if something breaks?", [this] { editor().chooseTool(ToolKind::Break); }, "link"));
        if (!marks.empty() && marks.back().item.kind == ItemKind::Tray)
            body().addWidget(button(
                "Fail just one cable of this tray", [this, tray = marks.back().item] { narrowToOneCable(tray); },
                "link"));
        if (!marks.empty() && failoverCouldHelp())
            body().addWidget(button(
                "Try failover through a neighbor", [this] { toggleFailover(editor()); }, "link"));
    }

private:
    void narrowToOneCable(const Item& tray)
    {
        const Item cable = busiestLinkIn(*results().cluster, tray, *results().healthy);
        workspace().analysis().toggleFailure(tray);
        if (!workspace().analysis().hasFailed(cable))
            workspace().analysis().toggleFailure(cable);
    }

    /// Whether the first GPU that is cut off has lost its own links, while a neighbor has one.
    bool failoverCouldHelp() const
    {
        const Fabric& fabric = results().cluster->fabric;
        const std::vector<GpuId>& cutOff = results().traffic->cutOff;
        if (cutOff.empty() || fabric.design->reliability.failover || results().damage->speedOf(cutOff.front()) == 0)
            return false;
        std::set<GpuId> linked;
        for (const LinkId link : fabric.linksOf(fabric.gpus[cutOff.front()].server))
            if (fabric.gpuOf(link).valid() && results().damage->shareOf(link) > 0)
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
        const std::vector<Scenario>& scenarios = results().cluster->design().scenarios;
        if (scenarios.empty())
            return;
        addTitle("Scenarios", button(
                                  "Remove…", [this] { removeScenario(editor()); }, "link"));
        for (const Scenario& scenario : scenarios)
            addEntry(qText(scenario.name),
                     scenario.failures == results().inputs.failures
                         ? "shown"
                         : qText(counted(scenario.failures.size(), "failure")),
                     [this, failures = scenario.failures] { workspace().analysis().setFailures(failures); });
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
