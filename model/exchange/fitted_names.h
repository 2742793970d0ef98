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

/// Returns the names, changed as little as the rule requires and all distinct regardless of letter case. A name that
/// already fits is kept, and others that would collide get a number.
std::vector<std::string> fitNames(const std::vector<std::string>& names, const NameRule& rule);

/// A sentence on the names that had to change for that tool; empty if none did.
std::string describeRenaming(const std::vector<std::string>& names, const std::vector<std::string>& fitted,
                             std::string_view tool);

} // namespace fabricscape
