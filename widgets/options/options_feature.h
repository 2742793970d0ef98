#pragma once

#include "widgets/document/tasks.h"
#include "widgets/views/section.h"

namespace fabricscape {

/// Makes the section that says what the option on show saves and loses. `addJob` opens the form for a new job.
Section* makeOptionSection(Editor& editor, Tasks& tasks, Editor::Command addJob);
/// Makes the section that suggests remedies for the failures on show.
Section* makeHelpSection(Editor& editor);

/// Asks which settings to vary, and saves an option for every combination.
void varySettings(Editor& editor);

/// Shows an option beside the design, replacing any other. Passing `designAsAnOption()` ends the comparison.
void showOption(Editor& editor, const Option& option);
void endShowingOption(Editor& editor);
/// Shows another whole design as an option, routed as its saved collective says. In the Options view, it is saved as an
/// option instead.
void showOtherDesign(Editor& editor, Design design);
/// Like `showOtherDesign`, with a copy of the open design as it is now, so that later edits can be compared with it.
void showDesignAsItIs(Editor& editor);

/// `keepOption` saves an option in the design, and `adoptOption` makes it the design. Each is one undo step.
void keepOption(Editor& editor, const Option& option);
void adoptOption(Editor& editor, Tasks& tasks, const Option& option);
/// Buttons that adopt, keep or drop the option on show. They hide while there is none.
QWidget* makeDecisionButtons(Editor& editor, Tasks& tasks);

} // namespace fabricscape
