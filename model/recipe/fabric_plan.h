#pragma once

#include "model/recipe/leaf_groups.h"

namespace fabricscape {

/// Switches of one kind that are repeated in every group of one scope, such as every pod.
struct SwitchSet {
    std::string part;
    Role role = Role::Leaf;
    Network network = Network::Compute;
    Scope scope = Scope::Campus;
    int count = 0;  ///< For the scope of a rack or a unit, this is per set of leaves.
    int planes = 1; ///< The switches are divided evenly among this many planes.
    /// They are also divided among this many unconnected fabrics: the planes, or the rails of each plane.
    int copies = 1;
};

/// What a recipe calls for, before it has a place on the floor.
struct FabricPlan {
    SystemPart system;
    FabricProtocol protocol = FabricProtocol::Auto;
    LeafGroups leafGroups;
    int serversPerBatch = 1; ///< The planner never splits a batch of this many servers.
    int serversPerRack = 0;
    int leavesPerRack = 0; ///< The most leaves that stand in a rack of servers.
    double rackPowerW = 0;
    LeafPlacement leafPlacement = LeafPlacement::End;
    std::vector<SwitchSet> switches;
    std::vector<Layer> layers;
};

} // namespace fabricscape
