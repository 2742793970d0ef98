#pragma once

#include "model/design/design.h"

/// How the parts of a site are saved, and shown in forms.
namespace fabricscape {

constexpr Bounds floorCoordinates{-limits::coordinateM, limits::coordinateM};
constexpr Bounds floorExtents{limits::smallestExtentM, 2 * limits::coordinateM};
constexpr Bounds trayRuns{0, 1e6};
constexpr Bounds trayWidths{0, 10};

void visitFields(FieldVisitor& fields, Box& box);
void visitFields(FieldVisitor& fields, KeepOut& keepOut);
void visitFields(FieldVisitor& fields, Hall& hall);
void visitFields(FieldVisitor& fields, Tray& tray);
void visitFields(FieldVisitor& fields, PlantUnit& unit);
void visitFields(FieldVisitor& fields, DimensionLine& line);
void visitFields(FieldVisitor& fields, FloorPlan& plan);

/// "1, 3", counting from 1; empty for all planes.
std::string formatPlanes(PlaneSet planes);

} // namespace fabricscape
