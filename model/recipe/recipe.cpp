#include "model/recipe/recipe.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/recipe/fat_tree.h"
#include "model/recipe/floor_plan.h"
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
        layer.linearOptics = recipe.optics == Optics::Linear;
        layer.patchPanels = layer.from == Role::Server ? 0 : recipe.patchPanels;
    }
    return plan;
}

std::string usualDesignName(double gpus, const SystemPart& system)
{
    return fmt::format("{} GPUs of {}", formatCount(gpus), system.name);
}

Design buildDesign(const Recipe& recipe, const Catalog& shipped)
{
    if (recipe.gpus < 1 || recipe.gpus > limits::gpus)
        refuse("a design holds from 1 to {} GPUs, not {}", formatCount(limits::gpus), formatCount(recipe.gpus));
    Catalog catalog = shipped;
    FabricPlan plan = planFabric(recipe, catalog);
    std::vector<ServiceNetwork> services;
    for (const Network network : recipe.otherNetworks)
        if (network != Network::Compute && network != Network::ScaleUp)
            services.emplace_back(network, plan, catalog);

    Design design;
    design.name = recipe.name.empty()
                      ? usualDesignName(serversIn(plan.leafGroups) * plan.system.gpusPerServer, plan.system)
                      : recipe.name;
    design.parts = catalog.withoutDevices();
    design.parts.systems.add(plan.system);
    for (const SwitchSet& set : plan.switches)
        design.parts.adopt(catalog, set.part);
    design.layers = plan.layers;
    design.protocol = plan.protocol;
    design.recipe = recipe;
    design.recipe.name.clear();
    layOutFloor(design, plan, services, recipe);
    validate(design);
    return design;
}

} // namespace fabricscape
