#include "widgets/export/sharing/web_plan.h"

#include "model/analysis/examples.h"
#include "model/base/mapped.h"
#include "model/options/option_names.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

/// Each view is a picture, so these limits keep the file small.
constexpr std::size_t mostViewsOfAPage = 27;
constexpr std::size_t mostListed = 6;

/// Adds a choice to a page with one control. Only the view that the author wrote keeps its caption and framing.
void addView(PagePlan& page, const std::string& label, Scene view, const Scene& written)
{
    if (view == written) {
        page.first = page.views.size();
    } else {
        view.caption = "{verdict}";
        view.frame = {};
    }
    page.controls.front().labels.push_back(label);
    page.views.push_back(std::move(view));
}

PagePlan pageOfFailures(const Scene& scene, const ShownSnapshot& snapshot)
{
    Scene view = scene;
    view.failures.clear();
    const Shot healthy = shotOf(view, snapshot);
    std::vector<Scenario> choices{{"Nothing"}};
    for (const Breakable kind : allOf<Breakable>())
        if (const Item item = exampleOf(kind, *healthy.snapshot->cluster, *healthy.snapshot->healthyTraffic);
            !item.empty())
            choices.push_back({"A " + std::string(nounOf(kind, *healthy.snapshot->cluster)), {{item.names}}});
    const std::vector<Scenario>& saved = snapshot.design().scenarios;
    choices.insert(choices.end(), saved.begin(), saved.begin() + std::min(mostListed, saved.size()));
    if (std::ranges::count(choices, scene.failures, &Scenario::failures) == 0)
        choices.insert(choices.begin(), {"As told", scene.failures});
    PagePlan page{.controls = {{"What breaks"}}};
    for (const Scenario& choice : choices) {
        view.failures = choice.failures;
        addView(page, choice.name, view, scene);
    }
    return page;
}

PagePlan pageOfOptions(const Scene& scene, const Design& design)
{
    std::vector<std::string> names{scene.choice.option};
    for (const Option& option : design.options)
        if (names.size() < mostListed && !sameLetters(option.name, scene.choice.option) &&
            !sameLetters(option.name, scene.choice.against))
            names.push_back(option.name);
    if (names.size() == 1)
        return {.views = {scene}};
    PagePlan page{.controls = {{"Option"}}};
    for (Scene view = scene; const std::string& name : names) {
        view.choice.option = name;
        addView(page, name.empty() ? "All" : name, view, scene);
    }
    return page;
}

/// A control that would make too many combinations is left out, and stays as the scene has it.
PagePlan pageOfControls(const Scene& scene, const ShownSnapshot& snapshot)
{
    const Shot start = shotOf(scene, snapshot);
    PagePlan page{.views = {scene}};
    for (Variation control : controlsOf(scene)) {
        const Setting& setting = settingNamed(control.setting);
        const std::string now =
            valueOfSetting(*start.snapshot, scene.settings, start.snapshot->settings.collective, control.setting);
        if (std::ranges::count(control.values, now) == 0)
            control.values.insert(control.values.begin(), now);
        if (page.views.size() * control.values.size() > mostViewsOfAPage)
            continue;
        page.controls.push_back({titleOfControl(setting), mapped(control.values, [&](const std::string& value) {
                                     return describeValue(setting, value, shippedCatalog());
                                 })});
        page.first =
            page.first * control.values.size() + (std::ranges::find(control.values, now) - control.values.begin());
        for (const Scene& view : std::exchange(page.views, {}))
            for (const std::string& value : control.values)
                page.views.emplace_back(view).settings[control.setting] = value;
    }
    return page;
}

void addTask(PagePlan& page, const Scene& scene, const ShownSnapshot& snapshot)
{
    const bool hasAllControls = !page.controls.empty() && page.controls.size() == scene.controls.size();
    if (!scene.task.exists() || scene.task.kind == TaskKind::Click ||
        (scene.task.kind == TaskKind::Goal && !hasAllControls))
        return;
    page.solution = within("the task of scene " + inQuotes(scene.name), [&] {
        return solveTask(snapshot.original, scene, allShipped(), snapshot.settings.audience.hidesPrices);
    });
    if (const Scene after = revealed(scene, *page.solution); after != scene)
        page.afterAnswer = after;
}

} // namespace

std::vector<PagePlan> planPages(const ShownSnapshot& snapshot)
{
    const Design& design = *snapshot.original;
    const bool teaches = isLesson(design.scenes);
    const auto offersFailures = [&](const Scene& scene) {
        const bool showsThem = scene.view == ViewKind::Floor || scene.view == ViewKind::Topology;
        return teaches ? hasBreakControl(scene) : showsThem && !scene.failures.empty();
    };
    std::vector<PagePlan> pages;
    for (const Scene& scene : design.scenes) {
        pages.push_back(!controlsOf(scene).empty() ? pageOfControls(scene, snapshot)
                        : offersFailures(scene)    ? pageOfFailures(scene, snapshot)
                        : scene.view == ViewKind::Options || !scene.choice.option.empty() ? pageOfOptions(scene, design)
                                                                                          : PagePlan{.views = {scene}});
        addTask(pages.back(), scene, snapshot);
    }
    if (teaches || snapshot.cluster->bill.gpus < 2)
        return pages;
    Scene extra{.caption = "{verdict}",
                .isPlain = design.scenes.back().isPlain,
                .collective = design.scenes.back().collective,
                .job = design.scenes.back().job};
    if (std::ranges::none_of(design.scenes, offersFailures)) {
        extra.name = "What if something breaks?";
        pages.push_back(pageOfFailures(extra, snapshot));
    }
    if (!design.options.empty() && std::ranges::none_of(design.scenes, [](const Scene& scene) {
            return scene.view == ViewKind::Options || !scene.choice.option.empty();
        })) {
        extra.name = "Other ways to build it";
        extra.view = ViewKind::Options;
        extra.choice.option = design.options.front().name;
        pages.push_back(pageOfOptions(extra, design));
    }
    return pages;
}

} // namespace fabricscape
