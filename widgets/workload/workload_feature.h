#pragma once

#include "widgets/views/section.h"

namespace fabricscape {

Section* makeTrainingSection(Editor& editor);
Section* makeHotSpotsSection(Editor& editor);
QWidget* makeLoadsSection(Editor& editor);

} // namespace fabricscape
