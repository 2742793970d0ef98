#pragma once

#include "widgets/views/section.h"
#include "widgets/views/tool.h"

namespace fabricscape {

Section* makeVerdictSection(Editor& editor);
Section* makeScenariosSection(Editor& editor);
/// `showPins` lays the ranked risks over the floor.
Section* makeRisksSection(Editor& editor, std::function<void(std::vector<Pin>)> showPins);
Section* makeUptimeSection(Editor& editor);

std::unique_ptr<Tool> makeBreakTool(Editor& editor, const Canvas& canvas);

/// Dialogs about failures. They return at once.

/// Fails, slows or flaps the selection, or anything by name.
void breakByName(Editor& editor);
void breakAtRandom(Editor& editor);
/// Saves the present failures in the design.
void saveScenario(Editor& editor);
void removeScenario(Editor& editor);
/// Opens a form for the failure rates, and for how long a checkpoint and a restart take.
void editReliability(Editor& editor);
void toggleFailover(Editor& editor);

/// Plays a time-lapse of failures on the floor, or ends it if it is playing.
void toggleTimeLapse(Editor& editor);

} // namespace fabricscape
