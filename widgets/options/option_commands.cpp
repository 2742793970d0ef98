#include "widgets/options/options_feature.h"

#include "model/options/option_edits.h"
#include "widgets/files/design_files.h"

namespace fabricscape {

void showOption(Editor& editor, const Option& option)
{
    ShowSettings settings = editor.analysis().settings();
    settings.showSideBySide(designAsAnOption(), option);
    editor.analysis().setSettings(settings);
    editor.fitWhenShown();
}

void endShowingOption(Editor& editor)
{
    showOption(editor, designAsAnOption());
}

void showOtherDesign(Editor& editor, Design design)
{
    const std::string name = design.name;
    const Option option = optionOfDesign(editor.design(), std::move(design), name);
    editor.navigation().view() == ViewKind::Options ? keepOption(editor, option) : showOption(editor, option);
}

void showDesignAsItIs(Editor& editor)
{
    Design design = editor.design();
    design.name += ", as it was";
    design.collective.routing = nameOf(editor.analysis().settings().collective.routing.routing);
    showOtherDesign(editor, std::move(design));
}

void keepOption(Editor& editor, const Option& option)
{
    editor.edit("Keep an option", [&](Design& design) { keepOptions(design, {&option, 1}); });
}

void adoptOption(Editor& editor, Tasks& tasks, const Option& option)
{
    const std::shared_ptr<const ShownSnapshot> base = editor.analysis().sharedSnapshot();
    const auto draw = [base, option] {
        return withOptionAdopted(withBasis(questionOf(*base), *base->cluster), option, allShipped());
    };
    const auto take = [&editor, base, option](const Design& adopted) {
        if (!editor.attempt([&] {
                editor.editOrRefuse(
                    "Make an option the design", [&](Design& design) { design = adopted; }, base.get());
            }))
            return;
        ShowSettings settings = editor.analysis().settings();
        const CollectiveWorkload saved = startingWorkload(adopted);
        settings.collective.routing.routing = saved.routing.routing;
        if (changesAny(option.settings, SettingGroup::Traffic) && !option.settings.contains("routing"))
            settings.collective = saved;
        // In a redrawn design, the failures' names would refer to other parts.
        if (adopted.rows != base->design().rows)
            settings.failures.clear();
        settings.showSideBySide(designAsAnOption(), designAsAnOption());
        editor.analysis().setSettings(settings);
        editor.fitWhenShown();
        const auto kept = std::ranges::find_if(
            adopted.options, [&](const Option& each) { return !findOption(base->design(), each.name); });
        if (kept == adopted.options.end())
            return;
        OptionsPlace choice = editor.navigation().choice();
        choice.option = designAsAnOption().name;
        choice.against = kept->name;
        editor.navigation().setChoice(choice);
        editor.notice(qText(fmt::format("This is now the design. What it was is kept among its options, as {}.",
                                        inQuotes(kept->name))));
    };
    tasks.run("Drawing the option…", draw, take, std::bind_front(&Editor::notice, &editor));
}

QWidget* makeDecisionButtons(Editor& editor, Tasks& tasks)
{
    const auto withShown = [&editor](const std::function<void(const Option&)>& act) {
        return [&editor, act] {
            editor.runWhenSettled([act](Editor& ready) {
                if (const std::optional<Option> option = ready.snapshot().settings.option)
                    act(*option);
            });
        };
    };
    auto* buttons = new QWidget;
    QVBoxLayout* layout = column(buttons, 0, 2);
    QPushButton* keep = button("Keep as an option", withShown(std::bind_front(keepOption, std::ref(editor))), "link");
    layout->addWidget(button("Make this the design",
                             withShown(std::bind_front(adoptOption, std::ref(editor), std::ref(tasks))), "primary"));
    layout->addLayout(rowOf({keep, nullptr, button("Put it away", editor.handler(endShowingOption), "link")}));
    const auto follow = [=, &editor] {
        const std::optional<Option>& option = editor.snapshot().settings.option;
        buttons->setHidden(!option);
        keep->setHidden(!option || findOption(editor.design(), option->name) == option);
    };
    QObject::connect(&editor.analysis(), &Analysis::snapshotChanged, buttons, follow);
    if (!editor.snapshot().settings.option)
        buttons->hide();
    if (const std::optional<Option>& option = editor.snapshot().settings.option;
        option && findOption(editor.design(), option->name) == option)
        keep->hide();
    return buttons;
}

} // namespace fabricscape
