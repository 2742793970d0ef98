#pragma once

#include "widgets/paint/floor/floor_scene.h"

namespace fabricscape {

/// Adds what is said over the drawing: failure marks, the story, a collision, the bottleneck, findings and callouts.
void addRemarks(const ShownSnapshot& snapshot, FloorScene& scene);

} // namespace fabricscape
