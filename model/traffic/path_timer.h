#pragma once

#include "model/traffic/routing.h"

#include <unordered_map>

namespace fabricscape {

/// Returns the latency that a device adds to a path through it. Servers and optical circuit switches add none.
double deviceLatencyS(const Fabric& fabric, DeviceId device);
/// Returns the latency of the link's cable and of the switch at its far end. `way` is 0 for the direction from end `a`,
/// and 1 for the opposite one.
double hopLatencyS(const Cluster& cluster, LinkId link, std::size_t way);

/// Finds the latency of paths over the links that carry bytes, on any graph. Traffic between two GPUs may use all the
/// shortest paths, so its latency is that of the slowest one.
class PathTimer {
public:
    PathTimer(const Cluster& cluster, const LiveNetwork& network, const IdVector<LinkId, LinkBytes>& bytes);

    /// Returns the latency between two GPUs, or 0 if no loaded path joins them.
    double betweenS(GpuId from, GpuId to);

    /// Returns the latency of the slowest path between any two of the GPUs. It searches from one GPU to the farthest,
    /// and then again from there. The result is exact in a torus and a close estimate in other graphs.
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
            std::uint32_t level = 0; ///< Level numbers keep rising across searches, so visits never need clearing.
            float seconds = 0;
        };

        IdVector<NodeId, Visit> visits;
        std::vector<NodeId> frontier;
        std::uint32_t firstLevel = 0;
        std::uint32_t level = 0;

        void start(NodeId root);

        bool hasReached(NodeId node) const { return visits[node].level >= firstLevel; }
    };

    /// Returns the cable's delay plus half the latency of the device at each end, so that a whole path counts every
    /// switch once.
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
