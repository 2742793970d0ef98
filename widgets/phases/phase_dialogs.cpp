#include "model/base/quantity.h"
#include "model/design/build_phases.h"
#include "model/edit/phase_edits.h"
#include "widgets/document/edit_dialog.h"
#include "widgets/phases/phases_feature.h"

namespace fabricscape {
namespace {

std::vector<std::string> phaseNamesOf(const Design& design)
{
    std::vector<std::string> names;
    for (int phase = 1; phase <= countBuildPhases(design); ++phase)
        names.push_back(buildPhaseName(design, phase));
    return names;
}

/// Shows the result of a change of phases: the finished design on the floor, colored by phase if it has several.
void showPhasesOnFloor(Editor& editor, bool hasPhases)
{
    ShowSettings settings = editor.analysis().settings();
    settings.buildPhase = 0;
    settings.options.coloring = hasPhases ? Coloring::BuildPhase : Coloring::Load;
    editor.analysis().setSettings(settings);
    editor.navigation().setView(ViewKind::Floor);
    editor.fitWhenShown();
}

} // namespace

void askForPhases(Editor& editor)
{
    constexpr int usualPhases = 3;
    const int now = countBuildPhases(editor.design());
    const auto visit = [](FieldVisitor& fields, int& phases) {
        fields.integer({"phases", Presence::Required, "Phases"}, phases, {1, limits::buildPhases});
    };
    openEditDialog(editor, "Plan the phases", now > 1 ? now : usualPhases, visit, &planBuildPhases,
                   [&editor](int phases) { showPhasesOnFloor(editor, phases > 1); })
        ->setNote(
            "The racks are dealt into phases of about equal size, by whole buildings or pods where that is near. "
            "Each phase gets the switches that it needs to work, which may leave its network thinner than the "
            "finished one; Bill > Phases says how much. No rack and no cable moves. With 1, it is built at once.");
}

void askForPhaseNames(Editor& editor)
{
    // The labels are static because a form does not copy its fields' keys and labels.
    static const std::vector<std::string> labels =
        phaseNamesOf({.buildPhases = std::vector<std::string>(limits::buildPhases)});
    const auto visit = [](FieldVisitor& fields, std::vector<std::string>& names) {
        for (std::size_t phase = 0; phase < names.size(); ++phase)
            fields.text({labels[phase], Presence::Required, labels[phase]}, names[phase]);
    };
    openEditDialog(editor, "Name the phases", phaseNamesOf(editor.design()), visit,
                   [](Design& design, const std::vector<std::string>& names) { design.buildPhases = names; })
        ->setNote("Such as “January” or “Day one”.");
}

void askForPhaseOfSelection(Editor& editor)
{
    RackNumbers racks = editor.selection().racks();
    std::string what = counted(racks.size(), "rack");
    if (const Hall* hall = editor.selection().hall()) {
        const HallId id = findHall(editor.design(), hall->name);
        for (const Rack& rack : editor.snapshot().finished->fabric.racks)
            if (rack.hall == id)
                racks.push_back(rack.number);
        what = hall->name;
    }
    if (racks.empty())
        refuse("select some racks, or a building that has some");

    const Racks& placed = editor.snapshot().finished->fabric.racks;
    // If the design has only one phase, preselect a new one.
    const std::size_t now =
        countBuildPhases(editor.design()) == 1 ? 1 : placed[findRack(placed, racks.front())].buildPhase - 1;
    std::vector<std::string> choices = phaseNamesOf(editor.design());
    if (choices.size() < limits::buildPhases)
        choices.emplace_back("A new phase");
    const auto visit = [choices](FieldVisitor& fields, std::size_t& index) {
        visitChoiceOf(fields, {"phase", Presence::Required, "Built in"}, index, choices);
    };
    const auto change = [racks](Design& design, std::size_t index) {
        setBuildPhase(design, racks, static_cast<int>(index) + 1);
    };
    openEditDialog(editor, qText("The phase of " + what), now, visit, change,
                   [&editor](std::size_t) { showPhasesOnFloor(editor, true); })
        ->setNote("Switches follow the GPUs: each rack of them is built in the first phase that needs it. To place "
                  "switches yourself, select only their racks.");
}

void giveSwitchesTheirPhases(Editor& editor)
{
    if (editor.edit("Give each phase its switches", bringSwitchesInTime))
        editor.notice("Each rack of switches is now built in the first phase that needs it.");
}

} // namespace fabricscape
