#include "model/compare/what_if.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/site/planner.h"
#include "model/training/placement.h"

#include "model/recipe/recipe_parts.h"
#include <cmath>

namespace fabricscape {

double Variant::valueOf(Knob knob) const
{
    const LeafPlacement usual = recipe.topology == Topology::TopOfRack ? LeafPlacement::Top : LeafPlacement::End;
    return std::array<double, enumCount<Knob>>{
        1.0 * recipe.gpus,
        1.0 * recipe.scaleUpGpus,
        recipe.denseRacks ? 1.0 : 0.0,
        recipe.oversubscription,
        1.0 * recipe.planes,
        1.0 * indexOf(recipe.optics),
        1.0 * indexOf(recipe.leafPlacement == LeafPlacement::Auto ? usual : recipe.leafPlacement),
        1.0 * indexOf(routing)}[indexOf(knob)];
}

void Variant::changeSystem(const SystemPart& system)
{
    if (system.id == recipe.system)
        return;
    recipe.system = system.id;
    recipe.scaleUpGpus = system.domainGpus;
    recipe.leafSwitch = recipe.spineSwitch = recipe.coreSwitch = "";
    recipe.tiers = recipe.podGpus = recipe.leafDownlinks = 0;
    recipe.rackPowerW = 0;
    recipe.denseRacks = recipe.railSpines = false;
    if (system.isTorusPod() || recipe.topology == Topology::Torus)
        recipe.topology = Topology::Rail; // A torus pod makes a torus of that.
    if (recipe.siting == Siting::AsManyAsFit)
        recipe.siting = Siting::GivenHalls;
}

void Variant::turn(Knob knob, double value)
{
    const auto whole = static_cast<int>(value);
    if (value == valueOf(knob))
        return;
    // Leaves go into the racks so that each rack's servers can reach theirs by copper, which rails do not allow.
    if (knob == Knob::LeafPlacement && recipe.topology <= Topology::TopOfRack)
        recipe.topology =
            static_cast<LeafPlacement>(whole) == LeafPlacement::End ? Topology::Rail : Topology::TopOfRack;
    if (knob == Knob::Gpus || knob == Knob::Planes)
        recipe.tiers = 0; // The fewest that fit.
    if (knob == Knob::Gpus && recipe.siting == Siting::AsManyAsFit)
        recipe.siting = Siting::GivenHalls; // So that a number that does not fit is refused.
    switch (knob) {
    case Knob::Gpus: recipe.gpus = whole; break;
    case Knob::ScaleUp: recipe.scaleUpGpus = whole; break;
    case Knob::Racks: recipe.denseRacks = whole != 0; break;
    case Knob::Oversubscription: recipe.oversubscription = value; break;
    case Knob::Planes: recipe.planes = whole; break;
    case Knob::Optics: recipe.optics = static_cast<Optics>(whole); break;
    case Knob::LeafPlacement: recipe.leafPlacement = static_cast<LeafPlacement>(whole); break;
    case Knob::Routing: routing = static_cast<Routing>(whole); break;
    }
}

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
    std::tie(recipe.gpus, recipe.system, recipe.scaleUpGpus) =
        std::tuple(static_cast<int>(cluster.bill.gpus), system.id, system.domainGpus);
    return recipe;
}

std::vector<double> settingsOf(Knob knob, const Variant& variant, const Catalog& parts)
{
    const int perServer = parts.system(variant.recipe.system).gpusPerServer;
    const double gpus = variant.recipe.gpus;
    std::vector<double> values = std::array<std::vector<double>, enumCount<Knob>>{
        {{gpus / 4, gpus / 2, gpus * 2, gpus * 4},
         {8, 16, 32, 64, 72, 144, 288},
         {0, canBeDenser(parts.system(variant.recipe.system)) ? 1.0 : 0.0},
         {1, 2, 3, 4, 7},
         {1, 2, 4},
         {0, 1, 2},
         {1, 2, 3},
         {0, 1}}}[indexOf(knob)];
    if (knob <= Knob::ScaleUp)
        std::erase_if(values, [&](double value) { return std::fmod(value, perServer) != 0 || value > limits::gpus; });
    // Any other size would leave GPUs over in every enclosure.
    if (const int own = parts.system(variant.recipe.system).inside.gpus; knob == Knob::ScaleUp && own > 0)
        std::erase_if(values, [&](double value) { return std::fmod(value, own) != 0 && std::fmod(own, value) != 0; });
    values.push_back(variant.valueOf(knob));
    sortDistinct(values);
    return values;
}

std::string describeSetting(Knob knob, double value)
{
    const auto index = static_cast<std::size_t>(value);
    switch (knob) {
    case Knob::Gpus: return counted(value, "GPU");
    case Knob::ScaleUp: return fmt::format("Domains of {}", formatCount(value));
    case Knob::Racks: return index == 0 ? "As sold" : "Denser, liquid-cooled";
    case Knob::Oversubscription: return formatRatio(value);
    case Knob::Planes: return counted(value, "plane");
    case Knob::Optics: return std::string(namesInOrder("Retimed optics", "Linear optics", "Co-packaged")[index]);
    case Knob::LeafPlacement:
        return std::string(namesInOrder("As usual", "Top of rack", "Middle of rack", "End of row, as rails")[index]);
    case Knob::Routing: break;
    }
    return index == 0 ? "Sprayed" : "Hashed";
}

Design redrawn(const Design& design, Recipe recipe, const Catalog& shipped)
{
    recipe.name.clear();
    const Catalog parts = design.parts.withDevicesOf(shipped);
    // On a site of its own, the numbers of the racks start where they do now.
    Design site = design;
    site.lastDeletedRack = design.rows.empty() ? 0 : std::ranges::min(design.rows, {}, &Row::firstRack).firstRack - 1;
    site.rows.clear();
    site.name.clear();
    const Design drawn = recipe.siting == Siting::Invented ? buildDesign(recipe, parts, design.assumptions)
                                                           : fillSite(site, recipe, parts).design;
    Design result = design;
    result.halls = drawn.halls;
    result.rackTypes = drawn.rackTypes;
    result.rows = drawn.rows;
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
        result.published.clear(); // They were about the cluster as it was built.
    if (design.name.empty() || (!design.parts.systems.empty() &&
                                design.name == usualDesignName(countGpus(design), design.parts.systems.front())))
        result.name = drawn.name;
    else if (result.published != design.published)
        result.name += ", varied";
    if (!design.rows.empty() && countGpus(drawn) != countGpus(design))
        result.jobs = fittedJobs(design.jobs, drawn);
    return result;
}

Design designOfVariant(const Cluster& cluster, const Design& design, const Variant& variant, const Catalog& shipped)
{
    Design varied = variant.recipe == recipeOf(cluster) ? design : redrawn(design, variant.recipe, shipped);
    varied.collective.routing = variant.routing == usualRoutingOf(varied) ? "" : nameOf(variant.routing);
    return varied;
}

bool hasHandEdits(const Design& design, const Catalog& shipped)
{
    try {
        Design fresh = redrawn(design, design.recipe, shipped);
        fresh.parts = design.parts;
        fresh.protocol = protocolOf(fresh) == protocolOf(design) ? design.protocol : fresh.protocol;
        return !sameDrawing(fresh, design);
    } catch (const InputError&) {
        return true;
    }
}

} // namespace fabricscape
