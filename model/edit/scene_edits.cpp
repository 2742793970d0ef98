#include "model/edit/scene_edits.h"

#include <algorithm>
#include <utility>

namespace fabricscape {

namespace {

/// Keeps each baseline that a scene shows, once.
void tidyBaselines(Design& design)
{
    const std::vector<Design> all = std::exchange(design.baselines, {});
    for (Scene& scene : design.scenes) {
        if (scene.baseline == 0)
            continue;
        const Design& shown = all[scene.baseline - 1];
        scene.baseline = static_cast<int>(std::ranges::find(design.baselines, shown) - design.baselines.begin()) + 1;
        if (scene.baseline > std::ssize(design.baselines))
            design.baselines.push_back(shown);
    }
}

} // namespace

void putScene(Design& design, std::string_view replaced, Scene scene, std::optional<Design> baseline)
{
    scene.baseline = baseline ? static_cast<int>(design.baselines.size()) + 1 : 0;
    if (baseline) {
        baseline->scenes.clear();
        baseline->baselines.clear();
        design.baselines.push_back(std::move(*baseline));
    }
    (replaced.empty() ? design.scenes.emplace_back() : requireByName(design.scenes, replaced)) = std::move(scene);
    tidyBaselines(design);
}

void removeScene(Design& design, std::string_view name)
{
    eraseByName(design.scenes, name);
    tidyBaselines(design);
}

void moveScene(Design& design, std::string_view name, int places)
{
    const Scene moved = requireByName(design.scenes, name);
    const std::ptrdiff_t place = findByName(design.scenes, name) - design.scenes.data() + places;
    eraseByName(design.scenes, name);
    design.scenes.insert(design.scenes.begin() + std::clamp<std::ptrdiff_t>(place, 0, std::ssize(design.scenes)),
                         moved);
}

std::string freeSceneName(const Design& design, const std::string& wish)
{
    std::string name = wish;
    for (int number = 2; findByName(design.scenes, name); ++number)
        name = fmt::format("{} {}", wish, number);
    return name;
}

} // namespace fabricscape
