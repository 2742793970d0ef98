#include "model/design/option.h"

#include "model/design/design.h"

namespace fabricscape {

bool Option::operator==(const Option& other) const
{
    return name == other.name && settings == other.settings &&
           (design == other.design || (design && other.design && *design == *other.design));
}

Option designAsAnOption()
{
    return {"The design"};
}

Option plainRedrawing()
{
    return {"The design, redrawn plainly", {{"redraw", "yes"}}};
}

std::optional<Option> findOption(const Design& design, std::string_view name)
{
    for (const Option& option : {designAsAnOption(), plainRedrawing()})
        if (sameLetters(option.name, name))
            return option;
    const Option* saved = findByName(design.options, name);
    return saved ? std::optional(*saved) : std::nullopt;
}

std::string freeOptionName(const Design& design, const std::string& wish)
{
    std::string name = wish;
    for (int number = 2; findOption(design, name); ++number)
        name = fmt::format("{} {}", wish, number);
    return name;
}

void changeOtherDesigns(Design& design, const std::function<void(Design&)>& change)
{
    for (Option& option : design.options) {
        if (!option.design)
            continue;
        Design other = *option.design;
        within("option " + inQuotes(option.name), [&] { change(other); });
        option.design = std::make_shared<const Design>(std::move(other));
    }
}

} // namespace fabricscape
