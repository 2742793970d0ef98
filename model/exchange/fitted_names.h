#pragma once

#include <functional>
#include <string>
#include <vector>

namespace fabricscape {

/// What another tool allows in a name.
struct NameRule {
    std::size_t mostBytes = 0;
    bool (*allows)(unsigned char) = [](unsigned char letter) { return letter >= ' '; };
    char replacement = '_';
};

/// The names, changed as little as the rule needs, and all distinct in any letter case. A name that fits already keeps
/// itself, and others that would come out the same gain a number.
std::vector<std::string> fitNames(const std::vector<std::string>& names, const NameRule& rule);

/// A sentence on the names that had to change for that tool; empty if none did.
std::string describeRenaming(const std::vector<std::string>& names, const std::vector<std::string>& fitted,
                             std::string_view tool);

} // namespace fabricscape
