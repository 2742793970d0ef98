#pragma once

#include "model/design/design.h"

#include <set>

namespace fabricscape {

/// "1,024 GPUs of DGX H100".
std::string usualDesignName(double gpus, const SystemPart& system);

/// Writes an ordinary design, or refuses and says what would fit.
Design buildDesign(const Recipe& recipe, const Catalog& shipped);

/// Settles the recipe's parts, adding any that it makes to `parts`, and sizes its compute network or torus.
struct FabricPlan planFabric(Recipe recipe, Catalog& parts);

} // namespace fabricscape
