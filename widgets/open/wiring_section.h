#pragma once

#include "widgets/views/section.h"

namespace fabricscape {

/// Makes the section that lists how a capture differs from the design, or the oddities of an imported design.
Section* makeWiringSection(Editor& editor);

} // namespace fabricscape
