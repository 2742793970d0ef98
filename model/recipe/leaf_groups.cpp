#include "model/recipe/leaf_groups.h"

#include "model/base/arithmetic.h"
#include <algorithm>
#include <functional>
#include <numeric>

namespace fabricscape {

std::vector<int> serversByHall(std::span<const ServerBatch> batches)
{
    std::vector<int> servers;
    for (const ServerBatch& batch : batches) {
        if (servers.empty() || batch.startsHall)
            servers.push_back(0);
        servers.back() += batch.servers;
    }
    return servers;
}

LeafGroups formLeafGroups(std::span<const ServerBatch> batches, GroupLimits group, PodLimits pod)
{
    const auto setsFor = [&](int servers) { return divideUp(servers, group.serversPerSet); };
    const auto isOver = [](int count, int limit) { return limit > 0 && count > limit; };
    LeafGroups groups;
    Groups place{.pod = 1, .block = 1};
    int setsInBlock = 0;
    int serversInPod = 0;
    const std::vector<int> inHalls = serversByHall(batches);
    std::size_t hall = 0;
    const int blockServers = pod.setsPerBlock * group.serversPerSet;
    const int podServers = pod.serversPerPod > 0 ? pod.serversPerPod : blockServers * pod.blocksPerPod;
    for (const ServerBatch& batch : batches) {
        hall += batch.startsHall ? 1 : 0;
        // A pod or block ends at a hall's wall only if the halls are at least half its size. Smaller halls share one,
        // since it needs all its switches however empty it is.
        const auto endsAtWall = [&](int serversSoFar, int serversWhenFull) {
            return batch.startsHall && serversWhenFull > 0 &&
                   2 * std::max({serversSoFar, inHalls[hall - 1], inHalls[hall]}) >= serversWhenFull;
        };
        const bool podIsFull = serversInPod > 0 && (isOver(serversInPod + batch.servers, pod.serversPerPod) ||
                                                    endsAtWall(serversInPod, podServers));
        if (!groups.empty() && !podIsFull && !batch.startsHall) {
            LeafGroup& open = groups.back();
            const int servers = open.servers + batch.servers;
            const int moreSets = setsFor(servers) - open.leafSets;
            if (servers <= group.mostServers && !isOver(setsInBlock + moreSets, pod.setsPerBlock)) {
                open.servers = servers;
                open.leafSets += moreSets;
                setsInBlock += moreSets;
                serversInPod += batch.servers;
                continue;
            }
        }
        const bool blockIsFull = setsInBlock > 0 && (isOver(setsInBlock + setsFor(batch.servers), pod.setsPerBlock) ||
                                                     endsAtWall(setsInBlock * group.serversPerSet, blockServers));
        if (podIsFull || (blockIsFull && isOver(place.block + 1, pod.blocksPerPod))) {
            place = {.pod = place.pod + 1, .block = 1};
            setsInBlock = serversInPod = 0;
        } else if (blockIsFull) {
            ++place.block;
            setsInBlock = 0;
        }
        ++place.unit;
        groups.push_back({batch.servers, setsFor(batch.servers), place});
        setsInBlock += groups.back().leafSets;
        serversInPod += batch.servers;
    }
    return groups;
}

std::vector<std::span<const LeafGroup>> splitBy(Scope scope, std::span<const LeafGroup> groups)
{
    std::vector<std::span<const LeafGroup>> runs;
    for (auto first = groups.begin(); first != groups.end();) {
        const auto last = std::find_if(first, groups.end(), [&](const LeafGroup& group) {
            return group.place.pod != first->place.pod ||
                   (scope == Scope::Block && group.place.block != first->place.block);
        });
        runs.emplace_back(first, last);
        first = last;
    }
    return runs;
}

int serversIn(std::span<const LeafGroup> groups)
{
    return std::transform_reduce(groups.begin(), groups.end(), 0, std::plus(), std::mem_fn(&LeafGroup::servers));
}

int leafSetsIn(std::span<const LeafGroup> groups)
{
    return std::transform_reduce(groups.begin(), groups.end(), 0, std::plus(), std::mem_fn(&LeafGroup::leafSets));
}

} // namespace fabricscape
