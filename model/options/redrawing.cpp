#include "model/options/redrawing.h"

#include "model/design/rack_load.h"
#include "model/site/planner.h"
#include "model/training/placement.h"

#include <cmath>

namespace fabricscape {

Recipe recipeOf(const Cluster& cluster)
{
    const Fabric& fabric = cluster.fabric;
    Recipe recipe = cluster.design().recipe;
    if (fabric.gpus.empty())
        return {.gpus = 0};
    const SystemPart& system = fabric.systemOf(fabric.gpus.front().server);
    if (recipe.gpus == 0) {
        recipe = {.planes = fabric.planes, .protocol = cluster.design().protocol};
        for (const double ratio : cluster.bill.network(Network::Compute).oversubscriptionByTier)
            recipe.oversubscription = std::max(recipe.oversubscription, std::round(ratio));
        for (const DeviceId device : fabric.devices.ids())
            if (fabric.devices[device].role == Role::Leaf && fabric.devices[device].network == Network::Compute)
                recipe.leafSwitch = fabric.switchOf(device).id;
    }
    recipe.gpus = static_cast<int>(cluster.bill.gpus);
    recipe.system = system.id;
    recipe.buildPhases = cluster.lastPhase();
    recipe.scaleUpGpus = system.domainGpus;
    return recipe;
}

Design redrawn(const Design& design, Recipe recipe, const Catalog& shipped, Draft* draft)
{
    recipe.name.clear();
    const Catalog parts = design.parts.withDevicesOf(shipped);
    // When the design keeps its own buildings, rack numbers start where they do now.
    Design site = design;
    site.lastDeletedRack = design.rows.empty() ? 0 : std::ranges::min(design.rows, {}, &Row::firstRack).firstRack - 1;
    site.rows.clear();
    site.name.clear();
    const Design drawn = recipe.siting == Siting::Invented ? buildDesign(recipe, parts, design.assumptions, draft)
                                                           : fillSite(site, recipe, parts, draft).design;
    Design result = design;
    result.halls = drawn.halls;
    result.rackTypes = drawn.rackTypes;
    result.rows = drawn.rows;
    if (std::ssize(design.buildPhases) > recipe.buildPhases)
        result.buildPhases.clear();
    result.trays = drawn.trays;
    result.plant = drawn.plant;
    result.dimensionLines = drawn.dimensionLines;
    result.layers = drawn.layers;
    result.parts = drawn.parts;
    result.protocol = drawn.protocol;
    result.recipe = drawn.recipe;
    result.addedLinks.clear();
    result.adapterPorts = 1;
    result.lastDeletedRack = 0;
    result.guesses.clear();
    result.linkChanges.clear();
    if (!design.rows.empty())
        result.published.clear(); // They described the cluster as it was built.
    if (design.name.empty() || (!design.parts.systems.empty() &&
                                design.name == usualDesignName(countGpus(design), design.parts.systems.front())))
        result.name = drawn.name;
    else if (result.published != design.published)
        result.name += ", varied";
    if (!design.rows.empty() && countGpus(drawn) != countGpus(design))
        result.jobs = fittedJobs(design.jobs, drawn);
    return result;
}

Basis basisOf(const Design& design, const Cluster& cluster, const Catalog& shipped)
{
    Basis basis{recipeOf(cluster)};
    // The halls are not the user's own if an import invented them, or if the planner did. A recipe's design without
    // plant comes from a planner that added none, and its halls count as invented too.
    bool hasOwnHalls = design.recipe.gpus == 0 && design.guesses.empty();
    try {
        if (design.recipe.gpus > 0) {
            Design plain = redrawn(design, design.recipe, shipped);
            plain.parts = design.parts;
            plain.protocol = protocolOf(plain) == protocolOf(design) ? design.protocol : plain.protocol;
            basis.isPlain = sameDrawing(plain, design);
            hasOwnHalls = plain.halls != design.halls && !design.plant.empty();
        }
    } catch (const InputError&) {
        basis.isPlain = false;
    }
    if (hasOwnHalls && !design.halls.empty() && basis.recipe.siting == Siting::Invented)
        basis.recipe.siting = Siting::GivenHalls;
    return basis;
}

} // namespace fabricscape
