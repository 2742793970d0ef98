#pragma once

#include "model/design/design.h"
#include <span>
#include <vector>

namespace fabricscape {

/// Servers that the planner never splits up: a rack as it is sold or drawn, or a scale-up domain joined by copper.
struct ServerBatch {
    int servers = 0;
    bool startsHall = false; ///< It stands in another hall than the batch before it.
};

/// Servers that stand in one hall together with their leaves, for every plane. On the floor this is a unit.
struct LeafGroup {
    int servers = 0;
    /// How many sets of leaves serve them. A set is a leaf for each rail, or one top-of-rack leaf, in every plane.
    int leafSets = 0;
    Groups place;
};

using LeafGroups = std::vector<LeafGroup>;

/// How large one leaf group may be.
struct GroupLimits {
    int serversPerSet = 1;
    int mostServers = 1;
};

/// How large blocks and pods may be. A limit of 0 is no limit.
struct PodLimits {
    int setsPerBlock = 0;
    int blocksPerPod = 0;
    int serversPerPod = 0;
};

/// Fills groups with whole batches, blocks with whole groups and pods with whole blocks, in order. A batch that exceeds
/// a limit by itself still gets a group. A group never spans halls, and neither does a pod or block that fits in one.
LeafGroups formLeafGroups(std::span<const ServerBatch> batches, GroupLimits group, PodLimits pod);

/// How many servers stand in each hall, in the order of the batches.
std::vector<int> serversByHall(std::span<const ServerBatch> batches);
/// The groups of each pod, or of each block, in order.
std::vector<std::span<const LeafGroup>> splitBy(Scope scope, std::span<const LeafGroup> groups);

int serversIn(std::span<const LeafGroup> groups);
int leafSetsIn(std::span<const LeafGroup> groups);

} // namespace fabricscape
