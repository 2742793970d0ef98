#pragma once

#include "widgets/paint/floor/floor_geometry.h"
#include "widgets/paint/notes.h"

namespace fabricscape {

/// Outlines and labels each scale-up domain in view: around its racks, or around its servers once they are shown.
void paintDomains(QPainter& painter, const FloorGeometry& floor, Notes& notes);
/// Outlines and labels the scale-up domains in the 3D view, around the tops of the racks.
void paintSolidDomains(QPainter& painter, const FloorGeometry& floor, Notes& notes);
/// Adds dots for the scale-up traffic of domains that span racks.
void addParticlesBetweenRacks(Particles& particles, const FloorGeometry& floor);

} // namespace fabricscape
