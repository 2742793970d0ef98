#pragma once

#include <string>
#include <vector>

namespace fabricscape {

/// Returns which of the names the pattern matches, ignoring letter case. The pattern is a regular expression if it
/// contains ".*", a backslash or one of ^ $ + | (. Otherwise it is a comma-separated list of globs, such as
/// "ufm*,login[1-4]". Plain text matches the name equal to it or, if there is none, all names that contain it. Refuses
/// a broken expression.
std::vector<bool> namesPickedBy(std::string_view pattern, const std::vector<std::string>& names);

} // namespace fabricscape
