#include "model/options/option_edits.h"

namespace fabricscape {
namespace {

bool changeAlike(const Option& a, const Option& b)
{
    return Option{{}, a.settings, a.design} == Option{{}, b.settings, b.design};
}

/// The old value of every setting that differs.
Settings settingsBack(const Settable& before, const Settable& after)
{
    Settings back;
    for (const Setting& setting : allSettings())
        if (setting.get(before) != setting.get(after))
            back[std::string(setting.name)] = setting.get(before);
    return back;
}

/// Returns the settings that, applied to the new design, give what `settings` gave on the old one.
Settings rebased(const Settings& settings, const Settable& before, const Settable& after, const Catalog& parts)
{
    Settable wanted = before;
    applySettings(settings, wanted);
    wanted.recipe = recipeWith(before.recipe, settings, parts);
    // Routing that an option does not name follows its protocol.
    if (!settings.contains("routing") && wanted.recipe.protocol != after.recipe.protocol)
        wanted.collective.routing.routing = after.collective.routing.routing;
    Settings all = settingsBack(wanted, after);
    all.insert(settings.begin(), settings.end());
    // A change of system or switch resets some other settings, so those must be stated too.
    Settable reached = wanted;
    reached.recipe = recipeWith(after.recipe, all, parts);
    all.merge(settingsBack(wanted, reached));
    return all;
}

} // namespace

Option optionOfDesign(const Design& design, Design other, const std::string& wish)
{
    other.scenes.clear();
    other.options.clear();
    return {freeOptionName(design, wish.empty() ? "Another design" : wish),
            {},
            std::make_shared<const Design>(std::move(other))};
}

void keepOptions(Design& design, std::span<const Option> options)
{
    for (const Option& option : options)
        if (!option.changesNothing() && option != plainRedrawing() &&
            std::ranges::none_of(design.options, std::bind_front(changeAlike, option)))
            design.options.push_back({freeOptionName(design, option.name), option.settings, option.design});
}

void renameOption(Design& design, std::string_view name, const std::string& newName)
{
    if (newName.empty() || (!sameLetters(name, newName) && findOption(design, newName)))
        refuse("an option needs a name of its own");
    for (Scene& scene : design.scenes)
        for (std::string* shown : {&scene.choice.option, &scene.choice.against})
            if (sameLetters(*shown, name))
                *shown = newName;
    requireByName(design.options, name).name = newName;
}

void removeOption(Design& design, std::string_view name)
{
    for (const Scene& scene : design.scenes)
        if (sameLetters(scene.choice.option, name) || sameLetters(scene.choice.against, name))
            refuse("the scene {} shows {}; remove that scene first", inQuotes(scene.name), inQuotes(name));
    eraseByName(design.options, name);
}

Design withOptionAdopted(const Question& question, const Option& option, const Shipped& shipped)
{
    const Design& old = *question.design;
    const Trial trial = trialOf(question, option, shipped);
    const Cluster cluster = buildCluster(trial.design);
    if (trial.isRedrawn)
        requireSound(cluster);
    Design design = trial.design;
    const Settable before = settingsOfDesign(question);
    const Settable after =
        settingsOfDesign({std::make_shared<const Design>(design), {recipeOf(cluster)}, trial.collective, question.job});
    const Catalog parts = design.parts.withDevicesOf(old.parts.withDevicesOf(shipped.parts));
    for (const Option& other : old.options)
        if (other != option)
            design.options.push_back(other.design ? other
                                                  : Option{other.name, rebased(other.settings, before, after, parts)});

    Design previous = old;
    previous.collective.routing = nameOf(question.collective.routing.routing);
    const std::string name = freeOptionName(design, "The design before");
    // A plain design can be drawn again from a few settings, and so need not be kept whole.
    // It takes the adopted option's place, so that the others keep their letters.
    design.options.insert(design.options.begin() + (std::ranges::find(old.options, option) - old.options.begin()),
                          question.basis.isPlain && !option.design ? Option{name, rebased({}, before, after, parts)}
                                                                   : optionOfDesign(design, std::move(previous), name));
    design.scenes = old.scenes;
    for (Scene& scene : design.scenes) {
        OptionsPlace& choice = scene.choice;
        if (choice.option.empty())
            continue;
        const auto afterAdoption = [&](const std::string& shown) {
            return shown.empty() || sameLetters(shown, designAsAnOption().name) ? name
                   : sameLetters(shown, option.name)                            ? designAsAnOption().name
                                                                                : shown;
        };
        choice.against = afterAdoption(choice.against);
        choice.option = afterAdoption(choice.option);
    }
    return design;
}

} // namespace fabricscape
