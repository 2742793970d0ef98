#pragma once

#include "model/recipe/fabric_plan.h"

namespace fabricscape {

/// Sizes the compute network of a rail, top-of-rack or rail-only fat tree. Refuses one that the switches cannot make.
/// `drawnRacks` are the servers of a floor that stands already, if there is one.
FabricPlan planFatTree(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks);

} // namespace fabricscape
