#pragma once

#include "model/bill/cluster.h"
#include "model/traffic/damage.h"
#include "model/traffic/twin_graph.h"

namespace fabricscape {

/// Live switches that can reach each other: a plane, a rail of a rail-only fabric, or a piece that failures cut off.
using IslandId = Id<struct IslandTag>;
/// Stands for the islands that a GPU reaches, each at its capacity. Most GPUs of a fabric share one.
using ReachId = Id<struct ReachTag>;

/// Capacities are kept near 1, so that their products along a path stay in range.
constexpr double capacityUnitGbps = 400;

struct IslandReach {
    IslandId island;
    double capacity = 0;

    auto operator<=>(const IslandReach&) const = default;
};

/// Where a GPU's traffic enters an island: at a leaf by one link, or, if it has several there, at a node of its own.
struct Entry {
    NodeId node;
    LinkId link; ///< Invalid at a node of its own, whose links are edges of the graph.
};

/// The compute network, or the torus, as routing sees it.
struct LiveNetwork {
    std::vector<Edge> edges;       ///< Dead ones too, without capacity, so that hashing sees the same ports.
    std::vector<LinkId> edgeLinks; ///< By edge; both have the same end `a`.
    /// How many of the first edges join two nodes that forward. Each of those has a link to itself. The rest lead to
    /// GPUs' own nodes, and the link of an adapter that GPUs share is an edge for each of them.
    std::size_t switchEdges = 0;
    /// Edges that go through a circuit switch, each with the link that comes back out of it.
    std::vector<std::pair<std::size_t, LinkId>> circuitExits;
    TwinGraph graph;
    IdVector<GpuId, ReachId> reachOf;
    IdVector<ReachId, std::vector<IslandReach>> reaches; ///< Each sorted by island.
    Grouped<Entry> entries;                              ///< By GPU, in the order of its reach.
    IdVector<IslandId, std::uint32_t> islandGpus;
    IdVector<DeviceId, NodeId> nodeOf; ///< Valid for the switches, and for servers that forward between their adapters.
    /// For the nodes that forward: the island of each, and how many links of GPUs end at it.
    IdVector<NodeId, IslandId> islandOf;
    IdVector<NodeId, std::uint32_t> gpuLinksAt;
    std::map<GpuId, GpuId> standIns;              ///< For each GPU that fails over, the neighbor whose entries it has.
    std::shared_ptr<const LiveNetwork> whileDown; ///< See `Damage::whileDown`.

    Entry entryOf(GpuId gpu, std::size_t position) const { return entries[gpu.index()][position]; }
};

/// A link that no medium reaches is as dead as one that has failed.
LiveNetwork buildLiveNetwork(const Cluster& cluster, const Damage& damage);

inline std::shared_ptr<const LiveNetwork> sharedLiveNetwork(const Cluster& cluster, const Damage& damage)
{
    return std::make_shared<const LiveNetwork>(buildLiveNetwork(cluster, damage));
}

/// An island that two GPUs share, by its position in the reach of each, with its part of the traffic between them.
struct SharedIsland {
    std::size_t fromPosition = 0;
    std::size_t toPosition = 0;
    double share = 0;
};

/// Traffic splits over the islands that both reach, by the lesser of their capacities there.
std::vector<SharedIsland> sharedIslands(const LiveNetwork& network, ReachId from, ReachId to);

} // namespace fabricscape
