#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fabricscape {

/// A port's name from another tool, taken apart: "swp2s0" has the pattern "swp#s#" and the numbers 2 and 0.
struct PortSpelling {
    std::string pattern; ///< In lower case, without spaces, dashes, slashes, points or underscores.
    std::vector<int> numbers;

    /// The letters before the first number.
    std::string_view prefix() const { return std::string_view(pattern).substr(0, pattern.find('#')); }

    auto operator<=>(const PortSpelling&) const = default;
};

PortSpelling spellingOf(std::string_view portName);

/// A host's name without its domain: "leaf1" for "leaf1.hall.example". An IP address stays whole.
std::string_view withoutDomain(std::string_view deviceName);

} // namespace fabricscape
