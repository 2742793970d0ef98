#pragma once

#include "model/recipe/fabric_plan.h"

namespace fabricscape {

struct PlannedRack {
    std::size_t type = 0; ///< Index into the design's rack types.
    Groups groups;
    double widthM = 0;
    double powerW = 0; ///< With a module in every cage.
    int servers = 0;
};

using PlannedRacks = std::vector<PlannedRack>;

/// Puts a plan's servers and switches into racks, adding each new rack type to the design.
class RackPlanner {
public:
    RackPlanner(Design& design, const FabricPlan& plan) : m_design(design), m_plan(plan) {}

    PlannedRacks unitRacks(int unit, Groups groups);
    /// The racks for a unit's switches alone, for servers that stand already.
    PlannedRacks leafRacks(int unit, Groups groups);
    /// The racks for the switches that every group of `scope` has.
    PlannedRacks switchRacks(Scope scope, Groups groups);

    /// Switches, as indices into the plan's switch sets.
    using Switches = std::vector<std::size_t>;
    /// Appends racks that hold them.
    void packSwitches(const Switches& switches, Groups groups, PlannedRacks& racks);

private:
    Switches switchesFor(Scope scope, int servers) const;

    PlannedRack rackOf(int servers, const Switches& switches, Groups groups);
    RackType makeType(int servers, const Switches& switches) const;
    std::string typeName(int servers, const Switches& switches) const;

    Design& m_design;
    const FabricPlan& m_plan;
    std::map<std::pair<int, Switches>, PlannedRack> m_known;
};

} // namespace fabricscape
