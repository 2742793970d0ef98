#pragma once

#include "widgets/document/editor.h"

/// Dialogs that add to the design or look into it. They return at once.
namespace fabricscape {

/// Asks how many copies of the selected racks, hall or keep-outs to add, and where.
void repeatSelection(Editor& editor);
void addSwitchesForMe(Editor& editor);
/// Asks for a picture and starts scaling it; with one already there, offers to move, rescale or remove it.
void editFloorPlan(Editor& editor);
void loadFloorPlan(Editor& editor, const QString& path);
/// Asks how long the span between two points of the floor plan really is.
void askFloorPlanScale(Editor& editor, Point from, Point to);
void choosePriceList(Editor& editor);
void askWhatToFind(Editor& editor);

} // namespace fabricscape
