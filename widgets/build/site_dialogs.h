#pragma once

#include "widgets/document/editor.h"

/// Commands that make buildings and fill them. Those that open a dialog return at once.
namespace fabricscape {

void askForBuildings(Editor& editor);
/// For the selected hall, or else for all.
void askForColumnGrid(Editor& editor);
void askHowToFillSite(Editor& editor);
void askForPlant(Editor& editor);
void sizeTraysAndDucts(Editor& editor);
void layDuctsAnew(Editor& editor);

} // namespace fabricscape
