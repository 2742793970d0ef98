#pragma once

#include "widgets/paint/floor/floor_geometry.h"
#include "widgets/paint/notes.h"

namespace fabricscape {

/// The picture of a floor plan, if the design has one.
void paintFloorPlan(QPainter& painter, const FloorGeometry& floor);
/// The line drawing of a floor plan, if the design has one.
void paintBackdrop(QPainter& painter, const FloorGeometry& floor);
/// Walls, with their doors, columns and keep-out areas.
void paintHalls(QPainter& painter, const FloorGeometry& floor);
/// The rows and the plant of later build phases, as outlines on the floor.
void paintLaterPhases(QPainter& painter, const FloorGeometry& floor);
/// Coolant units and power feeds.
void paintPlant(QPainter& painter, const FloorGeometry& floor);
void paintDimensionLines(QPainter& painter, const FloorGeometry& floor, Notes& notes);

} // namespace fabricscape
