#include "widgets/failures/failures_feature.h"

#include "model/base/quantity.h"
#include "model/reliability/failures.h"
#include "model/report/reliability_words.h"
#include "widgets/document/edit_dialog.h"

namespace fabricscape {

void breakByName(Editor& editor)
{
    struct Asked {
        std::string name;
        std::size_t how = 0;
        double percent = 25;
    };

    const Item selected = editor.selection().item().canFail() ? editor.selection().item() : Item();
    const auto asked = std::make_shared<Asked>(Asked{selected.title(), selected.empty() ? 0U : 1U});
    const auto visit = [=](FieldVisitor& fields) {
        fields.text({"name", Presence::Required, "Name"}, asked->name);
        fields.choiceIndex({"how", Presence::Required, "It"}, asked->how,
                           namesInOrder("Fails", "Slows to this % of its speed", "Flaps: down for this % of the time"));
        fields.number({"percent", Presence::Required, "Percent"}, asked->percent, {0.01, 99});
    };
    const auto fail = [=, &editor] {
        const Cluster& cluster = *editor.snapshot().cluster;
        const Item item =
            !selected.empty() && asked->name == selected.title() ? selected : itemNamed(cluster, asked->name);
        if (!item.canFail())
            damageFrom(cluster, std::vector<Failure>{{{asked->name}}}); // Throws an error that shows example names.
        editor.analysis().addFailures(
            {{item.targetNames(), asked->how == 1 ? asked->percent / 100 : 0,
              asked->how == 2 ? asked->percent / 100 : 0, item.names.size() > 1 ? item.title() : ""}});
        if (item != selected)
            editor.fitWhenShown();
    };
    auto* dialog = new FormDialog(editor.window(), "Break something", visit, fail, "Break it");
    dialog->setNote(qText("Names look like " + exampleNames(*editor.snapshot().cluster) + "."));
    const auto showPercent = [=] {
        dialog->form().setFieldVisible("percent", dialog->findChild<QComboBox*>("how")->currentIndex() > 0);
    };
    QObject::connect(&dialog->form(), &Form::edited, dialog, showPercent);
    showPercent();
    dialog->open();
}

void breakAtRandom(Editor& editor)
{
    const auto asked = std::make_shared<std::tuple<int, TargetKind, int>>(
        10, TargetKind::Link, static_cast<int>(editor.analysis().settings().failures.size()));
    const auto visit = [=](FieldVisitor& fields) {
        auto& [count, kind, seed] = *asked;
        std::size_t index = indexOf(kind);
        fields.integer({"count", Presence::Required, "How many"}, count, {1, 10'000});
        fields.choiceIndex({"kind", Presence::Required, "Of"}, index,
                           namesInOrder("Links between switches", "Transceivers", "Switches", "Servers", "Racks",
                                        "Places on trays and ducts", "Trunks", "Planes", "GPUs", "Rows", "Pods",
                                        "Halls", "Coolant units", "Power feeds", "Scale-up links",
                                        "Scale-up switch chips", "Scale-up switch trays"));
        fields.integer({"seed", Presence::Required, "Seed"}, seed, {0, 2e9});
        kind = static_cast<TargetKind>(index);
    };
    const auto fail = [=, &editor] {
        const auto [count, kind, seed] = *asked;
        const ShownSnapshot& snapshot = editor.snapshot();
        editor.analysis().addFailures(randomFailures(*snapshot.cluster, *snapshot.damage, kind, count, seed));
    };
    (new FormDialog(editor.window(), "Fail parts at random", visit, fail, "Fail them"))->open();
}

void saveScenario(Editor& editor)
{
    const std::vector<Failure>& failures = editor.analysis().settings().failures;
    const std::string name =
        failures.size() == 1 ? describeFailure(failures.front()) : counted(failures.size(), "failure");
    openEditDialog(editor, "Save the failures as a scenario", Scenario{name, failures}, visitAll,
                   [](Design& design, const Scenario& scenario) {
                       if (scenario.name.empty())
                           refuse("a scenario needs a name");
                       std::erase_if(design.scenarios,
                                     [&](const Scenario& old) { return sameLetters(old.name, scenario.name); });
                       design.scenarios.push_back(scenario);
                   })
        ->setNote("It is saved with the design. One of the same name is replaced.");
}

void removeScenario(Editor& editor)
{
    const std::vector<Scenario> scenarios = editor.design().scenarios;
    if (scenarios.empty())
        refuse("the design has no scenarios");
    std::vector<std::string> titles;
    std::ranges::transform(scenarios, std::back_inserter(titles), inQuotes, &Scenario::name);
    openEditDialog(
        editor, "Remove a scenario", std::size_t{0},
        [titles](FieldVisitor& fields, std::size_t& index) {
            visitChoiceOf(fields, {"scenario", Presence::Required, "Scenario"}, index, titles);
        },
        [scenarios](Design& design, std::size_t index) { eraseByName(design.scenarios, scenarios[index].name); });
}

void editReliability(Editor& editor)
{
    FormDialog* dialog = openEditDialog(editor, "Failure rates and recovery", editor.design().reliability, visitAll,
                                        [](Design& design, const Reliability& rates) { design.reliability = rates; });
    dialog->showFirst({"recovery", "link_years", "repair_hours"});
    dialog->setNote("The defaults for links and servers are fitted to Llama 3's 419 interruptions in 54 days. The rest "
                    "are estimates.");
}

void toggleFailover(Editor& editor)
{
    editor.edit("Switch failover", [](Design& design) { design.reliability.failover = !design.reliability.failover; });
}

void toggleTimeLapse(Editor& editor)
{
    const ShowSettings& settings = editor.analysis().settings();
    editor.analysis().set(&ShowSettings::timeLapseSeed,
                          settings.timeLapseSeed ? std::nullopt : std::optional(settings.collective.routing.seed));
}

} // namespace fabricscape
