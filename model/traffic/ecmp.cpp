#include "model/traffic/ecmp.h"

#include "model/base/random.h"

namespace fabricscape {

Hasher::Hasher(const TwinGraph& graph, std::span<const Edge> edges)
    : m_graph(graph), m_edges(edges), m_arcs(graph.classOf.size(),
                                             [&](auto add) {
                                                 for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
                                                     add(edges[edge].a.index(), 2 * edge);
                                                     add(edges[edge].b.index(), 2 * edge + 1);
                                                 }
                                             }),
      m_search(graph)
{
}

void Hasher::route(std::span<const Connection> connections, std::vector<double>& bytes)
{
    const Grouped<std::uint32_t> byDestination(m_graph.classes.size(), [&](auto add) {
        for (std::uint32_t index = 0; index < connections.size(); ++index)
            add(m_graph.classOf[connections[index].to].index(), index);
    });
    std::vector<ClassId> senders;
    for (const ClassId root : m_graph.classes.ids()) {
        senders.clear();
        for (const std::uint32_t index : byDestination[root.index()])
            senders.push_back(m_graph.classOf[connections[index].from]);
        if (!senders.empty())
            m_search.run(root, senders);
        for (const std::uint32_t index : byDestination[root.index()])
            walk(connections[index], bytes);
    }
}

void Hasher::walk(const Connection& connection, std::vector<double>& bytes) const
{
    // The destination's twins are two links from it.
    const auto distanceOf = [&](NodeId node) {
        const int distance = m_search.distance(m_graph.classOf[node]);
        return distance == 0 && node != connection.to ? 2 : distance;
    };
    for (NodeId at = connection.from; at != connection.to && distanceOf(at) > 0;) {
        const std::span<const std::uint32_t> arcs = m_arcs[at.index()];
        const int nearer = distanceOf(at) - 1;
        for (Random draws(connection.key ^ mixBits(at.index()));;) {
            const std::uint32_t arc = arcs[draws.below(arcs.size())];
            const Edge& edge = m_edges[arc / 2];
            const NodeId next = arc % 2 == 0 ? edge.b : edge.a;
            if (edge.capacity > 0 &&
                (nearer == 0 ? next == connection.to
                             : distanceOf(next) == nearer && m_graph.classes[m_graph.classOf[next]].forwards)) {
                bytes[arc] += connection.bytes;
                at = next;
                break;
            }
        }
    }
}

} // namespace fabricscape
