#include "model/reliability/single_points.h"

#include "model/base/arithmetic.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/biconnected_components.hpp>

#include <set>

namespace fabricscape {

namespace {

using BlockGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                         boost::property<boost::edge_index_t, std::size_t>>;

/// Adds the access links and leaves that are some GPU's only way into the network. Returns a flag for each node, which
/// is set if a GPU that reaches only one island enters the network there.
IdVector<NodeId, std::uint8_t> addOwnPoints(const Fabric& fabric, const LiveNetwork& network, SinglePoints& points)
{
    IdVector<NodeId, std::uint8_t> hasGpus(network.graph.classOf.size(), 0);
    for (const Domain& domain : fabric.domains) {
        const IdRange gpus(domain.firstGpu, domain.gpus);
        for (const GpuId gpu : gpus) {
            if (network.entries[gpu.index()].size() != 1)
                continue;
            const Entry entry = network.entryOf(gpu, 0);
            hasGpus[entry.node] = 1;
            bool hasOtherLink = false;
            bool hasOtherLeaf = false;
            for (auto other = gpus.begin(); other != gpus.end() && fabric.design->reliability.failover && !hasOtherLeaf;
                 ++other) {
                if (network.reachOf[*other] == network.reachOf[gpu]) {
                    hasOtherLink = hasOtherLink || network.entryOf(*other, 0).link != entry.link;
                    hasOtherLeaf = network.entryOf(*other, 0).node != entry.node;
                }
            }
            if (entry.link.valid() && !hasOtherLink)
                points.links.push_back(entry.link);
            if (const DeviceId leaf = entry.link.valid() ? fabric.links[entry.link].b : DeviceId();
                leaf.valid() && !hasOtherLeaf)
                points.switches.push_back(leaf);
        }
    }
    return hasGpus;
}

/// All ports of an adapter are in one cage, so its module carries every plane.
void addAdapterModules(const Fabric& fabric, const LiveNetwork& network, SinglePoints& points)
{
    for (const GpuId gpu : fabric.gpus.ids()) {
        const std::span<const Entry> entries = network.entries[gpu.index()];
        const DeviceId server = fabric.gpus[gpu].server;
        const bool hasSeveralLinks = entries.size() > 1 || (entries.size() == 1 && !entries.front().link.valid());
        const bool hasStandIn = fabric.design->reliability.failover &&
                                fabric.domains[fabric.gpus[gpu].domain].gpus > fabric.systemOf(server).adaptersPerCage;
        const SystemPart& system = fabric.systemOf(server);
        const bool hasOtherCage = system.adaptersOfGpu(0).count > system.adaptersPerCage;
        const bool sharesWithEarlier =
            system.gpusOfAdapter(system.adaptersOfGpu(fabric.placeInServer(gpu)).first).first !=
            fabric.placeInServer(gpu);
        if (!hasSeveralLinks || hasStandIn || hasOtherCage || sharesWithEarlier)
            continue;
        if (entries.front().link.valid()) {
            points.modules.push_back({entries.front().link, server});
            continue;
        }
        const std::span<const LinkId> links = fabric.linksOf(server);
        if (const auto own = std::ranges::find(links, gpu, [&](LinkId link) { return fabric.gpuOf(link); });
            own != links.end())
            points.modules.push_back({*own, server});
    }
}

/// A leaf with few uplinks may have them all in one cage, at either end. That cage's module is then a single point of
/// failure.
void addUplinkModules(const Fabric& fabric, SinglePoints& points)
{
    std::vector<LinkId> uplinks;
    for (const DeviceId leaf : points.switches) {
        if (fabric.devices[leaf].role != Role::Leaf)
            continue;
        uplinks.clear();
        std::ranges::copy_if(fabric.linksOf(leaf), std::back_inserter(uplinks),
                             [&](LinkId link) { return fabric.tierOf(link) > 0; });
        for (const bool isOwnEnd : {true, false}) {
            const auto endOf = [&](LinkId link) { return isOwnEnd ? leaf : fabric.links[link].farFrom(leaf); };
            const auto cageOf = [&](LinkId link) {
                return fabric.devices[endOf(link)].cageOf(fabric.links[link].portAt(endOf(link)));
            };
            if (uplinks.size() > 1 &&
                std::ranges::all_of(uplinks, [&](LinkId link) { return cageOf(link) == cageOf(uplinks.front()); }))
                points.modules.push_back({uplinks.front(), endOf(uplinks.front())});
        }
    }
}

/// Keeps at most two nodes of each twin class, because a third adds no cycle that changes the result. Nodes with GPUs
/// are taken first.
std::vector<NodeId> nodesThatMatter(const TwinGraph& graph, const IdVector<NodeId, std::uint8_t>& hasGpus)
{
    IdVector<ClassId, int> taken(graph.classes.size(), 0);
    std::vector<NodeId> nodes;
    for (const int withGpus : {1, 0})
        for (const NodeId node : graph.classOf.ids())
            if (hasGpus[node] == withGpus && (withGpus == 1 || graph.classes[graph.classOf[node]].forwards) &&
                taken[graph.classOf[node]]++ < 2)
                nodes.push_back(node);
    std::ranges::sort(nodes);
    return nodes;
}

/// Prunes the tree of blocks (biconnected components) from its leaves inward, removing the blocks that do not lie
/// between GPUs. Returns a flag for each block, which is set if the block remains.
std::vector<bool> blocksBetweenGpus(const std::vector<std::set<std::size_t>>& blocksOfVertex,
                                    const std::vector<bool>& vertexHasGpus, std::size_t blocks)
{
    std::vector<bool> kept(blocks, true);
    for (bool changed = true; changed;) {
        std::vector<int> anchors(blocks, 0);
        for (std::size_t vertex = 0; vertex < blocksOfVertex.size(); ++vertex)
            if (vertexHasGpus[vertex] ||
                std::ranges::count_if(blocksOfVertex[vertex], [&](std::size_t block) { return kept[block]; }) > 1)
                for (const std::size_t block : blocksOfVertex[vertex])
                    ++anchors[block];
        changed = false;
        for (std::size_t block = 0; block < blocks; ++block) {
            changed = changed || (kept[block] && anchors[block] < 2);
            kept[block] = kept[block] && anchors[block] >= 2;
        }
    }
    return kept;
}

} // namespace

SinglePoints findSinglePoints(const Fabric& fabric, const LiveNetwork& network)
{
    SinglePoints points;
    const TwinGraph& twins = network.graph;
    const IdVector<NodeId, std::uint8_t> hasGpus = addOwnPoints(fabric, network, points);
    const std::vector<NodeId> nodes = nodesThatMatter(twins, hasGpus);
    IdVector<NodeId, std::size_t> vertexOf(twins.classOf.size(), nodes.size());
    std::vector<bool> vertexHasGpus;
    for (const NodeId node : nodes) {
        vertexOf[node] = vertexHasGpus.size();
        vertexHasGpus.push_back(hasGpus[node] != 0);
    }
    BlockGraph graph(nodes.size());
    for (const NodeId node : nodes)
        for (const Neighbor& neighbor : twins.neighborsOf(node))
            if (neighbor.node < node && vertexOf[neighbor.node] < nodes.size())
                add_edge(vertexOf[node], vertexOf[neighbor.node], num_edges(graph), graph);
    std::vector<std::size_t> blockOf(num_edges(graph));
    const auto blockMap = boost::make_iterator_property_map(blockOf.begin(), get(boost::edge_index, graph));
    const std::size_t blocks = boost::biconnected_components(graph, blockMap);
    std::vector<std::set<std::size_t>> blocksOfVertex(nodes.size());
    std::vector<int> edgesInBlock(blocks, 0);
    for (const auto edge : boost::make_iterator_range(edges(graph))) {
        blocksOfVertex[source(edge, graph)].insert(blockMap[edge]);
        blocksOfVertex[target(edge, graph)].insert(blockMap[edge]);
        ++edgesInBlock[blockMap[edge]];
    }
    const std::vector<bool> kept = blocksBetweenGpus(blocksOfVertex, vertexHasGpus, blocks);

    // What holds for a vertex, or for an edge, holds for all the twins that it stands for.
    std::set<ClassId> articulations;
    std::set<std::pair<ClassId, ClassId>> bridges;
    for (std::size_t vertex = 0; vertex < nodes.size(); ++vertex)
        if (std::ranges::count_if(blocksOfVertex[vertex], [&](std::size_t block) { return kept[block]; }) > 1)
            articulations.insert(twins.classOf[nodes[vertex]]);
    for (const auto edge : boost::make_iterator_range(edges(graph)))
        if (kept[blockMap[edge]] && edgesInBlock[blockMap[edge]] == 1)
            bridges.insert(
                std::minmax(twins.classOf[nodes[source(edge, graph)]], twins.classOf[nodes[target(edge, graph)]]));
    for (std::size_t index = 0; index < network.edges.size() && !(articulations.empty() && bridges.empty()); ++index) {
        const Edge& edge = network.edges[index];
        const Link& link = fabric.links[network.edgeLinks[index]];
        if (link.network != Network::Compute || edge.a == edge.b || edge.capacity == 0)
            continue;
        for (const auto& [node, device] : {std::pair(edge.a, link.a), std::pair(edge.b, link.b)})
            if (articulations.contains(twins.classOf[node]) && !fabric.devices[device].isServer())
                points.switches.push_back(device);
        const auto isIdleTwin = [&](NodeId node) {
            return hasGpus[node] == 0 && twins.classes[twins.classOf[node]].size > 1;
        };
        const bool isAlone =
            twins.neighbors->values()[twins.arcIndex(edge.a, edge.b)].capacity == static_cast<float>(edge.capacity);
        if (isAlone && !isIdleTwin(edge.a) && !isIdleTwin(edge.b) &&
            bridges.contains(std::minmax(twins.classOf[edge.a], twins.classOf[edge.b])))
            points.links.push_back(network.edgeLinks[index]);
    }
    for (const LinkId link : fabric.circuits.empty() ? IdRange<LinkId>({}, 0) : fabric.links.ids())
        if (fabric.links[link].network == Network::ScaleUp &&
            fabric.systemOf(fabric.links[link].a).inside.linkFailure != LinkFailure::Reroutes)
            points.links.push_back(link);
    sortDistinct(points.links);
    sortDistinct(points.switches);
    if (fabric.planes > 1 || std::ranges::any_of(fabric.parts().systems, &SystemPart::adaptersPerServer))
        addAdapterModules(fabric, network, points);
    addUplinkModules(fabric, points);
    if (!std::ranges::is_sorted(points.modules))
        std::ranges::sort(points.modules);
    return points;
}

} // namespace fabricscape
