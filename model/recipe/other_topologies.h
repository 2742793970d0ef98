#pragma once

#include "model/recipe/fabric_plan.h"

namespace fabricscape {

/// A balanced dragonfly: a quarter of each switch's ports to servers, half within its group, a quarter to other groups.
FabricPlan planDragonfly(const Recipe& recipe, const Catalog& catalog);
/// Whole racks of chips as cubes of a 3D torus, their faces joined through optical circuit switches.
FabricPlan planTorus(const Recipe& recipe, const Catalog& catalog);

} // namespace fabricscape
