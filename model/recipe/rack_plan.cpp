#include "model/recipe/rack_plan.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/recipe/rack_fit.h"

#include <fmt/format.h>

namespace fabricscape {

namespace {

/// Returns how many of `racks` each hall gets. Each rack goes to the hall that is farthest below its weight, counting
/// the racks already `given`. The exception is the last rack, which never goes to a hall that has all the others.
std::vector<int> dealRacks(int racks, std::span<const int> weights, std::vector<int>& given)
{
    std::vector<int> dealt(weights.size());
    for (int rack = 0; rack < racks; ++rack) {
        const auto fullness = [&](std::size_t hall) {
            const bool wouldHaveAll = racks > 1 && dealt[hall] == racks - 1;
            return wouldHaveAll ? HUGE_VAL : (given[hall] + 0.5) / weights[hall];
        };
        std::size_t emptiest = 0;
        for (std::size_t hall = 1; hall < weights.size(); ++hall)
            emptiest = fullness(hall) < fullness(emptiest) ? hall : emptiest;
        ++dealt[emptiest];
        ++given[emptiest];
    }
    return dealt;
}

} // namespace

RackPlanner::Switches RackPlanner::switchesFor(Scope scope, int times) const
{
    Switches switches;
    for (std::size_t index = 0; index < m_plan.switches.size(); ++index) {
        const SwitchSet& set = m_plan.switches[index];
        if (std::max(set.scope, Scope::Unit) != scope)
            continue;
        for (int plane = 1; plane <= set.planes; ++plane)
            switches.insert(switches.end(), set.count * times / set.planes, {index, set.planes > 1 ? plane : 0});
    }
    return switches;
}

PlannedRacks RackPlanner::unitRacks(const LeafGroup& group)
{
    const auto [known, isNew] = m_knownUnits.try_emplace({group.servers, group.leafSets});
    if (isNew)
        known->second = unitRacksAnew(group);
    PlannedRacks racks = known->second;
    for (PlannedRack& rack : racks)
        rack.groups = group.place;
    return withScaleUp(racks);
}

PlannedRacks RackPlanner::unitRacksAnew(const LeafGroup& group)
{
    Switches leaves = switchesFor(Scope::Unit, group.leafSets);
    // A server goes to the nearest top-of-rack leaf of each plane, so the planes take turns along the racks.
    if (!leaves.empty() && m_plan.leavesPerRack > 0 && m_plan.layers.front().pattern == Pattern::InOrder) {
        const int planes = m_plan.switches.front().planes;
        for (int leaf = 0; planes > 1 && leaf < std::ssize(leaves); ++leaf)
            leaves[leaf].plane = leaf % planes + 1;
    }
    const std::vector<int> servers = serversOfRacks(group.servers);
    const int count = static_cast<int>(servers.size());
    const int housed = std::min(static_cast<int>(leaves.size()), count * m_plan.leavesPerRack);
    std::vector<Switches> inRack(count);
    for (int leaf = 0; leaf < housed; ++leaf)
        inRack[(2 * leaf + 1) * count / (2 * housed)].push_back(leaves[leaf]);

    PlannedRacks racks;
    racks.reserve(count);
    for (int rack = 0; rack < count; ++rack)
        racks.push_back(rackOf(servers[rack], inRack[rack]));
    packSwitches(Switches(leaves.begin() + housed, leaves.end()), group.place, racks);
    return racks;
}

PlannedRacks RackPlanner::leafRacks(const LeafGroup& group)
{
    PlannedRacks racks;
    packSwitches(switchesFor(Scope::Unit, group.leafSets), group.place, racks);
    return racks;
}

std::vector<std::pair<std::size_t, PlannedRack>> RackPlanner::switchRacks(Scope scope, Groups groups,
                                                                          std::span<const int> hallWeights)
{
    std::vector<std::pair<std::size_t, PlannedRack>> placed;
    const auto put = [&](std::size_t hall, const Switches& switches) {
        PlannedRacks racks;
        packSwitches(switches, groups, racks);
        for (const PlannedRack& rack : racks)
            placed.emplace_back(hall, rack);
    };
    const Switches all = switchesFor(scope, 1);
    if (hallWeights.size() == 1 || all.empty()) {
        put(0, all);
        return placed;
    }
    const SwitchSet& set = m_plan.switches[all.front().set];
    const int perCopy = set.count / set.copies;
    const int perRack =
        std::min(switchesPerRack(m_design.parts.switchPart(set.part), m_design.parts), divideUp(perCopy, 2));
    std::vector<int> given(hallWeights.size());
    for (auto first = all.begin(); first != all.end();) {
        const auto endOfCopy = first + perCopy;
        const std::vector<int> racks = dealRacks(divideUp(perCopy, perRack), hallWeights, given);
        for (std::size_t hall = 0; hall < racks.size(); ++hall) {
            const auto last =
                first + std::min<std::ptrdiff_t>(std::ptrdiff_t{racks[hall]} * perRack, endOfCopy - first);
            put(hall, Switches(first, last));
            first = last;
        }
    }
    return placed;
}

void RackPlanner::packSwitches(const Switches& switches, Groups groups, PlannedRacks& racks)
{
    const auto [known, isNew] = m_knownPackings.try_emplace(switches);
    if (isNew)
        known->second = packedAnew(switches);
    for (const PlannedRack& rack : known->second)
        racks.emplace_back(rack).groups = groups;
}

PlannedRacks RackPlanner::packedAnew(const Switches& switches)
{
    PlannedRacks racks;
    // A rack holds a power of two of one tier's compute switches, since that divides most tiers evenly. On other
    // networks, different tiers share racks.
    Switches rack;
    RackShare room = emptyRack(standard::networkRackPowerW);
    for (const PlannedSwitch& each : switches) {
        const SwitchSet& set = m_plan.switches[each.set];
        const SwitchPart& part = m_design.parts.switchPart(set.part);
        const RackShare share = shareOf(part, m_design.parts);
        const int most = switchesPerRack(part, m_design.parts);
        const bool startsRack =
            !rack.empty() &&
            (howManyFit(share, room) == 0 || m_plan.switches[rack.back().set].network != set.network ||
             (set.network == Network::Compute && (std::ssize(rack) >= most || rack.back().set != each.set)));
        if (startsRack) {
            racks.push_back(rackOf(0, rack));
            rack.clear();
            room = emptyRack(standard::networkRackPowerW);
        }
        rack.push_back(each);
        room = room - share;
    }
    if (!rack.empty())
        racks.push_back(rackOf(0, rack));
    return racks;
}

PlannedRack RackPlanner::rackOf(int servers, Switches switches)
{
    // If all of a rack's switches are in one plane, the plane is stored on its row, so that all planes share one rack
    // type.
    const int plane = switches.empty() ? 0 : switches.front().plane;
    const bool isOfOnePlane =
        std::ranges::all_of(switches, [&](const PlannedSwitch& each) { return each.plane == plane; });
    for (PlannedSwitch& each : switches)
        each.plane = isOfOnePlane ? 0 : each.plane;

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
        // The power for added scale-up switches comes on top of a rack's limit. The last domain may be part-filled, and
        // then may need more per server.
        const int domainServers = serversPerAssembly(m_plan.system);
        const double addedW = servers * addedScaleUp(domainServers).powerW;
        const double lastW = servers * addedScaleUp(serversIn(m_plan.leafGroups) % domainServers).powerW;
        rack.powerW += addedW;
        type.powerLimitW += std::ceil(std::max(addedW, lastW) / 1000) * 1000;
        for (const PlannedSwitch& each : switches)
            rack.powerW += plannedPowerW(m_design.parts.switchPart(m_plan.switches[each.set].part), m_design.parts);
        if (servers == 0)
            type.powerLimitW = std::max(type.powerLimitW, std::ceil(rack.powerW / 1000) * 1000);
        m_design.rackTypes.push_back(std::move(type));
    }
    rack.plane = isOfOnePlane ? plane : 0;
    return rack;
}

std::string RackPlanner::typeName(int servers, const Switches& switches) const
{
    std::string name = m_plan.system.name;
    if (servers == 0) {
        const SwitchSet& set = m_plan.switches[switches.front().set];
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

RackType RackPlanner::makeType(int servers, const Switches& switches)
{
    RackType type = servers > 0
                        ? bareRackFor(m_plan.system, m_plan.rackPowerW)
                        : RackType{.widthM = standard::networkRackWidthM, .powerLimitW = standard::networkRackPowerW};
    type.name = typeName(servers, switches);
    int switchesU = 0;
    for (const PlannedSwitch& each : switches)
        switchesU += m_design.parts.switchPart(m_plan.switches[each.set].part).heightU;
    int nextU = 1;
    if (servers > 0) {
        // Added scale-up trays stand in the middle, which keeps their copper short.
        const auto addedU = static_cast<int>(servers * addedScaleUp(serversPerAssembly(m_plan.system)).heightU);
        const bool inMiddle = m_plan.leafPlacement == LeafPlacement::Middle;
        const int gapU = addServers(type, m_plan.system, servers, addedU + (inMiddle ? switchesU : 0));
        nextU = inMiddle ? gapU + addedU : type.heightU + 1 - switchesU;
    }
    std::map<std::size_t, int> numbers;
    for (const PlannedSwitch& each : switches) {
        const SwitchSet& set = m_plan.switches[each.set];
        type.slots.push_back({.name = slotName(set.role, set.network, ++numbers[each.set]),
                              .part = set.part,
                              .u = nextU,
                              .role = set.role,
                              .network = set.network,
                              .plane = each.plane});
        nextU += m_design.parts.switchPart(set.part).heightU;
    }
    return type;
}

} // namespace fabricscape
