#pragma once

#include "model/recipe/leaf_groups.h"

namespace fabricscape {

/// So many switches in every group of one scope.
struct SwitchSet {
    std::string part;
    Role role = Role::Leaf;
    Network network = Network::Compute;
    Scope scope = Scope::Campus;
    int count = 0;  ///< For the scope of a rack or a unit, this is per set of leaves.
    int planes = 1; ///< The switches are shared evenly among so many planes.
    int copies = 1; ///< And among so many fabrics that no link joins: the planes, or the rails of each.
};

/// What a recipe calls for, before it has a place on the floor.
struct FabricPlan {
    SystemPart system;
    FabricProtocol protocol = FabricProtocol::Auto;
    LeafGroups leafGroups;
    int serversPerBatch = 1; ///< So many servers are never parted.
    int serversPerRack = 0;
    int leavesPerRack = 0; ///< The most leaves that stand in a rack of servers.
    double rackPowerW = 0;
    LeafPlacement leafPlacement = LeafPlacement::End;
    std::vector<SwitchSet> switches;
    std::vector<Layer> layers;
};

} // namespace fabricscape
