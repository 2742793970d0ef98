#pragma once

#include "widgets/views/section.h"

namespace fabricscape {

/// What a capture differs in, or what is odd in an imported design.
Section* makeWiringSection(Editor& editor);

} // namespace fabricscape
