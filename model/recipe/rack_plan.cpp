#include "model/recipe/rack_plan.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/recipe/rack_fit.h"

#include <fmt/format.h>

#include <bit>

namespace fabricscape {

RackPlanner::Switches RackPlanner::switchesFor(Scope scope, int servers) const
{
    Switches switches;
    for (std::size_t index = 0; index < m_plan.switches.size(); ++index) {
        const SwitchSet& set = m_plan.switches[index];
        if (std::max(set.scope, Scope::Unit) == scope)
            switches.insert(switches.end(), set.serversEach > 0 ? divideUp(servers, set.serversEach) : set.count,
                            index);
    }
    return switches;
}

PlannedRacks RackPlanner::unitRacks(int unit, Groups groups)
{
    // A rack that straddles two units stands with the first.
    const int step = m_plan.racksStraddleUnits ? m_plan.serversPerRack : 1;
    const auto serversBefore = [&](int index, int multiple) {
        return std::min(m_plan.servers, divideUp(index * m_plan.serversPerUnit, multiple) * multiple);
    };
    const int servers = serversBefore(unit + 1, step) - serversBefore(unit, step);
    const Switches switches = switchesFor(Scope::Unit, serversBefore(unit + 1, 1) - serversBefore(unit, 1));
    const bool amongServers = m_plan.leafPlacement != LeafPlacement::End;
    const auto isComputeLeaf = [&](std::size_t set) { return m_plan.switches[set].network == Network::Compute; };
    const int leaves = amongServers ? static_cast<int>(std::ranges::count_if(switches, isComputeLeaf)) : 0;
    // A part-filled unit still has all its leaves, and no rack was planned to hold more than its share of them.
    const int fullRacks = divideUp(m_plan.serversPerUnit, m_plan.serversPerRack);
    const int count = divideUp(servers, m_plan.serversPerRack);
    const int housed = std::min(leaves, count * divideUp(leaves, fullRacks));

    std::vector<Switches> inRack(count);
    for (int leaf = 0; leaf < housed; ++leaf)
        inRack[(2 * leaf + 1) * count / (2 * housed)].push_back(switches[leaf]);
    PlannedRacks racks;
    for (int rack = 0; rack < count; ++rack)
        racks.push_back(
            rackOf(std::min(m_plan.serversPerRack, servers - rack * m_plan.serversPerRack), inRack[rack], groups));
    packSwitches(Switches(switches.begin() + housed, switches.end()), groups, racks);
    return racks;
}

PlannedRacks RackPlanner::leafRacks(int unit, Groups groups)
{
    PlannedRacks racks;
    packSwitches(
        switchesFor(Scope::Unit, std::min(m_plan.serversPerUnit, m_plan.servers - unit * m_plan.serversPerUnit)),
        groups, racks);
    return racks;
}

PlannedRacks RackPlanner::switchRacks(Scope scope, Groups groups)
{
    PlannedRacks racks;
    packSwitches(switchesFor(scope, 0), groups, racks);
    return racks;
}

void RackPlanner::packSwitches(const Switches& switches, Groups groups, PlannedRacks& racks)
{
    // Compute switches of one tier fill racks by a power of two, which divides most tiers; another network's tiers
    // share racks.
    Switches rack;
    RackShare room = emptyRack(standard::networkRackPowerW);
    for (const std::size_t index : switches) {
        const SwitchSet& set = m_plan.switches[index];
        const RackShare share = shareOf(m_design.parts.switchPart(set.part), m_design.parts);
        const std::size_t most =
            std::bit_floor(static_cast<unsigned>(howManyFit(share, emptyRack(standard::networkRackPowerW))));
        const bool startsRack =
            !rack.empty() && (howManyFit(share, room) == 0 || m_plan.switches[rack.back()].network != set.network ||
                              (set.network == Network::Compute && (rack.size() >= most || rack.back() != index)));
        if (startsRack) {
            racks.push_back(rackOf(0, rack, groups));
            rack.clear();
            room = emptyRack(standard::networkRackPowerW);
        }
        rack.push_back(index);
        room = room - share;
    }
    if (!rack.empty())
        racks.push_back(rackOf(0, rack, groups));
}

PlannedRack RackPlanner::rackOf(int servers, const Switches& switches, Groups groups)
{
    const auto [known, isNew] = m_known.try_emplace({servers, switches});
    PlannedRack& rack = known->second;
    if (isNew) {
        RackType type = makeType(servers, switches);
        const int wholeServers = divideUp(servers, m_plan.system.serversPerSystem) * m_plan.system.serversPerSystem;
        rack = {m_design.rackTypes.size(),
                {},
                type.widthM,
                wholeServers * plannedPowerW(m_plan.system, m_design.parts),
                servers};
        // Racks of a domain that needs optics get the power for them on top of their limit.
        const double opticsW = servers * plannedScaleUpOpticsW(m_plan.system, m_plan.serversPerRack, m_design.parts);
        rack.powerW += opticsW;
        type.powerLimitW += std::ceil(opticsW / 1000) * 1000;
        for (const std::size_t set : switches)
            rack.powerW += plannedPowerW(m_design.parts.switchPart(m_plan.switches[set].part), m_design.parts);
        if (servers == 0)
            type.powerLimitW = std::max(type.powerLimitW, std::ceil(rack.powerW / 1000) * 1000);
        m_design.rackTypes.push_back(std::move(type));
    }
    rack.groups = groups;
    return rack;
}

std::string RackPlanner::typeName(int servers, const Switches& switches) const
{
    std::string name = m_plan.system.name;
    if (servers == 0) {
        const SwitchSet& set = m_plan.switches[switches.front()];
        name = set.network == Network::ScaleUp
                   ? "Circuit switch"
                   : capitalized(set.network == Network::Compute ? spoken(nameOf(set.role))
                                                                 : std::string(nameOf(set.network)));
    }
    if (!name.ends_with(" rack"))
        name += " rack";
    if (m_design.findRackType(name))
        name += ", " + (servers == 0 ? counted(switches.size(), "switch", "switches")
                        : switches.empty()
                            ? counted(servers, "server")
                            : counted(servers, "server") + " and " + countedRole(switches.size(), Role::Leaf));
    std::string unique = name;
    for (int copy = 2; m_design.findRackType(unique); ++copy)
        unique = fmt::format("{} ({})", name, copy);
    return unique;
}

RackType RackPlanner::makeType(int servers, const Switches& switches) const
{
    RackType type{.name = typeName(servers, switches), .powerLimitW = m_plan.rackPowerW};
    if (servers == 0) {
        type.widthM = standard::networkRackWidthM;
        type.powerLimitW = standard::networkRackPowerW;
    }
    int nextU = 1;
    const auto addServers = [&](int first, int last) {
        for (int server = first; server < last; ++server, nextU += m_plan.system.heightU)
            type.slots.push_back({slotName(Role::Server, Network::Compute, server + 1), m_plan.system.id, nextU});
    };
    const bool inMiddle = m_plan.leafPlacement == LeafPlacement::Middle && servers > 0;
    const int trays = servers > 0 ? m_plan.system.scaleUpTrays : 0;
    const int below = inMiddle || trays > 0 ? divideUp(servers, 2) : servers;
    addServers(0, below);
    nextU += trays;
    if (!inMiddle)
        addServers(below, servers);

    int switchesU = 0;
    for (const std::size_t set : switches)
        switchesU += m_design.parts.switchPart(m_plan.switches[set].part).heightU;
    if (!inMiddle && servers > 0)
        nextU = type.heightU + 1 - switchesU;
    std::map<std::size_t, int> numbers;
    for (const std::size_t index : switches) {
        const SwitchSet& set = m_plan.switches[index];

        type.slots.push_back(
            {slotName(set.role, set.network, ++numbers[index]), set.part, nextU, set.role, set.network});
        nextU += m_design.parts.switchPart(set.part).heightU;
    }
    if (inMiddle)
        addServers(below, servers);
    return type;
}

} // namespace fabricscape
