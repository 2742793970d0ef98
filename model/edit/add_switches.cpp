#include "model/edit/add_switches.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/edit/free_floor.h"
#include "model/edit/type_edits.h"

#include "model/recipe/rack_plan.h"

namespace fabricscape {
namespace {

void removeComputeNetwork(Design& design)
{
    std::erase_if(design.layers, [](const Layer& layer) {
        return layer.network == Network::Compute || layer.network == Network::ScaleUp;
    });
    const auto isComputeSwitch = [](const Slot& slot) {
        return slot.role != Role::Server && (slot.network == Network::Compute || slot.network == Network::ScaleUp);
    };
    const auto hasOnlyThose = [&](const RackType& type) {
        return !type.slots.empty() && std::ranges::all_of(type.slots, isComputeSwitch);
    };
    Racks doomed = placeRacks(design);
    std::erase_if(doomed, [&](const Rack& rack) { return !hasOnlyThose(design.rackTypes[rack.type.index()]); });
    deleteRacks(design, numbersOf(doomed));
    for (RackType& type : design.rackTypes)
        for (const Slot& slot : hasOnlyThose(type) ? std::vector<Slot>() : type.slots)
            if (isComputeSwitch(slot))
                removeSlot(design, type.name, slot.name);
}

/// Puts a plan's switches on the free floor, each rack near the servers that it serves.
class SwitchPlacer {
public:
    /// `servers` has the rack of each server, in the order of the plan's leaf groups.
    SwitchPlacer(Design& design, const FabricPlan& plan, Racks racks, std::vector<RackId> servers)
        : m_design(design), m_plan(plan), m_scratch{.parts = design.parts}, m_planner(m_scratch, plan), m_floor(design),
          m_racks(std::move(racks)), m_servers(std::move(servers)), m_nextNumber(nextRackNumber(design))
    {
        m_serversBefore.push_back(0);
        for (const LeafGroup& group : plan.leafGroups)
            m_serversBefore.push_back(m_serversBefore.back() + group.servers);
    }

    void place()
    {
        for (const LeafGroup& group : m_plan.leafGroups) {
            for (const RackId rack : serversOf({&group, 1}))
                m_racks[rack].groups = group.place;
            placeAmong(m_planner.leafRacks(group), {&group, 1}, true);
        }
        for (const std::span<const LeafGroup> pod : splitBy(Scope::Pod, m_plan.leafGroups)) {
            const int number = pod.front().place.pod;
            for (const std::span<const LeafGroup> block : splitBy(Scope::Block, pod))
                placeAmong(m_planner.switchRacks(Scope::Block, {number, block.front().place.block}), block, false);
            placeAmong(m_planner.switchRacks(Scope::Pod, {number}), pod, false);
        }
        placeAmong(m_planner.switchRacks(Scope::Campus, {}), m_plan.leafGroups, false);
        setRacks(m_design, m_racks);
    }

private:
    std::span<const RackId> serversOf(std::span<const LeafGroup> groups) const
    {
        return std::span(m_servers).subspan(m_serversBefore[groups.data() - m_plan.leafGroups.data()],
                                            serversIn(groups));
    }

    void placeAmong(const PlannedRacks& planned, std::span<const LeafGroup> groups, bool mustShareHall)
    {
        const std::span<const RackId> servers = serversOf(groups);
        Box served = m_racks[servers.front()].bounds;
        for (const RackId rack : servers)
            served = served.united(m_racks[rack].bounds);
        const auto distance = [&](RackId rack) {
            return gridDistanceM(m_racks[rack].bounds.center(), served.center());
        };
        const Rack beside = m_racks[std::ranges::min(servers, {}, distance)];
        for (const PlannedRack& rack : planned) {
            const RackType* type =
                m_design.findRackType(adoptRackType(m_design, m_scratch.rackTypes[rack.type], m_scratch.parts));
            const Box place = m_floor.placeNear(beside.bounds.center(), beside, *type);
            if (mustShareHall && beside.hall.valid() && hallAt(m_design, place.center()) != beside.hall)
                refuse("{} has no free floor for the leaves of its servers; make it larger, or move some racks out",
                       m_design.halls[beside.hall.index()].name);
            m_floor.take(place);
            m_racks.add({.number = m_nextNumber++,
                         .type = RackTypeId(type - m_design.rackTypes.data()),
                         .bounds = place,
                         .direction = beside.direction,
                         .groups = rack.groups,
                         .plane = rack.plane});
        }
    }

    Design& m_design;
    const FabricPlan& m_plan;
    Design m_scratch; ///< Takes the planner's rack types, of which the design adopts those that it lacks.
    RackPlanner m_planner;
    FreeFloor m_floor;
    Racks m_racks;
    std::vector<RackId> m_servers;
    std::vector<int> m_serversBefore; ///< For each leaf group, the number of servers in the groups before it.
    int m_nextNumber;
};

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

} // namespace

void addSwitches(Design& design, Recipe recipe, const Catalog& shipped)
{
    removeComputeNetwork(design);
    const Racks racks = placeRacks(design);
    std::vector<RackId> servers;
    const SystemPart* widest = nullptr;
    int slowestGbps = std::numeric_limits<int>::max();
    for (const RackId rack : racks.ids()) {
        for (const Slot& slot : design.rackTypes[racks[rack].type.index()].slots) {
            if (slot.role != Role::Server)
                continue;
            const SystemPart& system = design.parts.system(slot.part);
            widest = widest && widest->gpusPerServer >= system.gpusPerServer ? widest : &system;
            slowestGbps = std::min(slowestGbps, system.adapterGbps);
            servers.push_back(rack);
        }
    }
    if (!widest)
        refuse("there are no servers to connect; drag some racks onto the floor first");

    // Mixed servers get a network for the one with the most rails, at the speed of the slowest.
    Catalog parts = design.parts;
    parts.systems[parts.findSystem(widest->id)].adapterGbps = slowestGbps;
    for (const SwitchPart& part : shipped.switches)
        parts.adopt(shipped, part.id);
    recipe.system = widest->id;
    recipe.gpus = static_cast<int>(servers.size()) * widest->gpusPerServer;
    recipe.leafPlacement = LeafPlacement::End;
    std::ranges::stable_sort(servers, {}, [&](RackId rack) { return racks[rack].hall; });
    const FabricPlan plan = planFabric(recipe, parts, batchesOf(racks, servers));
    design.protocol = plan.protocol;
    design.recipe = recipe;
    for (const SwitchSet& set : plan.switches)
        design.parts.adopt(parts, set.part);
    design.layers.insert(design.layers.end(), plan.layers.begin(), plan.layers.end());
    SwitchPlacer(design, plan, racks, servers).place();
}

} // namespace fabricscape
