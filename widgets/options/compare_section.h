#pragma once

#include "widgets/views/section.h"

namespace fabricscape {

/// The differences between the two designs on show, as a table and as bars. `addJob` opens the form for a new job.
Section* makeCompareSection(Editor& editor, Editor::Command addJob);

/// Puts a design beside the open one, in place of any baseline or what-if. It is routed as its saved collective is.
void pinBaseline(Editor& editor, Design design);
/// The same, for the open design as it is now.
void pinOpenDesign(Editor& editor);
void endComparison(Editor& editor);

} // namespace fabricscape
