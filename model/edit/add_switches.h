#pragma once

#include "model/recipe/recipe.h"

/// The planner's work on a floor whose servers stand already.
namespace fabricscape {

/// Completes the design's servers into the recipe's networks: switch racks on free floor near what they serve, units
/// and pods, and layers. The recipe's GPUs and system are taken from the floor. It replaces the compute network, the
/// other networks that the recipe names, and the plant. With several planes it lays the ducts anew too.
void addSwitches(Design& design, Recipe recipe, const Catalog& shipped);
/// Adds or replaces only the recipe's front-end, storage and management networks.
void addOtherNetworks(Design& design, const Recipe& recipe, const Catalog& shipped);
/// Replaces the coolant units and power feeds, and changes nothing else.
void replacePlant(Design& design, Redundancy power, Redundancy cooling);

} // namespace fabricscape
