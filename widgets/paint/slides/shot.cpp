#include "widgets/paint/slides/shot.h"

#include "widgets/controls/theme.h"

namespace fabricscape {

std::optional<std::optional<Axis>> phaseOf(const Scene& scene)
{
    if (scene.phase.empty())
        return std::nullopt;
    return sameWord(scene.phase, "compute") ? std::optional<Axis>() : parseEnum<Axis>(scene.phase);
}

ShowSettings settingsOf(const Scene& scene, const Design& design, ShowSettings settings)
{
    settings.collective = workloadOf(scene, design);
    settings.changes = scene.settings;
    settings.isPlainScene = scene.isPlain;
    settings.job = scene.job;
    settings.phase = phaseOf(scene).value_or(settings.phase);
    settings.buildPhase = scene.buildPhase;
    settings.failures = scene.failures;
    settings.options = scene.options;
    settings.withPattern = scene.view == ViewKind::Pattern;
    settings.timeLapseSeed =
        sameWord(scene.page, timeLapsePage) ? std::optional(settings.collective.routing.seed) : std::nullopt;
    const auto optionNamed = [&](const std::string& name) {
        return scene.view == ViewKind::Options ? designAsAnOption()
                                               : findOption(design, name).value_or(designAsAnOption());
    };
    settings.showSideBySide(optionNamed(scene.choice.against), optionNamed(scene.choice.option));
    return settings;
}

Shot shotOf(const Scene& scene, const ShownSnapshot& from, const std::optional<Option>& beside)
{
    ShowSettings settings = settingsOf(scene, *from.original, from.settings);
    if (beside)
        settings.showSideBySide(designAsAnOption(), *beside);
    const std::shared_ptr<const ShownSnapshot> shown = show(from.original, settings, from);
    if (!scene.phase.empty())
        return {scene, shown};
    settings.phase = shown->run->heaviestAxis();
    return {scene, show(from.original, settings, *shown)};
}

QString fillCaption(const std::string& caption, const ShownSnapshot& snapshot)
{
    return caption.empty() ? QString() : qText(CaptionFiller(snapshot, snapshot.settings.inPlainWords()).fill(caption));
}

} // namespace fabricscape
