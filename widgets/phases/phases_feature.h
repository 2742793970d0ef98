#pragma once

#include "widgets/views/section.h"

namespace fabricscape {

/// A slider through the build phases, with a button that plays them. It hides while the design has only one.
QWidget* makePhaseBar(Editor& editor);
/// Charts of what each phase adds, on the Cost page.
Section* makePhasesSection(Editor& editor);

/// Asks for the number of phases, and deals the racks into them.
void askForPhases(Editor& editor);
void askForPhaseNames(Editor& editor);
/// Asks for the phase of the selected racks, or of those in the selected hall.
void askForPhaseOfSelection(Editor& editor);
void giveSwitchesTheirPhases(Editor& editor);

} // namespace fabricscape
