#pragma once

#include "model/importing/import_choices.h"

namespace fabricscape {

/// Detects the format from the content. Anything unrecognized is taken to be a cable list.
ImportFormat detectFormat(std::string_view content);

/// These say what a file that cannot be imported seems to be, and what to do about it: "this seems to be a PDF; ...".
/// `describeForeignBytes` takes raw, undecoded bytes.
std::optional<std::string> describeForeignBytes(std::string_view start);
std::optional<std::string> describeForeignText(std::string_view text);

} // namespace fabricscape
