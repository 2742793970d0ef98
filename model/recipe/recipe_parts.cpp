#include "model/recipe/recipe_parts.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/parts/system_inside.h"

namespace fabricscape {
namespace {

/// Estimates per 800G of a switch's ports. The price is the per-port difference between the Q3450 and the Q3400.
constexpr double coPackagedWattsPer800G = 4.5;
constexpr double coPackagedUsdPer800G = 380;

/// Returns the protocol's usual switch that is fast enough for the recipe's links.
std::string usualSwitch(const Recipe& recipe, const Catalog& catalog)
{
    const int gbps = catalog.system(recipe.system).adapterGbps;
    switch (recipe.protocol) {
    case FabricProtocol::Roce: return "tomahawk5";
    case FabricProtocol::SpectrumX: return "sn5600";
    case FabricProtocol::UltraEthernet: return "tomahawk6";
    default: return gbps / recipe.planes > 400 ? "q3400" : gbps > 200 ? "qm9700" : "qm8700";
    }
}

/// The same switch with its optics built in, so that a comparison changes nothing else.
std::string coPackagedTwin(const std::string& id, Catalog& catalog)
{
    SwitchPart part = catalog.switchPart(id);
    if (part.coPackaged || catalog.findSwitch(part.id + "-cpo").valid())
        return part.coPackaged ? part.id : part.id + "-cpo";
    const double per800G = part.cageGbps / 800.0;
    const int cagesInPrice = part.lineCardCages > 0 ? part.baseCages : part.cages;
    part.id += "-cpo";
    part.name += ", co-packaged";
    part.coPackaged = true;
    part.powerW += cagesInPrice * per800G * coPackagedWattsPer800G;
    part.lineCardPowerW += part.lineCardCages * per800G * coPackagedWattsPer800G;
    part.lineCardCostUsd += part.lineCardCages * per800G * coPackagedUsdPer800G;
    if (part.costUsd)
        *part.costUsd += cagesInPrice * per800G * coPackagedUsdPer800G;
    part.grades["power_w"] = part.grades["cost_usd"] = nameOf(Grade::Estimate);
    part.source = fmt::format("Not a product: the plain switch plus {} W and ${} for each 800G", coPackagedWattsPer800G,
                              coPackagedUsdPer800G);
    return catalog.switches[catalog.switches.add(part)].id;
}

} // namespace

bool canBeDenser(const SystemPart& system)
{
    return system.serversPerSystem == 1 && !system.isTorusPod();
}

Catalog settleParts(Recipe& recipe, const Catalog& catalog)
{
    Catalog parts = catalog;
    SystemPart& system = parts.systems[parts.findSystem(catalog.system(recipe.system).id)];
    if (system.gpusPerServer == 0)
        refuse("{} has no GPUs", system.name);
    if (system.isTorusPod() && recipe.topology == Topology::Rail)
        recipe.topology = Topology::Torus;
    if (recipe.scaleUpGpus > 0 && recipe.scaleUpGpus != system.domainGpus) {
        if (system.isTorusPod())
            refuse("a torus is one scale-up domain, of all its chips");
        if (recipe.scaleUpGpus % system.gpusPerServer != 0 && system.gpusPerServer % recipe.scaleUpGpus != 0)
            refuse("a scale-up domain is whole servers of {} GPUs, or an even part of one, and {} is neither",
                   system.gpusPerServer, formatCount(recipe.scaleUpGpus));
        system.inside = insideOf(system); // Fix the default inside now, or it would grow with the domain.
        system.domainGpus = recipe.scaleUpGpus;
        system.grades["domain_gpus"] = nameOf(Grade::UsersOwn);
    }
    if (recipe.denseRacks && !canBeDenser(system))
        refuse("{} fills its rack as it is sold, so its racks cannot be made denser", system.name);
    system.isDense = recipe.denseRacks;
    if (recipe.leafSwitch.empty())
        recipe.leafSwitch = usualSwitch(recipe, catalog);
    const SwitchPart& leaf = catalog.switchPart(recipe.leafSwitch);
    if (recipe.protocol != FabricProtocol::Auto &&
        (recipe.protocol == FabricProtocol::InfiniBand) != (leaf.protocol == Protocol::InfiniBand))
        refuse("{} speaks {}, not {}", leaf.name, titleOf(leaf.protocol), titleOf(recipe.protocol));
    if (recipe.protocol == FabricProtocol::Auto && recipe.topology != Topology::Torus)
        recipe.protocol = leaf.usualProtocol;
    for (std::string* id : {&recipe.leafSwitch, &recipe.spineSwitch, &recipe.coreSwitch})
        if (recipe.optics == Optics::CoPackaged && !id->empty())
            *id = coPackagedTwin(*id, parts);
    return parts;
}

} // namespace fabricscape
