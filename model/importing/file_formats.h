#pragma once

#include "model/importing/import_choices.h"

namespace fabricscape {

/// By content. What looks like nothing else is a cable list.
ImportFormat detectFormat(std::string_view content);

/// These say what a file that cannot be imported seems to be, and the way on: "this seems to be a PDF; ...".
/// The first takes bytes that were never decoded.
std::optional<std::string> describeForeignBytes(std::string_view start);
std::optional<std::string> describeForeignText(std::string_view text);

} // namespace fabricscape
