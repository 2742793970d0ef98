#pragma once

#include "widgets/paint/floor/floor_geometry.h"

namespace fabricscape {

/// The line drawing of a floor plan, if the design has one.
void paintBackdrop(QPainter& painter, const FloorGeometry& floor);
/// Walls, with their doors, columns and keep-out areas.
void paintHalls(QPainter& painter, const FloorGeometry& floor);
/// Coolant units and power feeds.
void paintPlant(QPainter& painter, const FloorGeometry& floor);
/// Gives the places of their figures.
std::vector<QRectF> paintDimensionLines(QPainter& painter, const FloorGeometry& floor);

} // namespace fabricscape
