#include "model/traffic/ecmp.h"

#include "model/base/prefetch.h"
#include "model/base/progress.h"
#include "model/base/random.h"

namespace fabricscape {

namespace {

/// So many connections walk together. It is enough to keep the memory busy.
constexpr std::size_t walkersAtOnce = 32;

Random drawsAt(NodeId node, std::uint64_t key)
{
    return Random(key ^ mixBits(node.index()));
}

} // namespace

Hasher::Hasher(const TwinGraph& graph, std::span<const Edge> edges)
    : m_graph(graph), m_arcs(graph.classOf.size(),
                             [&](auto add) {
                                 for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
                                     const bool isLive = edges[edge].capacity > 0;
                                     add(edges[edge].a.index(), Arc{2 * edge, isLive ? edges[edge].b : NodeId()});
                                     add(edges[edge].b.index(), Arc{2 * edge + 1, isLive ? edges[edge].a : NodeId()});
                                 }
                             }),
      m_search(graph), m_lastArcs(graph.classOf.size()), m_nextToLastArcs(graph.classOf.size())
{
}

void Hasher::SoleArcs::clear()
{
    for (const NodeId node : m_touched)
        m_arcs[node].count = 0;
    m_touched.clear();
}

void Hasher::SoleArcs::addTarget(NodeId target, std::span<const Arc> arcs)
{
    for (const Arc& arc : arcs) {
        if (!arc.to.valid())
            continue;
        m_arcs[arc.to].last = {arc.number ^ 1U, target};
        if (m_arcs[arc.to].count++ == 0)
            m_touched.push_back(arc.to);
    }
}

void Hasher::searchToward(NodeId destination, std::span<const ClassId> senders)
{
    m_search.run(m_graph.classOf[destination], senders);
    m_nextToLastArcs.clear();
    // Listing these arcs visits every port of every neighbor, which pays only if each has several connections to carry.
    const std::span<const Neighbor> neighbors = m_graph.neighborsOf(destination);
    if (std::ranges::count_if(senders, [&](ClassId twins) { return m_search.distance(twins) > 2; }) >
        std::ssize(neighbors))
        for (const Neighbor& neighbor : neighbors)
            if (m_graph.classes[m_graph.classOf[neighbor.node]].forwards)
                m_nextToLastArcs.addTarget(neighbor.node, m_arcs[neighbor.node.index()]);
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

const Hasher::Arc* Hasher::soleArcOf(const Walker& walker) const
{
    return walker.distance > 2 ? nullptr : (walker.distance == 1 ? m_lastArcs : m_nextToLastArcs).from(walker.at);
}

const Hasher::Arc& Hasher::nextArc(const Walker& walker, NodeId destination) const
{
    if (const Arc* sole = soleArcOf(walker))
        return *sole;
    const std::span<const Arc> arcs = m_arcs[walker.at.index()];
    for (Random draws = drawsAt(walker.at, walker.key);;)
        if (const Arc& arc = arcs[draws.below(arcs.size())]; leadsOn(arc, walker.distance - 1, destination))
            return arc;
}

void Hasher::walkTogether(std::span<const Connection> connections, std::span<const std::uint32_t> indexes)
{
    constexpr int likelyDraws = 3;
    const NodeId destination = connections[indexes.front()].to;
    m_walkers.clear();
    std::size_t hops = 0;
    int farthest = 0;
    for (const std::uint32_t index : indexes) {
        const int distance = std::max(0, distanceOf(connections[index].from, destination));
        m_walkers.push_back({connections[index].key, connections[index].from, distance, hops});
        hops += distance;
        farthest = std::max(farthest, distance);
    }
    m_hops.resize(hops);
    for (int distance = farthest; distance > 0; --distance) {
        for (const Walker& walker : m_walkers) {
            if (walker.distance != distance || soleArcOf(walker))
                continue;
            const std::span<const Arc> arcs = m_arcs[walker.at.index()];
            Random draws = drawsAt(walker.at, walker.key);
            for (int draw = 0; draw < likelyDraws; ++draw)
                prefetch(&arcs[draws.below(arcs.size())]);
        }
        for (Walker& walker : m_walkers) {
            if (walker.distance == distance) {
                const Arc& arc = nextArc(walker, destination);
                m_hops[walker.nextHop++] = arc.number;
                walker.at = arc.to;
                --walker.distance;
            }
        }
    }
}

template <class Step>
void Hasher::walkAll(std::span<const Connection> connections, std::size_t part, std::size_t parts, Step step)
{
    const Grouped<std::uint32_t> byDestination(m_graph.classOf.size(), [&](auto add) {
        for (std::uint32_t index = 0; index < connections.size(); ++index)
            add(connections[index].to.index(), index);
    });
    const Grouped<NodeId> destinationsByClass(m_graph.classes.size(), [&](auto add) {
        for (const NodeId node : m_graph.classOf.ids())
            if (!byDestination[node.index()].empty() && m_graph.classOf[node].index() % parts == part)
                add(m_graph.classOf[node].index(), node);
    });
    std::vector<ClassId> senders;
    for (const ClassId twins : m_graph.classes.ids()) {
        checkCancelled();
        const std::span<const NodeId> destinations = destinationsByClass[twins.index()];
        senders.clear();
        for (const NodeId destination : destinations)
            for (const std::uint32_t index : byDestination[destination.index()])
                senders.push_back(m_graph.classOf[connections[index].from]);
        if (!senders.empty())
            searchToward(destinations.front(), senders);
        for (const NodeId destination : destinations) {
            m_lastArcs.clear();
            m_lastArcs.addTarget(destination, m_arcs[destination.index()]);
            for (std::span<const std::uint32_t> rest = byDestination[destination.index()]; !rest.empty();) {
                const std::span<const std::uint32_t> batch = rest.first(std::min(rest.size(), walkersAtOnce));
                rest = rest.subspan(batch.size());
                walkTogether(connections, batch);
                for (std::size_t walker = 0, hop = 0; walker < batch.size(); ++walker)
                    for (; hop < m_walkers[walker].nextHop; ++hop)
                        step(batch[walker], m_hops[hop]);
            }
        }
    }
}

void Hasher::route(std::span<const Connection> connections, std::vector<double>& bytes,
                   std::vector<std::uint32_t>& counts)
{
    walkAll(connections, 0, 1, [&](std::uint32_t index, std::uint32_t arc) {
        bytes[arc] += connections[index].bytes;
        ++counts[arc];
    });
}

void Hasher::follow(std::span<const Connection> connections,
                    const std::function<void(std::uint32_t, std::uint32_t)>& step, std::size_t part, std::size_t parts)
{
    walkAll(connections, part, parts, std::cref(step));
}

std::uint64_t connectionKey(const Flow& flow, int queuePair, std::uint64_t seed)
{
    return mixBits(mixBits(mixBits(seed + 1) ^ (std::uint64_t{flow.from.index()} << 32U | flow.to.index())) +
                   queuePair);
}

} // namespace fabricscape
