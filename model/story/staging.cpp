#include "model/story/staging.h"
#include "model/base/mapped.h"

#include <fmt/ranges.h>

namespace fabricscape {
namespace {

std::pair<std::string_view, std::string_view> splitAtEquals(std::string_view typed)
{
    const std::size_t equals = typed.find('=');
    if (equals == std::string_view::npos)
        refuse("expected a setting and its value, such as tp=8, not {}", inQuotes(typed));
    return {trimmed(typed.substr(0, equals)), trimmed(typed.substr(equals + 1))};
}

} // namespace

CollectiveWorkload workloadOf(const Scene& scene, const Design& design)
{
    const CollectiveWorkload starting = startingWorkload(design);
    return scene.collective == SavedCollective() ? starting : workloadOf(scene.collective, starting.routing.routing);
}

Settings readSettings(std::string_view typed)
{
    Settings settings;
    std::string* last = nullptr;
    for (const std::string_view part : splitAt(typed, ",;\n")) {
        // The comma in "gpus=4,096" does not separate settings.
        if (last && part.find('=') == std::string_view::npos) {
            last->append(",").append(part);
            continue;
        }
        const auto [name, value] = splitAtEquals(part);
        last = &(settings[std::string(name)] = value);
    }
    return spelledPlainly(settings);
}

std::string spellSettings(const Settings& settings)
{
    return fmt::format(
        "{}", fmt::join(mapped(settings, [](const auto& entry) { return entry.first + "=" + entry.second; }), ", "));
}

Settings overlaid(Settings settings, const Settings& changes)
{
    for (const auto& [name, value] : changes)
        settings[name] = value;
    return settings;
}

std::vector<Variation> controlsOf(const Scene& scene)
{
    std::vector<Variation> controls;
    for (const std::string& control : scene.controls) {
        if (sameWord(control, breakControl))
            continue;
        const auto [name, values] = splitAtEquals(control);
        controls.push_back(readVariation(name, values));
        if (controls.back().values.size() > mostChoices || controls.size() > mostChoices)
            refuse("a scene has at most {0} controls, each with at most {0} values", mostChoices);
    }
    return controls;
}

bool hasBreakControl(const Scene& scene)
{
    return std::ranges::any_of(scene.controls,
                               [](const std::string& control) { return sameWord(control, breakControl); });
}

std::string titleOfControl(const Setting& setting)
{
    for (const Axis axis : allOf<Axis>())
        if (setting.name == nameOf(axis))
            return fmt::format("{} parallelism", titleOf(axis));
    return std::string(setting.title);
}

std::string valueOfSetting(const Snapshot& snapshot, const Settings& changes, const CollectiveWorkload& collective,
                           const std::string& setting)
{
    if (changes.contains(setting))
        return changes.at(setting);
    const Job job = snapshot.run->job.value_or(Job());
    return settingNamed(setting).get(
        {snapshot.design().recipe, snapshot.design().reliability, job, collective, {.model = job.model.name}});
}

Trial changedDesign(const std::shared_ptr<const Design>& design, const CollectiveWorkload& collective,
                    const std::string& job, const Settings& changes, const Shipped& shipped)
{
    const Basis basis =
        changesAny(changes, SettingGroup::Drawing) ? basisOf(*design, buildCluster(design), shipped.parts) : Basis();
    const Question question{design, basis, collective, job};
    Trial trial = trialOf(question, {.settings = changes}, shipped);
    trial.design.name = design->name;
    trial.design.scenes = design->scenes;
    trial.design.options = design->options;
    return trial;
}

Snapshot stageScene(const std::shared_ptr<const Design>& design, const Scene& scene, const Shipped& shipped,
                    const Settings& changes, const std::vector<Failure>& failures, bool hidesPrices)
{
    CollectiveWorkload collective = workloadOf(scene, *design);
    AnalysisRequest request{.design = design,
                            .failures = scene.failures,
                            .withUptime = true,
                            .hidesPrices = hidesPrices,
                            .buildPhase = scene.buildPhase};
    if (const Settings all = overlaid(scene.settings, changes); !all.empty()) {
        Trial trial = changedDesign(design, collective, scene.job, all, shipped);
        collective = trial.collective;
        request.design = std::make_shared<const Design>(std::move(trial.design));
    }
    request.failures.insert(request.failures.end(), failures.begin(), failures.end());
    request.workload = chooseWorkload(collective, jobsByPhase(*request.design, scene.buildPhase), scene.job);
    return analyze(request);
}

} // namespace fabricscape
