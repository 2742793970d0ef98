#include "model/exchange/fitted_names.h"

#include "model/base/quantity.h"
#include "model/base/text.h"

#include <unordered_map>

namespace fabricscape {

std::vector<std::string> fitNames(const std::vector<std::string>& names, const NameRule& rule)
{
    std::unordered_map<std::string, int> lastNumbers; // Has an entry for every name that is taken.
    const auto take = [&](const std::string& name) { return lastNumbers.try_emplace(lowercase(name), 1).second; };
    std::vector<std::string> fitted(names.size());
    for (std::size_t index = 0; index < names.size(); ++index)
        if (names[index].size() <= rule.mostBytes && std::ranges::all_of(names[index], rule.allows) &&
            take(names[index]))
            fitted[index] = names[index];
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (!fitted[index].empty())
            continue;
        std::string wish(firstBytes(names[index], rule.mostBytes));
        std::ranges::replace_if(wish, std::not_fn(rule.allows), rule.replacement);
        for (fitted[index] = wish; !take(fitted[index]);) {
            const std::string number = fmt::format("{}{}", rule.replacement, ++lastNumbers[lowercase(wish)]);
            fitted[index] = std::string(firstBytes(wish, rule.mostBytes - number.size())) + number;
        }
    }
    return fitted;
}

std::string describeRenaming(const std::vector<std::string>& names, const std::vector<std::string>& fitted,
                             std::string_view tool)
{
    std::vector<std::string> changes;
    for (std::size_t index = 0; index < names.size(); ++index)
        if (names[index] != fitted[index])
            changes.push_back(fmt::format("{} is {}", inQuotes(names[index]), fitted[index]));
    if (changes.empty())
        return {};
    return fmt::format("{} to suit {}: {}.", counted(changes.size(), "name was changed", "names were changed"), tool,
                       listedBriefly(changes, 5));
}

} // namespace fabricscape
