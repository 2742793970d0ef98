#pragma once

#include "model/recipe/hall_plan.h"

namespace fabricscape {

/// Adds the halls to the design in a grid, those without servers in the middle, and joins them by ducts.
void layOutCampus(Design& design, const std::vector<HallContents>& halls, double hallPowerW);

} // namespace fabricscape
