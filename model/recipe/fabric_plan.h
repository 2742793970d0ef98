#pragma once

#include "model/recipe/recipe.h"

namespace fabricscape {

/// So many switches in every group of one scope.
struct SwitchSet {
    std::string part;
    Role role = Role::Leaf;
    Network network = Network::Compute;
    Scope scope = Scope::Campus;
    int count = 0;
    int serversEach = 0; ///< When set, a part-filled group gets only the switches that its servers need.
};

/// What a recipe calls for, before it has a place on the floor.
struct FabricPlan {
    SystemPart system;
    int servers = 0;
    int serversPerRack = 0;
    double rackPowerW = 0;
    int serversPerUnit = 0;
    /// Systems sold as racks stay whole even where a unit is not whole racks; leaves are then filled across units.
    bool racksStraddleUnits = false;
    int unitsPerBlock = 0; ///< 0 when there are no blocks.
    int unitsPerPod = 0;   ///< 0 when there are no pods.
    LeafPlacement leafPlacement = LeafPlacement::End;
    std::vector<SwitchSet> switches;
    std::vector<Layer> layers;

    /// Units count from 0 across the whole plan.
    Groups groupsOfUnit(int unit) const
    {
        const int inPod = unitsPerPod > 0 ? unit % unitsPerPod : unit;
        const bool hasUnits =
            std::ranges::any_of(switches, [](const SwitchSet& set) { return set.scope == Scope::Unit; });
        return {.pod = unitsPerPod > 0 ? unit / unitsPerPod + 1 : 0,
                .block = unitsPerBlock > 0 ? inPod / unitsPerBlock + 1 : 0,
                .unit = hasUnits ? inPod + 1 : 0};
    }
};

} // namespace fabricscape
