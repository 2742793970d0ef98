#pragma once

#include <string>
#include <vector>

namespace fabricscape {

/// Which of the names a pattern picks, in any letter case. It is a regular expression if it has one of ^ $ + | ( or a
/// backslash, or
/// ".*", and otherwise one or more globs between commas, such as "ufm*,login[1-4]". Plain text picks the name that it
/// is, or else all that contain it. Refuses a broken expression.
std::vector<bool> namesPickedBy(std::string_view pattern, const std::vector<std::string>& names);

} // namespace fabricscape
