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
};

/// Reads the loads of edges. It is quickest when they come in the order of their nodes.
class LoadReader {
public:
    /// `graph` is the one that was sprayed.
    LoadReader(const TwinGraph& graph, const SprayedLoads& loads) : m_graph(graph), m_loads(loads) {}

    /// The bytes from `a` to `b`, and back.
    std::array<double, 2> on(const Edge& edge)
    {
        if (m_loads.firstSlot.empty() || edge.capacity == 0 || edge.a == edge.b)
            return {};
        const ClassId classA = m_graph.classOf[edge.a];
        const ClassId classB = m_graph.classOf[edge.b];
        const std::span<const ClassEdge> edges = m_graph.edgesOf(classA);
        const auto leadsToB = [&](std::uint32_t position) {
            return position < edges.size() && edges[position].to == classB;
        };
        if (!leadsToB(m_position))
            m_position = leadsToB(m_position + 1) ? m_position + 1 : m_graph.edgePosition(classA, classB);
        const ClassEdge& between = edges[m_position];
        const std::size_t slotA = m_loads.firstSlot[edge.a] + m_position;
        const std::size_t slotB = m_loads.firstSlot[edge.b] + between.reverse;
        double forward = m_loads.firstHops[slotA] + m_loads.lastHops[slotB] +
                         m_loads.middleHops[m_graph.classEdges.offset(classA.index()) + m_position];
        double back = m_loads.firstHops[slotB] + m_loads.lastHops[slotA] +
                      m_loads.middleHops[m_graph.classEdges.offset(classB.index()) + between.reverse];
        if (!m_loads.onlyHops.empty()) {
            forward += m_loads.onlyHops[m_graph.arcIndex(edge.a, edge.b)];
            back += m_loads.onlyHops[m_graph.arcIndex(edge.b, edge.a)];
        }
        const double share = static_cast<float>(edge.capacity) / between.capacity;
        return {forward * share, back * share};
    }

private:
    const TwinGraph& m_graph;
    const SprayedLoads& m_loads;
    std::uint32_t m_position = 0; ///< The position of the last class edge, which is the first guess at the next.
};

/// Shares each demand among all shortest paths, each in proportion to the product of its edges' capacities. Demands
/// between unconnected nodes are dropped.
SprayedLoads spray(const TwinGraph& graph, const NodeDemands& demands);
/// The same as the bytes on every edge: a to b at 2i, b to a at 2i + 1.
std::vector<double> spray(const TwinGraph& graph, std::span<const Edge> edges, const NodeDemands& demands);

} // namespace fabricscape
