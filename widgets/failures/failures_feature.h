#pragma once

#include "widgets/views/section.h"
#include "widgets/views/tool.h"

namespace fabricscape {

Section* makeVerdictSection(Editor& editor);
Section* makeScenariosSection(Editor& editor);
/// `showPins` lays the ranked risks over the floor.
Section* makeRisksSection(Editor& editor, std::function<void(std::vector<Pin>)> showPins);
Section* makeClimateSection(Editor& editor);

std::unique_ptr<Tool> makeBreakTool(Editor& editor, const Canvas& canvas);

} // namespace fabricscape
