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

void putScene(Design& design, std::size_t index, Scene scene, std::optional<Design> baseline)
{
    scene.baseline = baseline ? static_cast<int>(design.baselines.size()) + 1 : 0;
    if (baseline) {
        baseline->scenes.clear();
        baseline->baselines.clear();
        design.baselines.push_back(std::move(*baseline));
    }
    (index == design.scenes.size() ? design.scenes.emplace_back() : design.scenes.at(index)) = std::move(scene);
    tidyBaselines(design);
}

void removeScene(Design& design, std::size_t index)
{
    design.scenes.erase(design.scenes.begin() + static_cast<std::ptrdiff_t>(index));
    tidyBaselines(design);
}

std::string freeSceneName(const Design& design, const std::string& wish)
{
    std::string name = wish;
    for (int number = 2;
         std::ranges::any_of(design.scenes, [&](const Scene& scene) { return sameLetters(scene.name, name); });
         ++number)
        name = fmt::format("{} {}", wish, number);
    return name;
}

} // namespace fabricscape
