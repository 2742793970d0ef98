#pragma once

#include "model/recipe/recipe.h"

namespace fabricscape {

/// Completes the design's servers into the recipe's compute network: switch racks on free floor near what they serve,
/// units and pods, and layers. The recipe's GPUs and system are taken from the floor. Any compute switches and
/// layers that the design had are replaced, and so is its recipe.
void addSwitches(Design& design, Recipe recipe, const Catalog& shipped);

} // namespace fabricscape
