#include "model/options/combinations.h"

#include "model/base/quantity.h"
#include "model/options/option_names.h"

#include <ranges>

namespace fabricscape {

namespace {

/// A mistyped part is a mistake in the question, not an option that is impossible.
void requireKnownParts(const Variation& variation, const Catalog& parts)
{
    for (const std::string& value : variation.values) {
        if (variation.setting == "system")
            std::ignore = parts.system(value);
        else if (variation.setting.ends_with("switch") && value != leftToThePlanner)
            std::ignore = parts.switchPart(value);
    }
}

} // namespace

Variation readVariation(std::string_view setting, std::string_view values)
{
    constexpr std::size_t digitsOfAGroup = 3;
    Variation variation{std::string(settingNamed(setting).name)};
    std::set<std::string> seen;
    for (const std::string_view typed : splitAt(values, values.find(';') == std::string_view::npos ? "," : ";")) {
        if (typed.size() == digitsOfAGroup && typed.front() == '0' &&
            typed.find_first_not_of("0123456789") == std::string_view::npos)
            refuse("{}: commas part the values, so write 1,024 as 1024, or put semicolons between the values",
                   variation.setting);
        const std::string value = spelledPlainly({{variation.setting, std::string(typed)}}).begin()->second;
        if (seen.insert(value).second)
            variation.values.push_back(value);
    }
    if (variation.values.empty())
        refuse("{}: expected some values, between commas", variation.setting);
    return variation;
}

double countCombinations(std::span<const Variation> variations)
{
    double count = variations.empty() ? 0 : 1;
    for (const Variation& variation : variations)
        count *= static_cast<double>(variation.values.size());
    return count;
}

std::vector<Option> everyCombination(std::span<const Variation> variations, const Catalog& parts)
{
    const double count = countCombinations(variations);
    if (count > limits::combinations)
        refuse("{} combinations are over the limit of {}; vary fewer settings at once", formatCount(count),
               formatCount(limits::combinations));
    for (const Variation& variation : variations)
        requireKnownParts(variation, parts);
    Design named;
    for (std::size_t number = 0; number < static_cast<std::size_t>(count); ++number) {
        Settings settings;
        std::size_t rest = number;
        for (const Variation& variation : variations | std::views::reverse) {
            if (!settings.emplace(variation.setting, variation.values[rest % variation.values.size()]).second)
                refuse("{} is varied twice; give all its values at once", variation.setting);
            rest /= variation.values.size();
        }
        Option option = optionWith(settings, parts);
        option.name = freeOptionName(named, option.name);
        named.options.push_back(std::move(option));
    }
    return std::move(named.options);
}

} // namespace fabricscape
