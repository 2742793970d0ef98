#pragma once

#include "model/traffic/twin_graph.h"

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
};

/// An exchange takes time quadratic in its twin classes, and each node of a torus or dragonfly is one. More are
/// refused.
constexpr std::size_t mostExchangeClasses = 32768;

/// Shares each demand among all shortest paths, each in proportion to the product of its edges' capacities.
/// Gives the bytes on every edge: a to b at 2i, b to a at 2i + 1. Demands between unconnected nodes are dropped.
std::vector<double> spray(const TwinGraph& graph, std::span<const Edge> edges, const NodeDemands& demands);

} // namespace fabricscape
