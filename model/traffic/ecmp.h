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
    /// source onward.
    void follow(std::span<const Connection> connections, const std::function<void(std::uint32_t, std::uint32_t)>& step);

private:
    struct Arc {
        std::uint32_t number = 0; ///< Arc 2i leaves by end `a` of edge i, and arc 2i + 1 by its end `b`.
        NodeId to;                ///< Invalid if the edge is dead.
    };

    /// Calls `visit(index)` for each connection, once the search toward its destination has run.
    template <class Visit>
    void forEachSearched(std::span<const Connection> connections, Visit visit);
    template <class Step>
    void walk(const Connection& connection, Step step) const;

    int distanceOf(NodeId node, NodeId destination) const;
    /// Whether the arc is live, and leads to a node that forwards and is `distance` links from the destination.
    bool leadsOn(const Arc& arc, int distance, NodeId destination) const;
    /// Picks the connection's arc out of the node `at`, which is `distance` links from its destination.
    const Arc& nextArc(const Connection& connection, NodeId at, int distance) const;

    const TwinGraph& m_graph;
    Grouped<Arc> m_arcs; ///< By the node that they leave.
    ClassSearch m_search;
};

} // namespace fabricscape
