#pragma once

#include "widgets/paint/floor/floor_geometry.h"
#include "widgets/paint/notes.h"

/// The floor in 3D: the same scene as the plan's, with heights.
namespace fabricscape {

void paintSolidFloor(QPainter& painter, const FloorGeometry& floor, Notes& notes);
/// Outlines the tops of the members' racks and plant, their hall, and their stretch of tray.
void paintSolidOutlines(QPainter& painter, const FloorGeometry& floor, const Members& members, const QColor& color);

} // namespace fabricscape
