#pragma once

#include "model/recipe/service_networks.h"

namespace fabricscape {

/// Gives the design the rack types, rows, halls, trays and ducts for a plan, and its service networks' layers. Its
/// parts must be there already.
void layOutFloor(Design& design, const FabricPlan& plan, const std::vector<ServiceNetwork>& services,
                 const Recipe& recipe);

} // namespace fabricscape
