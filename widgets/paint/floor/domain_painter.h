#pragma once

#include "widgets/paint/floor/floor_geometry.h"

namespace fabricscape {

/// Outlines and labels each scale-up domain in view: around its racks, or around its servers once they are shown. Gives
/// the places of the labels.
std::vector<QRectF> paintDomains(QPainter& painter, const FloorGeometry& floor);
/// The traffic of domains that span racks.
void addParticlesBetweenRacks(Particles& particles, const FloorGeometry& floor);

} // namespace fabricscape
