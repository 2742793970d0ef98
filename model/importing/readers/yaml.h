#pragma once

#include <yaml-cpp/yaml.h>

#include <string_view>

namespace fabricscape {

/// Refuses text that is not YAML, or is past the limits of size and nesting.
YAML::Node loadYaml(std::string_view text);

/// Returns the value for a key in any letter case, also searching the maps that `<<` merges in. Null if there is none.
YAML::Node childOf(const YAML::Node& map, std::string_view key);

} // namespace fabricscape
