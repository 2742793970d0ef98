#pragma once

#include "model/design/added_scale_up.h"
#include "model/recipe/fabric_plan.h"

namespace fabricscape {

struct PlannedRack {
    std::size_t type = 0; ///< Index into the design's rack types.
    Groups groups;
    double widthM = 0;
    double powerW = 0; ///< With a module in every cage.
    int servers = 0;
    int plane = 0;            ///< Counted from 1, for a rack whose switches are all of one plane; otherwise 0.
    bool touchesNext = false; ///< Copper joins it to the next rack, so nothing may come between them.
    int number = 0;
    /// Set for a coolant unit, which has no type: an index into the plan's coolant loops.
    std::optional<std::size_t> coolantLoop;
};

/// One switch of a plan.
struct PlannedSwitch {
    std::size_t set = 0; ///< Index into the plan's switch sets.
    int plane = 0;       ///< Counted from 1; 0 where the set is not divided into planes.

    auto operator<=>(const PlannedSwitch&) const = default;
};

using PlannedRacks = std::vector<PlannedRack>;

/// Puts a plan's servers and switches into racks, adding each new rack type to the design.
class RackPlanner {
public:
    RackPlanner(Design& design, const FabricPlan& plan) : m_design(design), m_plan(plan) {}

    /// Call this for the groups in order, since a scale-up domain may continue from one group into the next.
    PlannedRacks unitRacks(const LeafGroup& group);
    /// Plans racks for only a unit's switches, when its servers are already on the floor.
    PlannedRacks leafRacks(const LeafGroup& group);
    /// Plans the switch racks of one group of `scope`, in the plan's order, each paired with the hall that it goes to.
    /// Each fabric's switches are divided among the halls by `hallWeights`, and with two or more halls no hall gets
    /// them all.
    std::vector<std::pair<std::size_t, PlannedRack>> switchRacks(Scope scope, Groups groups,
                                                                 std::span<const int> hallWeights);

    using Switches = std::vector<PlannedSwitch>;
    /// Appends racks that hold the switches.
    void packSwitches(const Switches& switches, Groups groups, PlannedRacks& racks);

private:
    /// Lists the switches of a scope, repeated `times` times, plane after plane.
    Switches switchesFor(Scope scope, int times) const;

    /// How many servers each rack of a unit gets. A domain that stands together shares no rack with a part of another.
    std::vector<int> serversOfRacks(int servers) const;
    bool domainsStandOnCopper() const;
    /// What the second scale-up tier adds for an assembly of this many servers.
    const AddedScaleUp& addedScaleUp(int servers);
    /// Puts scale-up switch racks in the middle of each domain, and keeps the racks of a small domain side by side.
    PlannedRacks withScaleUp(const PlannedRacks& racks);
    PlannedRack scaleUpRack(const AddedScaleUp& added, Groups groups);

    PlannedRacks packedAnew(const Switches& switches);
    PlannedRacks unitRacksAnew(const LeafGroup& group);
    PlannedRack rackOf(int servers, Switches switches);
    RackType makeType(int servers, const Switches& switches);
    std::string typeName(int servers, const Switches& switches) const;

    Design& m_design;
    const FabricPlan& m_plan;
    std::map<std::pair<int, Switches>, PlannedRack> m_known;
    std::map<int, AddedScaleUp> m_addedScaleUp; ///< Keyed by the assembly's server count.
    std::optional<std::size_t> m_scaleUpRackType;
    std::optional<int> m_allServers;
    int m_serversSoFar = 0;
    std::map<Switches, PlannedRacks> m_knownPackings;
    std::map<std::pair<int, int>, PlannedRacks> m_knownUnits; ///< Keyed by the counts of servers and leaf sets.
};

} // namespace fabricscape
