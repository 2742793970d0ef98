#include "model/traffic/twin_graph.h"

#include "model/base/random.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace fabricscape {
namespace {

Grouped<Neighbor> mergedNeighbors(std::size_t nodes, std::span<const Edge> edges)
{
    Grouped<Neighbor> all(nodes, [&](auto add) {
        for (const Edge& edge : edges) {
            if (edge.capacity > 0 && edge.a != edge.b) {
                add(edge.a.index(), Neighbor{edge.b, static_cast<float>(edge.capacity)});
                add(edge.b.index(), Neighbor{edge.a, static_cast<float>(edge.capacity)});
            }
        }
    });
    // Sorting by capacity too makes twins add the same numbers in the same order.
    const auto order = [](const Neighbor& neighbor) { return std::pair(neighbor.node, neighbor.capacity); };
    bool hasParallel = false;
    for (std::size_t node = 0; node < nodes; ++node) {
        if (!std::ranges::is_sorted(all[node], {}, order))
            std::ranges::sort(all[node], {}, order);
        hasParallel = hasParallel || std::ranges::adjacent_find(all[node], {}, &Neighbor::node) != all[node].end();
    }
    if (!hasParallel)
        return all;
    Grouped<Neighbor> merged;
    merged.reserve(nodes, all.values().size());
    for (std::size_t node = 0; node < nodes; ++node) {
        const std::span<Neighbor> list = all[node];
        for (auto at = list.begin(); at != list.end();) {
            Neighbor sum{at->node};
            for (; at != list.end() && at->node == sum.node; ++at)
                sum.capacity += at->capacity;
            merged.append(sum);
        }
        merged.closeGroup();
    }
    return merged;
}

void classify(TwinGraph& graph, NodeId firstEndpoint)
{
    std::unordered_multimap<std::uint64_t, ClassId> byHash;
    for (const NodeId node : IdRange(NodeId(0), graph.neighbors.groupCount())) {
        const bool forwards = node < firstEndpoint;
        std::uint64_t hash = 0;
        for (const Neighbor& neighbor : graph.neighborsOf(node))
            hash +=
                mixBits(std::uint64_t{neighbor.node.index()} << 32U | std::bit_cast<std::uint32_t>(neighbor.capacity));
        const auto [first, last] = byHash.equal_range(hash);
        auto twin = std::find_if(first, last, [&](const auto& entry) {
            const TwinClass& known = graph.classes[entry.second];
            return known.forwards == forwards &&
                   std::ranges::equal(graph.neighborsOf(known.example), graph.neighborsOf(node));
        });
        if (twin == last)
            twin = byHash.emplace(hash, graph.classes.add({node, 0, forwards}));
        ++graph.classes[twin->second].size;
        graph.classOf.add(twin->second);
    }
}

} // namespace

std::size_t TwinGraph::arcIndex(NodeId from, NodeId to) const
{
    return &*std::ranges::lower_bound(neighborsOf(from), to, {}, &Neighbor::node) - neighbors.values().data();
}

std::uint32_t TwinGraph::edgePosition(ClassId from, ClassId to) const
{
    const std::span<const ClassEdge> edges = edgesOf(from);
    return std::ranges::lower_bound(edges, to, {}, &ClassEdge::to) - edges.begin();
}

TwinGraph findTwins(std::size_t nodes, NodeId firstEndpoint, std::span<const Edge> edges)
{
    TwinGraph graph{.neighbors = mergedNeighbors(nodes, edges)};
    classify(graph, firstEndpoint);
    // Classes are numbered in the order of their examples, so taking only those keeps each list sorted.
    for (const TwinClass& twins : graph.classes) {
        for (const Neighbor& neighbor : graph.neighborsOf(twins.example))
            if (const ClassId to = graph.classOf[neighbor.node]; graph.classes[to].example == neighbor.node)
                graph.classEdges.append({to, 0, neighbor.capacity});
        graph.classEdges.closeGroup();
    }
    IdVector<ClassId, std::uint32_t> seen(graph.classes.size(), 0);
    for (const ClassId from : graph.classes.ids())
        for (ClassEdge& edge : graph.classEdges[from.index()])
            edge.reverse = seen[edge.to]++;
    return graph;
}

ClassSearch::ClassSearch(const TwinGraph& graph)
    : m_graph(graph), m_distance(graph.classes.size(), -1), m_paths(graph.classes.size(), 0)
{
}

void ClassSearch::run(ClassId root, std::span<const ClassId> wanted)
{
    for (const ClassId twins : m_order)
        m_distance[twins] = -1;
    m_order.assign(1, root);
    m_distance[root] = 0;
    m_paths[root] = 1;
    auto missing = wanted.begin();
    for (std::size_t next = 0; next < m_order.size(); ++next) {
        const ClassId from = m_order[next];
        // Path counts are complete only once a whole level has been expanded.
        if (next > 0 && m_distance[from] > m_distance[m_order[next - 1]]) {
            missing = std::find_if(missing, wanted.end(), [&](ClassId twins) { return m_distance[twins] < 0; });
            if (missing == wanted.end())
                return;
        }
        if (from != root && !m_graph.classes[from].forwards)
            continue;
        const double paths = m_paths[from] * (from == root ? 1 : m_graph.classes[from].size);
        const int farther = m_distance[from] + 1;
        for (const ClassEdge& edge : m_graph.edgesOf(from)) {
            if (int& distance = m_distance[edge.to]; distance == farther) {
                m_paths[edge.to] += paths * edge.capacity;
            } else if (distance < 0) {
                distance = farther;
                m_paths[edge.to] = paths * edge.capacity;
                m_order.push_back(edge.to);
            }
        }
    }
}

} // namespace fabricscape
