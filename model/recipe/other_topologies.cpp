#include "model/recipe/other_topologies.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/recipe/fat_tree.h"
#include "model/recipe/rack_fit.h"

namespace fabricscape {

FabricPlan planDragonfly(const Recipe& recipe, const Catalog& catalog)
{
    const SystemPart& system = catalog.system(recipe.system);
    const SwitchPart& part = catalog.switchPart(recipe.leafSwitch);
    const int ports = part.portsAt(system.adapterGbps / recipe.planes);
    if (recipe.tiers > 1 || recipe.dualHomed || recipe.railSpines)
        refuse("a dragonfly has one tier of switches, with each server on one of them");

    // Servers and their leaves stand as in a top-of-rack fabric, so the plan of one such unit gives those.
    Recipe unit = recipe;
    unit.topology = Topology::TopOfRack;
    unit.leafDownlinks = recipe.leafDownlinks > 0 ? recipe.leafDownlinks : std::max(system.gpusPerServer, ports / 4);
    FabricPlan plan = planLeaves(unit, catalog);
    const int downlinks = plan.layers.front().downlinks;
    const int leavesPerUnit = plan.switches.front().count / recipe.planes;
    const int unitGpus = plan.serversPerUnit * system.gpusPerServer;
    plan.unitsPerPod = std::max(1, recipe.podGpus > 0 ? divideUp(recipe.podGpus, unitGpus) : ports / 2 / leavesPerUnit);
    const int groupSwitches = plan.unitsPerPod * leavesPerUnit;
    const int globalLinks = std::min(ports - downlinks - (groupSwitches - 1),
                                     std::max(1, static_cast<int>(std::lround(downlinks / recipe.oversubscription))));
    if (globalLinks < 1)
        refuse("a group of {} switches, each with {} downlinks, leaves a {} no port for other groups", groupSwitches,
               downlinks, part.name);
    if (const double most = (1.0 * groupSwitches * globalLinks + 1) * plan.unitsPerPod * unitGpus; recipe.gpus > most)
        refuse("a dragonfly of {}-port switches ends at {} GPUs, and {} were asked for. What would fit: a larger "
               "switch, or a fat tree",
               ports, formatCount(most), formatCount(recipe.gpus));
    const Layer peers{.from = Role::Leaf, .to = Role::Leaf, .gbps = plan.layers.front().gbps, .media = recipe.media};
    plan.layers.insert(plan.layers.end(), 2, peers);
    std::tie(plan.layers[1].name, plan.layers[1].scope, plan.layers[1].pattern) =
        std::tuple("Within groups", Scope::Pod, Pattern::AllPairs);
    std::tie(plan.layers[2].name, plan.layers[2].pattern, plan.layers[2].uplinks) =
        std::tuple("Between groups", Pattern::Dragonfly, globalLinks);
    return plan;
}

FabricPlan planTorus(const Recipe& recipe, const Catalog& catalog)
{
    constexpr int cubeEdge = 4;
    constexpr int rackChips = cubeEdge * cubeEdge * cubeEdge;
    FabricPlan plan{.system = catalog.system(recipe.system), .leafPlacement = LeafPlacement::End};
    if (plan.system.scaleUpKind != ScaleUpKind::Torus)
        refuse("a torus needs chips with links of their own to six neighbors, such as tpu-v4; {} has none",
               plan.system.name);
    const auto mirrors = std::ranges::find_if(catalog.switches, &SwitchPart::switchesCircuits);
    if (mirrors == catalog.switches.end() || rackChips % plan.system.gpusPerServer != 0)
        refuse("a torus needs an optical circuit switch among the parts, and servers that divide a rack of {} chips",
               rackChips);
    const int racks = divideUp(recipe.gpus, rackChips);
    if (2 * racks > mirrors->cages)
        refuse("a torus on circuit switches of {} ports ends at {} chips, and {} were asked for", mirrors->cages,
               formatCount(mirrors->cages / 2.0 * rackChips), formatCount(recipe.gpus));
    plan.rackPowerW = recipe.rackPowerW > 0 ? recipe.rackPowerW : plan.system.rackPowerW;
    plan.serversPerRack = plan.serversPerUnit = rackChips / plan.system.gpusPerServer;
    if (serversThatFit(plan.system, emptyRack(plan.rackPowerW), catalog) < plan.serversPerRack)
        refuse("a rack of {} does not hold a cube of {} chips; raise its power limit", formatPower(plan.rackPowerW),
               rackChips);
    plan.servers = racks * plan.serversPerRack;
    plan.switches = {{.part = mirrors->id, .network = Network::ScaleUp, .count = 3 * cubeEdge * cubeEdge}};
    plan.layers = {{.name = "Torus",
                    .network = Network::ScaleUp,
                    .pattern = Pattern::Torus,
                    .gbps = plan.system.torusLinkGbps(),
                    .media = recipe.media}};
    return plan;
}

} // namespace fabricscape
