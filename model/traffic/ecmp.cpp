#include "model/traffic/ecmp.h"

#include "model/base/progress.h"
#include "model/base/random.h"

namespace fabricscape {

Hasher::Hasher(const TwinGraph& graph, std::span<const Edge> edges)
    : m_graph(graph), m_arcs(graph.classOf.size(),
                             [&](auto add) {
                                 for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
                                     const bool isLive = edges[edge].capacity > 0;
                                     add(edges[edge].a.index(), Arc{2 * edge, isLive ? edges[edge].b : NodeId()});
                                     add(edges[edge].b.index(), Arc{2 * edge + 1, isLive ? edges[edge].a : NodeId()});
                                 }
                             }),
      m_search(graph)
{
}

template <class Visit>
void Hasher::forEachSearched(std::span<const Connection> connections, Visit visit)
{
    const Grouped<std::uint32_t> byDestination(m_graph.classes.size(), [&](auto add) {
        for (std::uint32_t index = 0; index < connections.size(); ++index)
            add(m_graph.classOf[connections[index].to].index(), index);
    });
    std::vector<ClassId> senders;
    for (const ClassId root : m_graph.classes.ids()) {
        checkCancelled();
        senders.clear();
        for (const std::uint32_t index : byDestination[root.index()])
            senders.push_back(m_graph.classOf[connections[index].from]);
        if (!senders.empty())
            m_search.run(root, senders);
        for (const std::uint32_t index : byDestination[root.index()])
            visit(index);
    }
}

int Hasher::distanceOf(NodeId node, NodeId destination) const
{
    // The destination's twins are two links from it.
    const int distance = m_search.distance(m_graph.classOf[node]);
    return distance == 0 && node != destination ? 2 : distance;
}

bool Hasher::leadsOn(const Arc& arc, int distance, NodeId destination) const
{
    if (distance == 0)
        return arc.to == destination;
    return arc.to.valid() && distanceOf(arc.to, destination) == distance &&
           m_graph.classes[m_graph.classOf[arc.to]].forwards;
}

const Hasher::Arc& Hasher::nextArc(const Connection& connection, NodeId at, int distance) const
{
    const std::span<const Arc> arcs = m_arcs[at.index()];
    // The last hop usually has one link to choose from, which is quicker to find than to hit by chance.
    if (distance == 1 && std::ranges::count(arcs, connection.to, &Arc::to) == 1)
        return *std::ranges::find(arcs, connection.to, &Arc::to);
    Random draws(connection.key ^ mixBits(at.index()));
    for (;;)
        if (const Arc& arc = arcs[draws.below(arcs.size())]; leadsOn(arc, distance - 1, connection.to))
            return arc;
}

template <class Step>
void Hasher::walk(const Connection& connection, Step step) const
{
    NodeId at = connection.from;
    for (int distance = distanceOf(at, connection.to); distance > 0; --distance) {
        const Arc& arc = nextArc(connection, at, distance);
        step(arc.number);
        at = arc.to;
    }
}

void Hasher::route(std::span<const Connection> connections, std::vector<double>& bytes,
                   std::vector<std::uint32_t>& counts)
{
    forEachSearched(connections, [&](std::uint32_t index) {
        walk(connections[index], [&](std::uint32_t arc) {
            bytes[arc] += connections[index].bytes;
            ++counts[arc];
        });
    });
}

void Hasher::follow(std::span<const Connection> connections,
                    const std::function<void(std::uint32_t, std::uint32_t)>& step)
{
    forEachSearched(connections, [&](std::uint32_t index) {
        walk(connections[index], [&](std::uint32_t arc) { step(index, arc); });
    });
}

std::uint64_t connectionKey(const Flow& flow, int queuePair, std::uint64_t seed)
{
    return mixBits(mixBits(mixBits(seed + 1) ^ (std::uint64_t{flow.from.index()} << 32U | flow.to.index())) +
                   queuePair);
}

} // namespace fabricscape
