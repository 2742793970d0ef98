#include "model/edit/scene_edits.h"

#include <algorithm>
#include <utility>

namespace fabricscape {

void putScene(Design& design, std::string_view replaced, Scene scene, std::span<const Option> onShow)
{
    for (const Option& option : onShow) {
        for (std::string* name : {&scene.choice.option, &scene.choice.against}) {
            if (*name != option.name || findOption(design, option.name) == option)
                continue;
            *name = freeOptionName(design, option.name);
            design.options.push_back({*name, option.settings, option.design});
        }
    }
    (replaced.empty() ? design.scenes.emplace_back() : requireByName(design.scenes, replaced)) = std::move(scene);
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
