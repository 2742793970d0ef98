#pragma once

#include "model/traffic/routing.h"

#include <unordered_map>

namespace fabricscape {

/// What a device adds to a path through it. Servers and mirrors add nothing.
double deviceLatencyS(const Fabric& fabric, DeviceId device);
/// The latency of the cable and of the switch at its far end. `way` is 0 from end `a`, and 1 back.
double hopLatencyS(const Cluster& cluster, LinkId link, std::size_t way);

/// Finds the latency of paths over the links that carry bytes, on any graph. Traffic between two GPUs may take all the
/// shortest paths, and it has arrived only when it has come by the slowest of them.
class PathTimer {
public:
    PathTimer(const Cluster& cluster, const LiveNetwork& network, const IdVector<LinkId, LinkBytes>& bytes);

    /// 0 for two GPUs that no loaded path joins.
    double betweenS(GpuId from, GpuId to);

    /// The slowest path between any two of the GPUs. It searches from a GPU to the farthest, and on from that one, so
    /// it finds the slowest exactly in a torus, and nearly in any graph.
    double acrossS(std::span<const GpuId> gpus);

    /// How many links the searches have looked at so far.
    std::size_t effort() const { return m_effort; }

private:
    struct Arc {
        NodeId to;
        float seconds = 0;
    };

    /// A breadth-first search, which keeps the slowest of the shortest ways to each node.
    struct Search {
        struct Visit {
            std::uint32_t level = 0; ///< Levels count on from one search to the next, so nothing needs clearing.
            float seconds = 0;
        };

        IdVector<NodeId, Visit> visits;
        std::vector<NodeId> frontier;
        std::uint32_t firstLevel = 0;
        std::uint32_t level = 0;

        void start(NodeId root);

        bool hasReached(NodeId node) const { return visits[node].level >= firstLevel; }
    };

    /// The link's cable, and half of the device at each end. Over a whole path, that counts every switch once.
    double linkS(LinkId link) const;

    double entryS(Entry entry) const { return entry.link.valid() ? linkS(entry.link) : 0; }

    void advance(Search& search);
    double betweenNodesS(NodeId from, NodeId to);

    const Cluster& m_cluster;
    const LiveNetwork& m_network;
    IdVector<DeviceId, double> m_halfLatencyS;
    Grouped<Arc> m_arcs;
    std::array<Search, 2> m_searches;
    std::vector<NodeId> m_previousFrontier;
    std::unordered_map<std::uint64_t, double> m_known;
    std::size_t m_effort = 0;
};

} // namespace fabricscape
