#pragma once

#include "widgets/paint/floor/floor_geometry.h"

namespace fabricscape {

/// Trays and ducts as ribbons, as wide as their strands and colored by their hottest link. Hot spots get a halo.
void paintRibbons(QPainter& painter, const FloorGeometry& floor);
/// Paints the ribbons in the 3D view, above the racks, with the cables that drop into them.
void paintSolidRibbons(QPainter& painter, const FloorGeometry& floor);
/// Paints the routes of the cables that wiring findings refer to.
void paintFlaggedLinks(QPainter& painter, const FloorGeometry& floor);

} // namespace fabricscape
