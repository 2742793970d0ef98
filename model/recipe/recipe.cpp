#include "model/recipe/recipe.h"

#include "model/base/quantity.h"
#include "model/recipe/fat_tree.h"
#include "model/recipe/other_topologies.h"
#include "model/recipe/recipe_parts.h"

namespace fabricscape {

FabricPlan planFabric(Recipe recipe, Catalog& parts, std::span<const ServerBatch> drawnRacks)
{
    parts = settleParts(recipe, parts);
    FabricPlan plan = (recipe.topology == Topology::Torus       ? planTorus
                       : recipe.topology == Topology::Dragonfly ? planDragonfly
                                                                : planFatTree)(recipe, parts, drawnRacks);
    plan.protocol = recipe.protocol;
    for (Layer& layer : plan.layers) {
        layer.splitsPathways =
            recipe.twoPathways && recipe.planes == 1 && !recipe.dualHomed && layer.from != Role::Server;
        layer.linearOptics = recipe.optics == Optics::Linear;
        layer.patchPanels = layer.from == Role::Server ? 0 : recipe.patchPanels;
    }
    return plan;
}

std::string usualDesignName(double gpus, const SystemPart& system)
{
    return fmt::format("{} GPUs of {}", formatCount(gpus), system.name);
}

} // namespace fabricscape
