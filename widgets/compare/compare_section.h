#pragma once

#include "widgets/compare/comparison_pane.h"
#include "widgets/panels/section.h"

namespace fabricscape {

/// The differences between the baseline and the open design, as a table and as bars.
Section* makeCompareSection(Editor& editor, ComparisonPane& comparison);

} // namespace fabricscape
