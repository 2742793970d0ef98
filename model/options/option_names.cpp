#include "model/options/option_names.h"

#include "model/base/quantity.h"

#include <fmt/ranges.h>

namespace fabricscape {
namespace {

/// Empty for a setting whose title and value say it well enough.
std::string describeInOwnWords(std::string_view name, const std::string& value)
{
    if (name == "gpus")
        return value == "max" ? "as many GPUs as fit" : counted(parseNumber(value), "GPU");
    if (name == "tiers" || name == "planes" || name == "halls" || name == "queue-pairs" || name == "patch-panels")
        return counted(parseNumber(value), spoken(name.substr(0, name.size() - 1)));
    if (name == "oversubscription")
        return formatRatio(parseNumber(value));
    if (name == "scale-up")
        return "domains of " + formatCount(parseNumber(value));
    if (name == "bytes")
        return formatBytes(parseNumber(value));
    if (name == "protocol")
        return std::string(titleOf(parseEnum<FabricProtocol>(value)));
    if (name == "precision")
        return std::string(titleOf(parseEnum<Precision>(value)));
    if (name == "optics")
        return std::string(namesInOrder("DSP optics", "LPO optics", "CPO optics")[indexOf(parseEnum<Optics>(value))]);
    if (name == "routing")
        return parseEnum<Routing>(value) == Routing::Spray ? "sprayed" : "hashed";
    if (name == "topology")
        return std::string(namesInOrder("rails", "top of rack", "rails only", "torus",
                                        "dragonfly")[indexOf(parseEnum<Topology>(value))]);
    return name == "model" || name == "collective" ? value : "";
}

} // namespace

std::string describeSetting(const Setting& setting, const std::string& value, const Catalog& parts)
{
    std::string title(setting.title);
    if (title.size() > 2 &&
        std::ranges::none_of(title.substr(1, 2), [](char letter) { return letter >= 'A' && letter <= 'Z'; }))
        title = lowercase(title.substr(0, 1)) + title.substr(1);
    if (value == leftToThePlanner)
        return "the usual " + title;
    if (setting.kind.empty())
        return value == "yes" ? title : "no " + title;
    if (setting.name == "system" && parts.findSystem(value).valid())
        return parts.system(value).name;
    if (setting.name.ends_with("switch") && parts.findSwitch(value).valid())
        return (setting.name == "switch" ? "" : title + " ") + parts.switchPart(value).name;
    const std::string own = describeInOwnWords(setting.name, value);
    return own.empty() ? title + " " + value : own;
}

std::string describeValue(const Setting& setting, const std::string& value, const Catalog& parts)
{
    if (value == leftToThePlanner)
        return "Usual";
    if (setting.name == "optics")
        return describeInOwnWords(setting.name, value).substr(0, value.size());
    const std::string words = describeSetting(setting, value, parts);
    const bool isPlain =
        setting.kind.empty() || setting.kind == "N" || lowercase(words).starts_with(lowercase(setting.title));
    return capitalized(isPlain ? value : words);
}

Option optionWith(const Settings& settings, const Catalog& parts)
{
    Option option{.settings = spelledPlainly(settings)};
    std::vector<std::string> words;
    std::vector<std::string> leftOpen;
    for (const Setting& setting : allSettings())
        if (const auto entry = option.settings.find(std::string(setting.name)); entry != option.settings.end())
            (entry->second == leftToThePlanner ? leftOpen : words)
                .push_back(describeSetting(setting, entry->second, parts));
    option.name = capitalized(fmt::format("{}", fmt::join(words.empty() ? leftOpen : words, ", ")));
    return option;
}

} // namespace fabricscape
