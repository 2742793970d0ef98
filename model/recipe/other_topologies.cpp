#include "model/recipe/other_topologies.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/parts/system_inside.h"
#include "model/recipe/leaf_tier.h"
#include "model/recipe/rack_fit.h"

namespace fabricscape {

namespace {

/// Deals the leaf groups into pods that are as even as can be.
void formEvenPods(LeafGroups& groups, int pods)
{
    auto group = groups.begin();
    for (int pod = 0; pod < pods; ++pod)
        for (int unit = 0; unit < evenShare(std::ssize(groups), pods, pod); ++unit, ++group)
            group->place = {.pod = pod + 1, .unit = unit + 1};
}

} // namespace

FabricPlan planDragonfly(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks)
{
    if (recipe.tiers > 1 || recipe.dualHomed || recipe.railSpines)
        refuse("a dragonfly has one tier of switches, with each server on one of them");
    // Servers and their leaves stand as in a top-of-rack fabric.
    Recipe topOfRack = recipe;
    topOfRack.topology = Topology::TopOfRack;
    const LeafTier widest(topOfRack, catalog, drawnRacks);
    if (widest.oneSwitchIsEnough())
        return widest.planOneSwitch();

    const SwitchPart& part = catalog.switchPart(recipe.leafSwitch);
    const int ports = widest.portsOf(part);
    Recipe balanced = topOfRack;
    balanced.leafDownlinks = recipe.leafDownlinks > 0 ? recipe.leafDownlinks : std::max(widest.rails(), ports / 4);
    const LeafTier leaves(balanced, catalog, drawnRacks);
    LeafGroups groups = leaves.groups({});
    const int downlinks = leaves.downlinks();
    const int unitGpus = std::ranges::max(groups, {}, &LeafGroup::servers).servers * leaves.gpusPerServer();
    const int unitSwitches = std::ranges::max(groups, {}, &LeafGroup::leafSets).leafSets;
    const int mostUnits = std::max(1, recipe.podGpus > 0 ? recipe.podGpus / unitGpus
                                                         : std::min(ports / 2, ports - downlinks) / unitSwitches);
    const int pods = divideUp(static_cast<int>(groups.size()), mostUnits);
    formEvenPods(groups, pods);

    int podSwitches = 0;
    for (const std::span<const LeafGroup> pod : splitBy(Scope::Pod, groups))
        podSwitches = std::max(podSwitches, leafSetsIn(pod));
    const int neighbors = podSwitches - 1;
    const int fullGlobalLinks = pods > 1 ? std::min(downlinks, ports - downlinks - neighbors) : 0;
    if (ports - downlinks - neighbors < (pods > 1 ? 1 : 0))
        refuse("a group of {} switches, each with {} downlinks, needs more than the {} ports of a {}; choose smaller "
               "groups, fewer downlinks or a larger switch",
               podSwitches, downlinks, ports, part.name);
    const int globalLinks =
        std::min(fullGlobalLinks, std::max(1, static_cast<int>(std::lround(downlinks / recipe.oversubscription))));
    if (const int mostPods = podSwitches * globalLinks + 1; pods > mostPods)
        refuse("a dragonfly of {}-port switches ends at {} GPUs, and {} were asked for. What would fit: a larger "
               "switch, or a fat tree",
               ports, formatCount(1.0 * mostPods * mostUnits * unitGpus), formatCount(recipe.gpus));

    FabricPlan plan = leaves.plan(std::move(groups));
    const auto addPeers = [&](const char* name, Scope scope, Pattern pattern, int links) {
        plan.layers.push_back({.name = name,
                               .from = Role::Leaf,
                               .to = Role::Leaf,
                               .scope = scope,
                               .pattern = pattern,
                               .gbps = plan.layers.front().gbps,
                               .uplinks = links,
                               .media = recipe.media});
    };
    if (neighbors > 0) {
        // Traffic crosses one link within a lone group, and two on its way between groups. A small group gets parallel
        // links, so that they can carry what its servers send.
        const int wanted = divideUp((pods > 1 ? 2 : 1) * downlinks, neighbors);
        addPeers("Within groups", Scope::Pod, Pattern::AllPairs,
                 std::min(wanted, (ports - downlinks - fullGlobalLinks) / neighbors));
    }
    if (pods > 1)
        addPeers("Between groups", Scope::Campus, Pattern::Dragonfly, globalLinks);
    return plan;
}

FabricPlan planTorus(const Recipe& recipe, const Catalog& catalog, std::span<const ServerBatch> drawnRacks)
{
    FabricPlan plan{.system = catalog.system(recipe.system), .leafPlacement = LeafPlacement::End};
    if (!plan.system.isTorusPod())
        refuse("the torus topology needs racks that circuit switches join, such as those of tpu-v4; {} has none",
               plan.system.name);
    const Inside cube = insideOf(plan.system);
    const int cubeEdge = cube.shape.front();
    const int rackChips = cube.gpus;
    auto mirrors = std::ranges::find(catalog.switches, cube.circuitSwitch, &Part::id);
    if (mirrors == catalog.switches.end())
        mirrors = std::ranges::find_if(catalog.switches, &SwitchPart::switchesCircuits);
    if (mirrors == catalog.switches.end() || rackChips % plan.system.gpusPerServer != 0)
        refuse("a torus needs an optical circuit switch among the parts, and servers that divide a rack of {} chips",
               rackChips);
    const int racks = divideUp(recipe.gpus, rackChips);
    if (2 * racks > mirrors->cages)
        refuse("a torus on circuit switches of {} ports ends at {} chips, and {} were asked for", mirrors->cages,
               formatCount(mirrors->cages / 2.0 * rackChips), formatCount(recipe.gpus));
    plan.rackPowerW = recipe.rackPowerW > 0 ? recipe.rackPowerW : plan.system.rackPowerW;
    plan.serversPerBatch = plan.serversPerRack = rackChips / plan.system.gpusPerServer;
    if (serversThatFit(plan.system, emptyRackFor(plan.system, plan.rackPowerW), catalog) < plan.serversPerRack)
        refuse("a rack of {} does not hold a cube of {} chips; raise its power limit", formatPower(plan.rackPowerW),
               rackChips);
    if (drawnRacks.empty())
        plan.leafGroups.assign(racks, {.servers = plan.serversPerRack});
    for (const ServerBatch& rack : drawnRacks)
        plan.leafGroups.push_back({.servers = rack.servers});
    plan.switches = {{.part = mirrors->id, .network = Network::ScaleUp, .count = 3 * cubeEdge * cubeEdge}};
    plan.layers = {{.name = "Torus",
                    .network = Network::ScaleUp,
                    .pattern = Pattern::Torus,
                    .gbps = plan.system.torusLinkGbps(),
                    .media = recipe.media,
                    .squareBoards = true}};
    return plan;
}

} // namespace fabricscape
