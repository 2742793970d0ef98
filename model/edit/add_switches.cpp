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

class SwitchPlacer {
public:
    SwitchPlacer(Design& design, const FabricPlan& plan, Racks racks, std::vector<RackId> servers)
        : m_design(design), m_plan(plan), m_scratch{.parts = design.parts}, m_planner(m_scratch, plan), m_floor(design),
          m_racks(std::move(racks)), m_servers(std::move(servers)), m_nextNumber(nextRackNumber(design))
    {
    }

    void place()
    {
        const int units = divideUp(m_plan.servers, m_plan.serversPerUnit);
        for (int server = m_plan.servers; server-- > 0;)
            m_racks[m_servers[server]].groups = m_plan.groupsOfUnit(server / m_plan.serversPerUnit);
        for (int unit = 0; unit < units; ++unit)
            placeAmong(m_planner.leafRacks(unit, m_plan.groupsOfUnit(unit)), unit, 1);
        for (int pod = 0; m_plan.unitsPerPod > 0 && pod < units; pod += m_plan.unitsPerPod) {
            for (int block = pod; m_plan.unitsPerBlock > 0 && block < std::min(units, pod + m_plan.unitsPerPod);
                 block += m_plan.unitsPerBlock)
                placeAmong(m_planner.switchRacks(Scope::Block,
                                                 {m_plan.groupsOfUnit(block).pod, m_plan.groupsOfUnit(block).block}),
                           block, m_plan.unitsPerBlock);
            placeAmong(m_planner.switchRacks(Scope::Pod, {m_plan.groupsOfUnit(pod).pod}), pod, m_plan.unitsPerPod);
        }
        placeAmong(m_planner.switchRacks(Scope::Campus, {}), 0, units);
        setRacks(m_design, m_racks);
    }

private:
    void placeAmong(const PlannedRacks& planned, int firstUnit, int units)
    {
        const int first = firstUnit * m_plan.serversPerUnit;
        const int last = std::min(m_plan.servers, first + units * m_plan.serversPerUnit);
        Box served = m_racks[m_servers[first]].bounds;
        for (int server = first; server < last; ++server)
            served = served.united(m_racks[m_servers[server]].bounds);
        const auto distance = [&](RackId rack) {
            return gridDistanceM(m_racks[rack].bounds.center(), served.center());
        };
        const Rack beside = m_racks[std::ranges::min(std::span(m_servers).subspan(first, last - first), {}, distance)];
        for (const PlannedRack& rack : planned) {
            const RackType* type =
                m_design.findRackType(adoptRackType(m_design, m_scratch.rackTypes[rack.type], m_scratch.parts));
            const Box place = m_floor.placeNear(beside.bounds.center(), beside, *type);
            m_floor.take(place);
            m_racks.add(
                {m_nextNumber++, RackTypeId(type - m_design.rackTypes.data()), place, beside.direction, rack.groups});
        }
    }

    Design& m_design;
    const FabricPlan& m_plan;
    Design m_scratch; ///< Takes the planner's rack types, of which the design adopts those that it lacks.
    RackPlanner m_planner;
    FreeFloor m_floor;
    Racks m_racks;
    std::vector<RackId> m_servers; ///< The rack of each.
    int m_nextNumber;
};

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
    FabricPlan plan = planFabric(recipe, parts);
    plan.servers = static_cast<int>(servers.size()); // A torus rounds up to whole racks.
    design.protocol = recipe.protocol;
    for (const SwitchSet& set : plan.switches)
        design.parts.adopt(parts, set.part);

    bool racksStraddleUnits = false;
    for (std::size_t server = plan.serversPerUnit; server < servers.size(); server += plan.serversPerUnit)
        racksStraddleUnits = racksStraddleUnits || servers[server] == servers[server - 1];
    for (Layer layer : plan.layers) {
        layer.scope = layer.from == Role::Server && layer.scope == Scope::Unit && racksStraddleUnits ? Scope::Campus
                                                                                                     : layer.scope;
        design.layers.push_back(layer);
    }
    SwitchPlacer(design, plan, racks, servers).place();
}

} // namespace fabricscape
