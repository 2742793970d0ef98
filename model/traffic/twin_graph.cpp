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

/// Sorts nodes into the classes of a graph by their lists of neighbors. Nodes must be added in order.
class Classifier {
public:
    Classifier(TwinGraph& graph, const Grouped<Neighbor>& neighbors) : m_graph(graph), m_neighbors(neighbors) {}

    /// Nodes of different groups get different classes.
    ClassId classFor(NodeId node, bool forwards, std::uint32_t group = 0)
    {
        const std::span<const Neighbor> own = m_neighbors[node.index()];
        std::uint64_t hash = group;
        for (const Neighbor& neighbor : own)
            hash +=
                mixBits(std::uint64_t{neighbor.node.index()} << 32U | std::bit_cast<std::uint32_t>(neighbor.capacity));
        const auto [first, last] = m_byHash.equal_range(hash);
        const auto twin = std::find_if(first, last, [&](const auto& entry) {
            const TwinClass& known = m_graph.classes[entry.second];
            return known.forwards == forwards && std::ranges::equal(m_neighbors[known.example.index()], own);
        });
        return twin != last ? twin->second : m_byHash.emplace(hash, m_graph.classes.add({node, 0, forwards}))->second;
    }

private:
    TwinGraph& m_graph;
    const Grouped<Neighbor>& m_neighbors;
    std::unordered_multimap<std::uint64_t, ClassId> m_byHash;
};

void addNode(TwinGraph& graph, ClassId twins)
{
    ++graph.classes[twins].size;
    graph.classOf.add(twins);
}

/// Classes are numbered in the order of their examples, so taking only the examples keeps the list sorted.
void appendClassEdges(TwinGraph& graph, std::span<const Neighbor> neighbors)
{
    for (const Neighbor& neighbor : neighbors)
        if (const ClassId to = graph.classOf[neighbor.node]; graph.classes[to].example == neighbor.node)
            graph.classEdges.append({to, 0, neighbor.capacity});
    graph.classEdges.closeGroup();
}

void pairClassEdges(TwinGraph& graph)
{
    IdVector<ClassId, std::uint32_t> seen(graph.classes.size(), 0);
    for (const ClassId from : graph.classes.ids())
        for (ClassEdge& edge : graph.classEdges[from.index()])
            edge.reverse = seen[edge.to]++;
}

/// The neighbors that remain to each node that has lost capacity. The lists of the other nodes are empty.
Grouped<Neighbor> neighborsLeft(const TwinGraph& whole, const Grouped<Neighbor>& lost)
{
    // Subtracting all the parallel edges from their sum may leave up to this share of it.
    constexpr float rounding = 1e-5F;
    Grouped<Neighbor> left;
    for (const NodeId node : whole.classOf.ids()) {
        std::span<const Neighbor> losses = lost[node.index()];
        for (const Neighbor& neighbor : losses.empty() ? losses : whole.neighborsOf(node)) {
            float capacity = neighbor.capacity;
            if (!losses.empty() && losses.front().node == neighbor.node) {
                capacity -= losses.front().capacity;
                losses = losses.subspan(1);
            }
            if (capacity > rounding * neighbor.capacity)
                left.append({neighbor.node, capacity});
        }
        left.closeGroup();
    }
    return left;
}

} // namespace

std::size_t TwinGraph::arcIndex(NodeId from, NodeId to) const
{
    return &*std::ranges::lower_bound(neighborsOf(from), to, {}, &Neighbor::node) - neighbors->values().data();
}

std::uint32_t TwinGraph::edgePosition(ClassId from, ClassId to) const
{
    const std::span<const ClassEdge> edges = edgesOf(from);
    return std::ranges::lower_bound(edges, to, {}, &ClassEdge::to) - edges.begin();
}

double TwinGraph::pathsBetweenTwins(ClassId twins) const
{
    double paths = 0;
    for (const ClassEdge& edge : edgesOf(twins))
        paths += pathVia(edge) * classes[edge.to].size;
    return paths;
}

TwinGraph findTwins(std::size_t nodes, NodeId firstEndpoint, std::span<const Edge> edges)
{
    TwinGraph graph{.neighbors = std::make_shared<const Grouped<Neighbor>>(mergedNeighbors(nodes, edges))};
    Classifier classifier(graph, *graph.neighbors);
    for (const NodeId node : IdRange(NodeId(0), nodes))
        addNode(graph, classifier.classFor(node, node < firstEndpoint));
    for (const TwinClass& twins : graph.classes)
        appendClassEdges(graph, graph.neighborsOf(twins.example));
    pairClassEdges(graph);
    return graph;
}

TwinGraph weakened(const TwinGraph& whole, std::span<const Edge> losses)
{
    const Grouped<Neighbor> lost = mergedNeighbors(whole.classOf.size(), losses);
    const Grouped<Neighbor> left = neighborsLeft(whole, lost);
    const auto isTouched = [&](NodeId node) { return !lost[node.index()].empty(); };

    TwinGraph graph{.neighbors = whole.neighbors};
    Classifier classifier(graph, left);
    IdVector<ClassId, ClassId> untouchedPartOf(whole.classes.size());
    for (const NodeId node : whole.classOf.ids()) {
        const bool forwards = whole.classes[whole.classOf[node]].forwards;
        ClassId& untouched = untouchedPartOf[whole.classOf[node]];
        if (!isTouched(node) && !untouched.valid())
            untouched = graph.classes.add({node, 0, forwards});
        addNode(graph, isTouched(node) ? classifier.classFor(node, forwards, whole.classOf[node].index()) : untouched);
    }
    const Grouped<ClassId> partsOf(whole.classes.size(), [&](auto add) {
        for (const ClassId part : graph.classes.ids())
            add(whole.classOf[graph.classes[part].example].index(), part);
    });
    for (const ClassId twins : graph.classes.ids()) {
        const NodeId example = graph.classes[twins].example;
        if (isTouched(example)) {
            appendClassEdges(graph, left[example.index()]);
            continue;
        }
        for (const ClassEdge& edge : whole.edgesOf(whole.classOf[example]))
            for (const ClassId part : partsOf[edge.to.index()])
                graph.classEdges.append({part, 0, edge.capacity});
        graph.classEdges.closeGroup();
        std::ranges::sort(graph.classEdges[twins.index()], {}, &ClassEdge::to);
    }
    pairClassEdges(graph);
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
