#pragma once

#include "model/bill/cluster.h"
#include "model/traffic/damage.h"
#include "model/traffic/twin_graph.h"

namespace fabricscape {

/// An island is a set of live switches that can reach each other: a plane, a rail of a rail-only fabric, or a piece
/// that failures have cut off.
using IslandId = Id<struct IslandTag>;
/// A reach is the list of islands that a GPU connects to, with its capacity into each. Most GPUs of a fabric have the
/// same reach.
using ReachId = Id<struct ReachTag>;

/// Capacities are kept near 1, so that their products along a path stay in range.
constexpr double capacityUnitGbps = 400;

struct IslandReach {
    IslandId island;
    double capacity = 0;

    auto operator<=>(const IslandReach&) const = default;
};

/// The place where a GPU's traffic enters an island. A GPU with one link into the island enters at that link's leaf,
/// and a GPU with several gets a graph node of its own.
struct Entry {
    NodeId node;
    LinkId link; ///< This is invalid if the GPU has its own node, whose links are edges of the graph.
};

/// The compute network, or the torus, as routing sees it.
struct LiveNetwork {
    std::vector<Edge> edges;       ///< Dead edges are included with zero capacity, so that hashing sees the same ports.
    std::vector<LinkId> edgeLinks; ///< The link of each edge. An edge and its link have the same end `a`.
    /// The number of edges at the start of `edges` that join two forwarding nodes. No two of them share a link. The
    /// remaining edges lead to GPUs' own nodes, and the link of a shared adapter appears there once for each of its
    /// GPUs.
    std::size_t switchEdges = 0;
    /// Edges that go through a circuit switch, each with the link that comes back out of it.
    std::vector<std::pair<std::size_t, LinkId>> circuitExits;
    TwinGraph graph;
    IdVector<GpuId, ReachId> reachOf;
    IdVector<ReachId, std::vector<IslandReach>> reaches; ///< Each reach is sorted by island.
    Grouped<Entry> entries; ///< Each GPU's entries, in the order of the islands in its reach.
    IdVector<IslandId, std::uint32_t> islandGpus;
    /// The node of each device. It is valid only for compute switches and for servers that forward between their
    /// adapters.
    IdVector<DeviceId, NodeId> nodeOf;
    /// For each forwarding node, its island and the number of GPU links that end at it.
    IdVector<NodeId, IslandId> islandOf;
    IdVector<NodeId, std::uint32_t> gpuLinksAt;
    std::map<GpuId, GpuId> standIns; ///< Maps each GPU that fails over to the neighbor whose entries it uses.
    std::shared_ptr<const LiveNetwork> whileDown; ///< See `Damage::whileDown`.

    Entry entryOf(GpuId gpu, std::size_t position) const { return entries[gpu.index()][position]; }
};

/// A link that no cable type can span is treated as dead, like one that has failed.
LiveNetwork buildLiveNetwork(const Cluster& cluster, const Damage& damage);

inline std::shared_ptr<const LiveNetwork> sharedLiveNetwork(const Cluster& cluster, const Damage& damage)
{
    return std::make_shared<const LiveNetwork>(buildLiveNetwork(cluster, damage));
}

/// An island that two GPUs both reach: its index in each GPU's reach, and its share of the traffic between them.
struct SharedIsland {
    std::size_t fromPosition = 0;
    std::size_t toPosition = 0;
    double share = 0;
};

/// Returns the islands that two reaches have in common. Traffic is split among them in proportion to the smaller of the
/// two capacities into each.
std::vector<SharedIsland> sharedIslands(const LiveNetwork& network, ReachId from, ReachId to);

} // namespace fabricscape
