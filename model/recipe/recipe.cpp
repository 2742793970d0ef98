#include "model/recipe/recipe.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/recipe/fat_tree.h"
#include "model/recipe/floor_plan.h"

namespace fabricscape {

Design buildDesign(const Recipe& recipe, const Catalog& catalog)
{
    if (recipe.gpus < 1 || recipe.gpus > limits::gpus)
        refuse("a design holds from 1 to {} GPUs, not {}", formatCount(limits::gpus), formatCount(recipe.gpus));
    const FabricPlan plan = planFatTree(recipe, catalog);

    Design design;
    design.name =
        recipe.name.empty()
            ? fmt::format("{} GPUs of {}", formatCount(plan.servers * plan.system.gpusPerServer), plan.system.name)
            : recipe.name;
    design.parts = catalog.withoutDevices();
    design.parts.systems.add(plan.system);
    for (const SwitchSet& set : plan.switches)
        design.parts.adopt(catalog, set.part);
    design.layers = plan.layers;
    layOutFloor(design, plan, recipe);
    validate(design);
    return design;
}

} // namespace fabricscape
