#pragma once

#include "model/base/grouped.h"
#include "model/base/id.h"
#include <memory>

namespace fabricscape {

using NodeId = Id<struct NodeTag>;
using ClassId = Id<struct TwinClass>;

/// A full-duplex link, as routing sees it. Capacities may be in any one unit, and are best near 1.
struct Edge {
    NodeId a;
    NodeId b;
    double capacity = 0;
};

struct Neighbor {
    NodeId node;
    float capacity = 0; ///< Of all the parallel edges together.

    bool operator==(const Neighbor&) const = default;
};

/// Nodes with the same neighbors at the same capacities. They route alike, and none is a neighbor of another.
struct TwinClass {
    NodeId example;
    std::uint32_t size = 0;
    bool forwards = true;
};

/// Every node of one class is joined to every node of the other by `capacity`.
struct ClassEdge {
    ClassId to;
    std::uint32_t reverse = 0; ///< Position of the edge back, among those of `to`.
    double capacity = 0;
};

/// A graph together with its quotient by twin classes. A failure just splits off a class, so it is exact on any graph.
struct TwinGraph {
    /// By node, sorted. A weakened graph shares these lists with the whole one, so they show its links at full
    /// capacity.
    std::shared_ptr<const Grouped<Neighbor>> neighbors;
    IdVector<NodeId, ClassId> classOf;
    IdVector<ClassId, TwinClass> classes;
    Grouped<ClassEdge> classEdges; ///< By class, sorted.

    std::span<const Neighbor> neighborsOf(NodeId node) const { return (*neighbors)[node.index()]; }

    std::span<const ClassEdge> edgesOf(ClassId twins) const { return classEdges[twins.index()]; }

    /// Position of `to` among all the neighbor lists laid end to end; the nodes must be neighbors.
    std::size_t arcIndex(NodeId from, NodeId to) const;
    /// Position among the edges of `from`; the classes must be neighbors.
    std::uint32_t edgePosition(ClassId from, ClassId to) const;

    /// Twins are two links apart, through any neighbor that forwards. This is the product of the capacities along the
    /// path through one node of `edge.to`.
    double pathVia(const ClassEdge& edge) const
    {
        return classes[edge.to].forwards ? edge.capacity * edge.capacity : 0;
    }

    /// The sum of `pathVia` over all the neighbors of the class.
    double pathsBetweenTwins(ClassId twins) const;
};

/// Nodes from `firstEndpoint` on start and end paths but never forward. Edges without capacity are left out.
TwinGraph findTwins(std::size_t nodes, NodeId firstEndpoint, std::span<const Edge> edges);

/// The graph after each of `losses` has taken its capacity from between two neighbors. Only the nodes at their ends are
/// sorted into classes again, so this takes time in proportion to the damage and to the quotient.
TwinGraph weakened(const TwinGraph& whole, std::span<const Edge> losses);

/// A breadth-first search of the quotient from one class, counting shortest paths by the product of their capacities.
class ClassSearch {
public:
    explicit ClassSearch(const TwinGraph& graph);

    /// Goes only as far as the farthest of `wanted`.
    void run(ClassId root, std::span<const ClassId> wanted);

    /// The classes reached, nearest first.
    const std::vector<ClassId>& order() const { return m_order; }

    /// In links; -1 when not reached.
    int distance(ClassId twins) const { return m_distance[twins]; }

    /// From one node of the class to one node of the root, each by the product of its capacities.
    double paths(ClassId twins) const { return m_paths[twins]; }

    /// Calls `visit(position, edge, share)` for each edge of `from` that leads toward a node of the root.
    /// `share` is the part of a node's traffic that goes to each single node of `edge.to`. `from` is two links away or
    /// more.
    template <class Visit>
    void forEachStep(ClassId from, Visit visit) const
    {
        const std::span<const ClassEdge> edges = m_graph.edgesOf(from);
        const int nearer = m_distance[from] - 1;
        const double perPath = 1 / m_paths[from];
        for (std::uint32_t position = 0; position < edges.size(); ++position)
            if (const ClassEdge& edge = edges[position];
                m_distance[edge.to] == nearer && m_graph.classes[edge.to].forwards)
                visit(position, edge, edge.capacity * m_paths[edge.to] * perPath);
    }

private:
    const TwinGraph& m_graph;
    IdVector<ClassId, int> m_distance;
    IdVector<ClassId, double> m_paths; ///< From one node of the class to one node of the root.
    std::vector<ClassId> m_order;
};

} // namespace fabricscape
