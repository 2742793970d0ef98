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

/// Hashes each connection, hop by hop, onto one shortest path, and adds its bytes to `bytes` (laid out as `spray`
/// does). A node draws among all its edges, dead ones too, until it draws a live one that leads nearer; so when a link
/// is lost, only the connections that used it move.
class Hasher {
public:
    Hasher(const TwinGraph& graph, std::span<const Edge> edges);
    /// `counts` is laid out as `bytes` is, and gets one for each connection.
    void route(std::span<const Connection> connections, std::vector<double>& bytes, std::vector<std::uint32_t>& counts);

    /// Tells each connection's way instead: `step(connection, arc)`, nearest its start first.
    void follow(std::span<const Connection> connections, const std::function<void(std::uint32_t, std::uint32_t)>& step);

private:
    /// Calls `visit(index)` for each connection, once the search toward its destination has run.
    template <class Visit>
    void forEachSearched(std::span<const Connection> connections, Visit visit);
    template <class Step>
    void walk(const Connection& connection, Step step) const;

    int distanceOf(NodeId node, NodeId destination) const;
    /// Where the arc leads, if it is live and leads to a node at that distance; otherwise invalid.
    NodeId onward(std::uint32_t arc, int distance, NodeId destination) const;

    const TwinGraph& m_graph;
    std::span<const Edge> m_edges;
    Grouped<std::uint32_t> m_arcs; ///< By node: 2i to leave by edge i's end `a`, 2i + 1 by its end `b`.
    ClassSearch m_search;
};

} // namespace fabricscape
