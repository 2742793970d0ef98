#pragma once

#include "widgets/panels/section.h"
#include "widgets/views/comparison_pane.h"

namespace fabricscape {

/// The differences between the baseline and the open design, as a table and as bars.
Section* makeCompareSection(Editor& editor, ComparisonPane& comparison);

} // namespace fabricscape
