#pragma once

#include "widgets/panels/section.h"

namespace fabricscape {

class FloorView;
class RackView;

/// The left panel: what is shown, and what can be added.
Section* makeLayersSection(Editor& editor);
Section* makeColoringSection(Editor& editor);
Section* makePaletteSection(Editor& editor, FloorView& floor, RackView& rack);

/// The right panel: what the design and the selection come to.
Section* makeTraceSection(Editor& editor);
Section* makeInspectorSection(Editor& editor);
Section* makeProblemsSection(Editor& editor);
Section* makeVerdictSection(Editor& editor);
Section* makeTrainingSection(Editor& editor);
Section* makeHotSpotsSection(Editor& editor);

Section* makeScenariosSection(Editor& editor);
QWidget* makeLoadsSection(Editor& editor);
Section* makeRisksSection(Editor& editor);
Section* makeClimateSection(Editor& editor);

Section* makeWiringSection(Editor& editor);

} // namespace fabricscape
