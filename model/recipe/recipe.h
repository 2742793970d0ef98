#pragma once

#include "model/recipe/fabric_plan.h"

namespace fabricscape {

/// "1,024 GPUs of DGX H100".
std::string usualDesignName(double gpus, const SystemPart& system);

/// Settles the recipe's parts, adding any that it makes to `parts`, and sizes its compute network or torus.
/// `drawnRacks` are the servers, if their halls are settled already.
FabricPlan planFabric(Recipe recipe, Catalog& parts, std::span<const ServerBatch> drawnRacks = {});

} // namespace fabricscape
