#pragma once

#include "widgets/document/editor.h"

/// Commands that make buildings and fill them. Those that open a dialog return at once.
namespace fabricscape {

void askForBuildings(Editor& editor);
/// Asks for the column grid of the selected hall, or of all halls if none is selected.
void askForColumnGrid(Editor& editor);
void askHowToFillSite(Editor& editor);
void askForPlant(Editor& editor);
void sizeTraysAndDucts(Editor& editor);
void layDuctsAnew(Editor& editor);

} // namespace fabricscape
