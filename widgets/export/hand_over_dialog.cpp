#include "widgets/export/hand_over_dialog.h"

#include "widgets/controls/form.h"
#include "widgets/controls/theme.h"

#include <fmt/ranges.h>

namespace fabricscape {
namespace {

struct HandOverForm {
    std::size_t onlyPhase = 0;
    std::size_t split = indexOf(ScheduleSplit::Building);
    std::size_t format = 0;
    Naming naming;
};

std::string describeNaming(const Fabric& fabric, const Naming& naming)
{
    const SiteNames names(fabric, naming);
    const RackId rack(fabric.racks.size() - 1);
    return fmt::format(
        "{} is called {}{}.\n\nRack names may use {{{}}}.\nLabels may use {{{}}}.\n{{row:2}} pads to two digits.",
        rackName(fabric.racks[rack].number), inQuotes(names.rack(rack)),
        fabric.links.empty() ? "" : ", and the first link " + inQuotes(names.label(LinkId(0))),
        fmt::join(rackNameWords, "} {"), fmt::join(labelWords, "} {"));
}

} // namespace

void askWhatToHandOver(Editor& editor, const std::function<void(const HandOverChoices&)>& chosen)
{
    const std::shared_ptr<const Cluster> finished = editor.snapshot().finished;
    if (finished->fabric.racks.empty())
        refuse("there are no racks to hand over yet");
    const Naming own = editor.design().naming;
    const Naming shown{own.racks.empty() ? std::string(usualRackPattern) : own.racks,
                       own.labels.empty() ? std::string(usualLabelPattern) : own.labels};
    std::vector<std::string> scopes{"The whole design"};
    for (const PhaseBill& phase : finished->phases)
        scopes.push_back("Only what " + phase.name + " adds");
    const auto form = std::make_shared<HandOverForm>(
        HandOverForm{.onlyPhase = editor.snapshot().cluster->finished ? editor.snapshot().cluster->phases.size() : 0,
                     .naming = shown});

    const auto visit = [=](FieldVisitor& fields) {
        using enum Presence;
        if (finished->phases.size() > 1)
            visitChoiceOf(fields, {"phase", Required, "What"}, form->onlyPhase, scopes);
        fields.choiceIndex({"split", Required, "The schedule"}, form->split,
                           namesInOrder("In one piece", "By building", "By row"));
        fields.choiceIndex({"format", Required, "As"}, form->format,
                           namesInOrder("CSV files", "A workbook, which takes longer"));
        fields.text({"racks", Required, "Rack names"}, form->naming.racks);
        fields.text({"labels", Required, "Cable labels"}, form->naming.labels);
    };
    const auto apply = [=, &editor] {
        if (form->naming != shown) {
            SiteNames(finished->fabric, form->naming).requireDistinctLabels();
            editor.editOrRefuse("Name racks and cables", [&](Design& design) { design.naming = form->naming; });
        }
    };
    auto* dialog = new FormDialog(editor.window(), "Hand over", visit, apply, "Name a new folder…");
    const auto describe = [=] {
        std::string note;
        if (dialog->attempt([&] { note = describeNaming(finished->fabric, form->naming); }))
            dialog->setNote(qText("The folder gets the drawings, the order and the cable schedule. " + note));
    };
    QObject::connect(&dialog->form(), &Form::edited, dialog, describe);
    QObject::connect(
        dialog, &QDialog::accepted, &editor,
        [=] {
            chosen({static_cast<int>(form->onlyPhase), static_cast<ScheduleSplit>(form->split), form->format == 1});
        },
        Qt::QueuedConnection);
    describe();
    dialog->open();
}

} // namespace fabricscape
