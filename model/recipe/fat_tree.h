#pragma once

#include "model/recipe/fabric_plan.h"

namespace fabricscape {

/// Sizes the compute network of a rail, top-of-rack or rail-only fat tree. Refuses one that the switches cannot make.
FabricPlan planFatTree(const Recipe& recipe, const Catalog& catalog);

/// Only the servers and their leaves, without uplinks.
FabricPlan planLeaves(const Recipe& recipe, const Catalog& catalog);

} // namespace fabricscape
