#include "model/edit/add_switches.h"

#include "model/base/error.h"
#include "model/base/mapped.h"
#include "model/design/rack_load.h"
#include "model/edit/rack_edits.h"
#include "model/edit/type_edits.h"
#include "model/site/drawn_floor.h"
#include "model/site/pathways.h"
#include "model/site/plant_plan.h"

namespace fabricscape {
namespace {

/// Removes the networks' layers and switches. Racks that held nothing else are deleted, and returned.
Racks removeNetworks(Design& design, const std::set<Network>& networks)
{
    std::erase_if(design.layers, [&](const Layer& layer) { return networks.contains(layer.network); });
    const auto isTheirSwitch = [&](const Slot& slot) {
        return slot.role != Role::Server && networks.contains(slot.network);
    };
    const auto hasOnlyThose = [&](const RackType& type) {
        return !type.slots.empty() && std::ranges::all_of(type.slots, isTheirSwitch);
    };
    Racks doomed = placeRacks(design);
    std::erase_if(doomed, [&](const Rack& rack) { return !hasOnlyThose(design.rackTypes[rack.type.index()]); });
    deleteRacks(design, numbersOf(doomed));
    for (RackType& type : design.rackTypes)
        for (const Slot& slot : hasOnlyThose(type) ? std::vector<Slot>() : type.slots)
            if (isTheirSwitch(slot))
                removeSlot(design, type.name, slot.name);
    return doomed;
}

/// Removes all coolant units and feeds, and returns the places where the coolant units stood.
Racks removePlant(Design& design)
{
    Racks vacated;
    for (const PlantUnit& unit : std::exchange(design.plant, {}))
        if (unit.kind == PlantKind::CoolantUnit)
            vacated.add({.bounds = unit.bounds,
                         .direction = unit.rowDirection(),
                         .hall = hallAt(design, unit.bounds.center()),
                         .facing = unit.facing});
    return vacated;
}

struct DrawnServers {
    Racks racks;
    std::vector<RackId> rackOfEach; ///< The rack of each server, ordered by hall.
    Catalog parts;
    /// The id in `parts` of the system that the network is sized for. For mixed servers, it has the most rails of any,
    /// at the speed of the slowest.
    std::string system;
};

DrawnServers findServers(const Design& design, const Catalog& shipped)
{
    DrawnServers found{.racks = placeRacks(design), .parts = design.parts};
    const SystemPart* widest = nullptr;
    int slowestGbps = std::numeric_limits<int>::max();
    for (const RackId rack : found.racks.ids()) {
        for (const Slot& slot : design.rackTypes[found.racks[rack].type.index()].slots) {
            if (slot.role != Role::Server)
                continue;
            const SystemPart& system = design.parts.system(slot.part);
            widest = widest && widest->adapters() >= system.adapters() ? widest : &system;
            slowestGbps = std::min(slowestGbps, system.adapterGbps);
            found.rackOfEach.push_back(rack);
        }
    }
    if (!widest)
        refuse("there are no servers to connect; drag some racks onto the floor first");
    found.system = widest->id;
    found.parts.systems[found.parts.findSystem(widest->id)].adapterGbps = slowestGbps;
    for (const SwitchPart& part : shipped.switches)
        found.parts.adopt(shipped, part.id);
    std::ranges::stable_sort(found.rackOfEach, {}, [&](RackId rack) { return found.racks[rack].hall; });
    return found;
}

/// One batch for each rack, given the rack of each server.
std::vector<ServerBatch> batchesOf(const Racks& racks, std::span<const RackId> servers)
{
    std::vector<ServerBatch> batches;
    RackId previous;
    for (const RackId rack : servers) {
        if (rack != previous)
            batches.push_back({.startsHall = previous.valid() && racks[rack].hall != racks[previous].hall});
        ++batches.back().servers;
        previous = rack;
    }
    return batches;
}

/// Adds the plan's switch racks and layers. Its leaf groups take the servers in order.
void addPlannedSwitches(Design& design, const DrawnServers& servers, const FabricPlan& fabric, const Recipe& recipe,
                        const Racks& vacated)
{
    HousedFabric housed{fabric};
    std::vector<std::ptrdiff_t> serversBefore{0};
    for (const LeafGroup& group : fabric.leafGroups) {
        housed.hallOfGroup.push_back(servers.racks[servers.rackOfEach[serversBefore.back()]].hall);
        serversBefore.push_back(serversBefore.back() + group.servers);
    }
    RackPlan plan = planRacks(std::move(housed), recipe, servers.parts, nextRackNumber(design), true);
    std::vector<std::size_t> adoptedTypes;
    for (const RackType& type : plan.design.rackTypes) {
        const RackType* adopted = design.findRackType(adoptRackType(design, type, plan.design.parts));
        adoptedTypes.push_back(adopted - design.rackTypes.data());
    }
    std::vector<RacksToPlace> wanted;
    for (RackRun& run : plan.runs) {
        for (PlannedRack& rack : run.racks)
            rack.type = adoptedTypes[rack.type];
        std::vector<RackId> served;
        std::unique_copy(servers.rackOfEach.begin() + serversBefore[run.firstGroup],
                         servers.rackOfEach.begin() + serversBefore[run.firstGroup + run.groups],
                         std::back_inserter(served));
        wanted.push_back({std::move(run.racks), std::move(served), run.role == RunRole::Unit});
    }
    addStandingRacks(design, placeOnDrawnFloor(design, placeRacks(design), vacated, std::move(wanted)), {});
    extendPathwaysToAllRows(design);
    design.layers.insert(design.layers.end(), plan.design.layers.begin(), plan.design.layers.end());
}

/// Adds coolant units to a design that has none yet. Refuses if there is no free floor for them.
void standCoolantUnits(Design& design, Redundancy redundancy, const Racks& vacated)
{
    const Racks racks = placeRacks(design);
    // The liquid-cooled load of each rack type; 0 for a type that air cools.
    const std::vector<double> liquidW = mapped(design.rackTypes, [&](const RackType& type) {
        return isLiquidCooled(type, design) ? loadOf(type, design.parts).powerW : 0;
    });
    std::map<HallId, std::vector<RackId>> byHall;
    for (const RackId rack : racks.ids())
        if (liquidW[racks[rack].type.index()] > 0)
            byHall[racks[rack].hall].push_back(rack);

    std::vector<RacksToPlace> wanted;
    std::vector<RackRanges> loops;
    for (const auto& [hall, liquid] : byHall) {
        std::vector<double> powersW;
        for (const RackId rack : liquid)
            powersW.push_back(liquidW[racks[rack].type.index()]);
        for (const SupplyGroup& loop : formCoolantLoops(powersW, redundancy)) {
            const std::span<const RackId> served = std::span(liquid).subspan(loop.firstRack, loop.racks);
            for (std::size_t unit = 0; std::cmp_less(unit, loop.units); ++unit) {
                const std::span<const RackId> share = served.subspan(
                    unit * served.size() / loop.units, std::max<std::size_t>(1, served.size() / loop.units));
                wanted.push_back({{plannedCoolantUnit(loops.size())}, {share.begin(), share.end()}, true});
            }
            std::vector<int> numbers;
            for (const RackId rack : served)
                numbers.push_back(racks[rack].number);
            loops.push_back(rangesOf(numbers));
        }
    }
    addStandingRacks(design, placeOnDrawnFloor(design, racks, vacated, std::move(wanted)), loops);
}

/// Trays that were limited to one pathway's planes stay so, however many planes there are now.
void sharePathwaysAmongPlanes(Design& design)
{
    for (Tray& tray : design.trays)
        if (tray.planes.bits != 0)
            tray.planes = planesOfPathway(tray.planes.admits(0) ? 0 : 1, planesOfTrays(design));
}

} // namespace

void addSwitches(Design& design, Recipe recipe, const Catalog& shipped)
{
    std::set<Network> replaced = recipe.otherNetworks;
    replaced.insert({Network::Compute, Network::ScaleUp});
    Racks vacated = removeNetworks(design, replaced);
    std::ranges::copy(removePlant(design), std::back_inserter(vacated));
    DrawnServers servers = findServers(design, shipped);
    recipe.system = servers.system;
    recipe.gpus = static_cast<int>(servers.rackOfEach.size()) * servers.parts.system(servers.system).gpusPerServer;
    recipe.leafPlacement = LeafPlacement::End;
    const FabricPlan fabric = planFabric(recipe, servers.parts, batchesOf(servers.racks, servers.rackOfEach));
    design.protocol = fabric.protocol;
    design.recipe = recipe;

    auto server = servers.rackOfEach.begin();
    for (const LeafGroup& group : fabric.leafGroups)
        for (int index = 0; index < group.servers; ++index)
            servers.racks[*server++].groups = group.place;
    setRacks(design, servers.racks);
    addPlannedSwitches(design, servers, fabric, recipe, vacated);
    sharePathwaysAmongPlanes(design);

    // The switches are worth having even on a floor with no room for plant. The checks then say what is missing.
    bool hasRoomForPlant = true;
    try {
        standCoolantUnits(design, recipe.coolingRedundancy, vacated);
    } catch (const InputError&) {
        hasRoomForPlant = false;
    }
    // With one plane, ducts that the user drew stay if they do the job.
    RoutedDesign routed = planesOf(design) > 1 ? joinHalls(design) : sizeTrays(design);
    if (planesOf(design) == 1 && std::ranges::count(routed.cabling.problems, ProblemKind::NoRoute, &Problem::kind) > 0)
        routed = joinHalls(design);
    if (hasRoomForPlant)
        addPowerFeeds(design, routed.fabric, makeBill(routed.fabric, routed.cabling), recipe.powerRedundancy);
}

void addOtherNetworks(Design& design, const Recipe& recipe, const Catalog& shipped)
{
    if (recipe.otherNetworks.empty())
        refuse("tick the networks to add");
    const Racks vacated = removeNetworks(design, recipe.otherNetworks);
    const DrawnServers servers = findServers(design, shipped);
    FabricPlan fabric{.system = servers.parts.system(servers.system)};
    for (const ServerBatch& rack : batchesOf(servers.racks, servers.rackOfEach)) {
        fabric.leafGroups.push_back({.servers = rack.servers});
        fabric.serversPerRack = std::max(fabric.serversPerRack, rack.servers);
    }
    addPlannedSwitches(design, servers, fabric, recipe, vacated);
    if (design.recipe.gpus > 0)
        design.recipe.otherNetworks.insert(recipe.otherNetworks.begin(), recipe.otherNetworks.end());
    const bool hadFeeds =
        std::erase_if(design.plant, [](const PlantUnit& unit) { return unit.kind == PlantKind::PowerFeed; }) > 0;
    const RoutedDesign routed = sizeTrays(design);
    if (hadFeeds)
        addPowerFeeds(design, routed.fabric, makeBill(routed.fabric, routed.cabling), design.recipe.powerRedundancy);
}

void replacePlant(Design& design, Redundancy power, Redundancy cooling)
{
    if (design.rows.empty())
        refuse("there are no racks to serve");
    standCoolantUnits(design, cooling, removePlant(design));
    if (design.recipe.gpus > 0) {
        design.recipe.powerRedundancy = power;
        design.recipe.coolingRedundancy = cooling;
    }
    const RoutedDesign routed = routeLinks(design);
    addPowerFeeds(design, routed.fabric, makeBill(routed.fabric, routed.cabling), power);
}

} // namespace fabricscape
