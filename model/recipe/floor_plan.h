#pragma once

#include "model/recipe/fabric_plan.h"

namespace fabricscape {

/// Gives the design the rack types, rows, halls, trays and ducts for a plan. Its parts must be there already.
void layOutFloor(Design& design, const FabricPlan& plan, const Recipe& recipe);

} // namespace fabricscape
