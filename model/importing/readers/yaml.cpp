#include "model/importing/readers/yaml.h"

#include "model/base/quantity.h"
#include "model/base/text.h"

#include <yaml-cpp/depthguard.h>

namespace fabricscape {

YAML::Node loadYaml(std::string_view text)
{
    // The parser takes some hundred bytes of memory for each byte of text.
    constexpr std::size_t mostBytes = 4'000'000;
    if (text.size() > mostBytes)
        refuse("the file is over the limit of {} for YAML", formatBytes(mostBytes));
    try {
        return YAML::Load(std::string(text));
    } catch (const YAML::DeepRecursion& error) {
        refuse("line {}: nested deeper than the limit of {} levels", error.mark.line + 1, error.depth());
    } catch (const YAML::Exception& error) {
        refuse("line {}: not valid YAML: {}", error.mark.line + 1, error.msg);
    }
}

YAML::Node childOf(const YAML::Node& map, std::string_view key)
{
    // An alias can make one huge map, or a circle of merges, the settings of every node.
    constexpr std::size_t mostKeys = 1000;
    std::vector<YAML::Node> maps{map};
    std::size_t keys = 0;
    for (std::size_t next = 0; next < maps.size(); ++next) {
        const YAML::Node own = maps[next];
        if (!own.IsMap())
            continue;
        for (const auto& entry : own) {
            if (sameLetters(entry.first.Scalar(), key))
                return entry.second;
            if (entry.first.Scalar() == "<<" && entry.second.IsSequence())
                for (const auto& merged : entry.second)
                    maps.push_back(merged);
            else if (entry.first.Scalar() == "<<")
                maps.push_back(entry.second);
            if (++keys + maps.size() > mostKeys)
                refuse("line {}: these settings have more than the limit of {} keys", map.Mark().line + 1,
                       formatCount(mostKeys));
        }
    }
    return {};
}

} // namespace fabricscape
