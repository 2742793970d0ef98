#pragma once

#include "widgets/document/tasks.h"
#include "widgets/views/section.h"

namespace fabricscape {

/// What the option on show saves and loses. `addJob` opens the form for a new job.
Section* makeOptionSection(Editor& editor, Tasks& tasks, Editor::Command addJob);
/// The remedies for the failures on show.
Section* makeHelpSection(Editor& editor);

/// Asks which settings to vary, and saves an option for every combination.
void varySettings(Editor& editor);

/// Shows an option beside the design, in place of any other. The design itself ends that.
void showOption(Editor& editor, const Option& option);
void endShowingOption(Editor& editor);
/// The same for a whole design, which is routed as its saved collective is. The Options view saves it instead.
void showOtherDesign(Editor& editor, Design design);
/// The same for the open design as it is now.
void showDesignAsItIs(Editor& editor);

/// Each is one undo step.
void keepOption(Editor& editor, const Option& option);
void adoptOption(Editor& editor, Tasks& tasks, const Option& option);
/// Buttons that adopt, keep or drop the option on show. They hide while there is none.
QWidget* makeDecisionButtons(Editor& editor, Tasks& tasks);

} // namespace fabricscape
