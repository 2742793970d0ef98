#pragma once

#include "model/traffic/demands.h"
#include "model/traffic/spray.h"

namespace fabricscape {

/// One queue pair between two nodes. Its key stands for the header fields that switches hash.
struct Connection {
    NodeId from;
    NodeId to;
    double bytes = 0;
    std::uint64_t key = 0;
};

std::uint64_t connectionKey(const Flow& flow, int queuePair, std::uint64_t seed);

/// Hashes each connection, hop by hop, onto one shortest path. A node draws among all its edges, including dead ones,
/// until it draws a live one that leads closer to the destination. As a result, losing a link moves only the
/// connections that used it.
class Hasher {
public:
    Hasher(const TwinGraph& graph, std::span<const Edge> edges);
    /// Adds each connection's bytes to `bytes`, and 1 to `counts`, for every arc on its path. Both are indexed like the
    /// result of `spray`.
    void route(std::span<const Connection> connections, std::vector<double>& bytes, std::vector<std::uint32_t>& counts);

    /// Reports each connection's path without adding loads, by calling `step(connection, arc)` for each arc from the
    /// source onward. To share the work among threads, each takes one `part` of the destinations, out of `parts`.
    void follow(std::span<const Connection> connections, const std::function<void(std::uint32_t, std::uint32_t)>& step,
                std::size_t part = 0, std::size_t parts = 1);

private:
    struct Arc {
        std::uint32_t number = 0; ///< Arc 2i leaves by end `a` of edge i, and arc 2i + 1 by its end `b`.
        NodeId to;                ///< Invalid if the edge is dead.
    };

    /// A connection on its way.
    struct Walker {
        std::uint64_t key = 0;
        NodeId at;
        int distance = 0;        ///< The links that are left.
        std::size_t nextHop = 0; ///< Where in `m_hops` its next arc goes.
    };

    /// For each node that has exactly one live arc into a set of nodes, that arc. On the way down there is usually just
    /// one, and hitting it by chance would take as many draws as the switch has ports.
    class SoleArcs {
    public:
        explicit SoleArcs(std::size_t nodes) : m_arcs(nodes) {}

        void clear();
        /// Adds a node to the set. `arcs` are the ones that leave it.
        void addTarget(NodeId target, std::span<const Arc> arcs);

        /// Null if the node has several arcs into the set, or none.
        const Arc* from(NodeId node) const { return m_arcs[node].count == 1 ? &m_arcs[node].last : nullptr; }

    private:
        struct Found {
            Arc last;
            std::uint32_t count = 0;
        };

        IdVector<NodeId, Found> m_arcs;
        std::vector<NodeId> m_touched;
    };

    /// Calls `step(connection, arc)` for each arc of each connection's path. A path's arcs come together, in order.
    template <class Step>
    void walkAll(std::span<const Connection> connections, std::size_t part, std::size_t parts, Step step);
    /// Takes the connections to one destination forward together, a hop at a time, and leaves their arcs in `m_hops`.
    void walkTogether(std::span<const Connection> connections, std::span<const std::uint32_t> indexes);
    /// Prepares for connections from the classes `senders` to the destination's class.
    void searchToward(NodeId destination, std::span<const ClassId> senders);

    int distanceOf(NodeId node, NodeId destination) const;
    /// Whether the arc is live, and leads to a node that forwards and is `distance` links from the destination.
    bool leadsOn(const Arc& arc, int distance, NodeId destination) const;
    /// Null unless the walker's node is known to have only one arc that leads on.
    const Arc* soleArcOf(const Walker& walker) const;
    const Arc& nextArc(const Walker& walker, NodeId destination) const;

    const TwinGraph& m_graph;
    Grouped<Arc> m_arcs; ///< By the node that they leave.
    ClassSearch m_search;
    SoleArcs m_lastArcs;       ///< Into the current destination.
    SoleArcs m_nextToLastArcs; ///< Into those of its neighbors that forward.
    std::vector<Walker> m_walkers;
    std::vector<std::uint32_t> m_hops;
};

} // namespace fabricscape
