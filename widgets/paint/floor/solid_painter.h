#pragma once

#include "widgets/paint/floor/floor_geometry.h"

/// The floor in 3D: the same scene as the plan's, with heights.
namespace fabricscape {

/// Gives the places of the labels.
std::vector<QRectF> paintSolidFloor(QPainter& painter, const FloorGeometry& floor);
/// Outlines the tops of the members' racks and plant, their hall, and their stretch of tray.
void paintSolidOutlines(QPainter& painter, const FloorGeometry& floor, const Members& members, const QColor& color);

} // namespace fabricscape
