#pragma once

#include "model/traffic/spray.h"

namespace fabricscape {

/// One queue pair between two nodes. Its key stands for the header fields that switches hash.
struct Connection {
    NodeId from;
    NodeId to;
    double bytes = 0;
    std::uint64_t key = 0;
};

/// Hashes each connection, hop by hop, onto one shortest path, and adds its bytes to `bytes` (laid out as `spray`
/// does). A node draws among all its edges, dead ones too, until it draws a live one that leads nearer; so when a link
/// is lost, only the connections that used it move.
class Hasher {
public:
    Hasher(const TwinGraph& graph, std::span<const Edge> edges);
    void route(std::span<const Connection> connections, std::vector<double>& bytes);

private:
    void walk(const Connection& connection, std::vector<double>& bytes) const;

    const TwinGraph& m_graph;
    std::span<const Edge> m_edges;
    Grouped<std::uint32_t> m_arcs; ///< By node: 2i to leave by edge i's end `a`, 2i + 1 by its end `b`.
    ClassSearch m_search;
};

} // namespace fabricscape
