#pragma once

#include "model/traffic/twin_graph.h"
#include <array>

namespace fabricscape {

struct NodeFlow {
    NodeId from;
    NodeId to;
    double bytes = 0; ///< May be negative, to take a pair out of an exchange.
};

struct NodeWeight {
    NodeId node;
    double weight = 0;
};

/// Every sender sends every receiver the product of their weights, in bytes. A node stands once in each list.
struct NodeExchange {
    std::vector<NodeWeight> senders;
    std::vector<NodeWeight> receivers;
};

struct NodeDemands {
    std::vector<NodeFlow> flows;
    std::vector<NodeExchange> exchanges;

    bool empty() const { return flows.empty() && exchanges.empty(); }
};

/// An exchange takes time quadratic in its twin classes, and each node of a torus or dragonfly is one. More are
/// refused.
constexpr std::size_t mostExchangeClasses = 32768;

/// The loads of sprayed demands, in a form that grows with the graph's quotient more than with its edges.
///
/// A path has a first hop, which depends on the sender; a last hop, which depends on the receiver; and middle hops,
/// which depend on classes alone. All loads here are for one pair of nodes, over their parallel edges together.
struct SprayedLoads {
    IdVector<NodeId, std::size_t> firstSlot; ///< A node has a slot in `firstHops` and `lastHops` for each class edge.
    std::vector<double> firstHops;
    std::vector<double> lastHops;
    std::vector<double> middleHops; ///< By class edge.
    std::vector<double> onlyHops;   ///< By arc. It is empty unless neighbors send to each other.

    /// The bytes on an edge of the graph that was sprayed: from `a` to `b`, and back.
    std::array<double, 2> on(const TwinGraph& graph, const Edge& edge) const;
};

/// Shares each demand among all shortest paths, each in proportion to the product of its edges' capacities. Demands
/// between unconnected nodes are dropped.
SprayedLoads spray(const TwinGraph& graph, const NodeDemands& demands);
/// The same as the bytes on every edge: a to b at 2i, b to a at 2i + 1.
std::vector<double> spray(const TwinGraph& graph, std::span<const Edge> edges, const NodeDemands& demands);

} // namespace fabricscape
