#pragma once

#include "model/recipe/fabric_plan.h"

namespace fabricscape {

/// A balanced dragonfly: a quarter of each switch's ports to servers, half within its group, a quarter to other groups.
/// Servers that one switch can hold get just that switch.
FabricPlan planDragonfly(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks);
/// Whole racks of chips as cubes of a 3D torus, their faces joined through optical circuit switches.
FabricPlan planTorus(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks);

} // namespace fabricscape
