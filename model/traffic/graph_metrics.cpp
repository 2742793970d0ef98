#include "model/traffic/graph_metrics.h"

#include "model/traffic/live_network.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/push_relabel_max_flow.hpp>

namespace fabricscape {
namespace {

using FlowTraits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;
using FlowGraph = boost::adjacency_list<
    boost::vecS, boost::vecS, boost::directedS, boost::no_property,
    boost::property<boost::edge_capacity_t, std::int64_t,
                    boost::property<boost::edge_residual_capacity_t, std::int64_t,
                                    boost::property<boost::edge_reverse_t, FlowTraits::edge_descriptor>>>>;

/// Twins are merged if they have the same capacity to the GPUs of each half, because by symmetry some maximum flow
/// treats them alike.
void measureBisection(const Fabric& fabric, const LiveNetwork& network, GraphMetrics& metrics)
{
    const TwinGraph& graph = network.graph;
    IdVector<NodeId, std::array<std::int64_t, 2>> halves(graph.classOf.size());
    for (const GpuId gpu : fabric.gpus.ids()) {
        for (const Entry& entry : network.entries[gpu.index()]) {
            double gbps = entry.link.valid() ? fabric.links[entry.link].gbps : 0;
            for (const Neighbor& neighbor :
                 entry.link.valid() ? std::span<const Neighbor>() : graph.neighborsOf(entry.node))
                gbps += neighbor.capacity * capacityUnitGbps;
            halves[entry.node][2 * gpu.index() < fabric.gpus.size() ? 0 : 1] += std::llround(gbps);
        }
    }
    constexpr std::size_t source = 0;
    constexpr std::size_t sink = 1;
    std::map<std::pair<ClassId, std::array<std::int64_t, 2>>, std::size_t> merged;
    IdVector<NodeId, std::size_t> vertexOf;
    std::map<std::pair<std::size_t, std::size_t>, std::int64_t> arcs;
    for (const NodeId node : graph.classOf.ids()) {
        vertexOf.add(merged.try_emplace({graph.classOf[node], halves[node]}, merged.size() + 2).first->second);
        arcs[{source, vertexOf[node]}] += halves[node][0];
        arcs[{vertexOf[node], sink}] += halves[node][1];
        metrics.fullBisectionGbps += static_cast<double>(halves[node][0]);
    }
    for (const Edge& edge : network.edges)
        for (const auto& [from, to] : {std::pair(edge.a, edge.b), std::pair(edge.b, edge.a)})
            if ((graph.classes[graph.classOf[from]].forwards || halves[from][0] > 0) &&
                (graph.classes[graph.classOf[to]].forwards || halves[to][1] > 0) && from != to)
                arcs[{vertexOf[from], vertexOf[to]}] += std::llround(edge.capacity * capacityUnitGbps);

    FlowGraph flows(merged.size() + 2);
    for (const auto& [ends, gbps] : arcs) {
        const auto forward = add_edge(ends.first, ends.second, flows).first;
        const auto back = add_edge(ends.second, ends.first, flows).first;
        put(boost::edge_capacity, flows, forward, gbps);
        put(boost::edge_reverse, flows, forward, back);
        put(boost::edge_reverse, flows, back, forward);
    }
    metrics.bisectionGbps = static_cast<double>(boost::push_relabel_max_flow(flows, source, sink));
}

void measureHops(const LiveNetwork& network, GraphMetrics& metrics)
{
    struct Population {
        double gpus = 0;
        double sameNodePairs = 0;
        int ownHops = 0; ///< 1 for the link from a GPU to its leaf; 0 where the GPU is the node.
    };

    const TwinGraph& graph = network.graph;
    IdVector<NodeId, double> gpusAt(graph.classOf.size(), 0);
    IdVector<ClassId, Population> populations(graph.classes.size());
    std::vector<ClassId> inhabited;
    for (const Entry& entry : network.entries.values()) {
        Population& population = populations[graph.classOf[entry.node]];
        if (population.gpus++ == 0)
            inhabited.push_back(graph.classOf[entry.node]);
        population.sameNodePairs += 2 * gpusAt[entry.node]++;
        population.ownHops = entry.link.valid() ? 1 : 0;
    }
    constexpr std::size_t mostSteps = 200'000'000;
    const std::size_t stride = 1 + inhabited.size() * graph.classEdges.values().size() / mostSteps;
    metrics.hopsAreSampled = stride > 1;
    double pairs = 0;
    const auto count = [&](double more, int hops) {
        pairs += more;
        metrics.meanHops += more * hops;
        metrics.mostHops = std::max(metrics.mostHops, more > 0 ? hops : 0);
    };
    ClassSearch search(graph);
    for (std::size_t index = 0; index < inhabited.size(); index += stride) {
        const Population& here = populations[inhabited[index]];
        search.run(inhabited[index], inhabited);
        count(here.sameNodePairs, 2 * here.ownHops);
        if (!graph.edgesOf(inhabited[index]).empty())
            count(here.gpus * (here.gpus - 1) - here.sameNodePairs, 2 + 2 * here.ownHops);
        for (const ClassId far : inhabited)
            if (search.distance(far) > 0)
                count(here.gpus * populations[far].gpus,
                      search.distance(far) + here.ownHops + populations[far].ownHops);
    }
    metrics.meanHops /= std::max(1.0, pairs);
}

} // namespace

GraphMetrics measureGraph(const Cluster& cluster)
{
    const LiveNetwork network = buildLiveNetwork(cluster, {});
    GraphMetrics metrics;
    measureBisection(cluster.fabric, network, metrics);
    measureHops(network, metrics);
    return metrics;
}

} // namespace fabricscape
