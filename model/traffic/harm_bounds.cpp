#include "model/traffic/harm_bounds.h"

#include "model/base/arithmetic.h"
#include "model/base/partition.h"
#include "model/traffic/rerouting.h"

#include <numeric>

namespace fabricscape {
namespace {

/// How many links of GPUs end at switches that `graph` has parted from the largest piece of their island.
std::size_t strandedGpuLinks(const LiveNetwork& whole, const TwinGraph& graph)
{
    Partition pieces(graph.classes.size());
    IdVector<ClassId, std::uint8_t> isJoined(graph.classes.size(), 0);
    for (const ClassId from : graph.classes.ids()) {
        for (const ClassEdge& edge : graph.edgesOf(from)) {
            if (graph.classes[from].forwards && graph.classes[edge.to].forwards) {
                pieces.join(from.index(), edge.to.index());
                isJoined[from] = 1;
            }
        }
    }
    std::vector<std::size_t> linksInPiece(graph.classes.size(), 0);
    IdVector<IslandId, std::size_t> largestPiece(whole.islandGpus.size(), 0);
    std::size_t links = 0;
    for (const NodeId node : whole.islandOf.ids()) {
        // Twins are joined only through their neighbors, so each node of a class without any is a piece by itself.
        const ClassId twins = graph.classOf[node];
        std::size_t& inPiece = linksInPiece[pieces.find(twins.index())];
        inPiece = whole.gpuLinksAt[node] + (isJoined[twins] != 0 ? inPiece : 0);
        largestPiece[whole.islandOf[node]] = std::max(largestPiece[whole.islandOf[node]], inPiece);
        links += whole.gpuLinksAt[node];
    }
    return links - std::reduce(largestPiece.begin(), largestPiece.end());
}

} // namespace

std::optional<WeakenedNetwork> weakenedBy(const Cluster& cluster, const LiveNetwork& whole, const Damage& damage)
{
    const Fabric& fabric = cluster.fabric;
    const auto isDirect = [&](LinkId link) { return link.valid() && fabric.isDirect(fabric.links[link]); };
    if (!damage.slowGpus.empty() || !damage.insides.empty() || damage.whileDown ||
        std::ranges::any_of(fabric.addedLinks, isDirect))
        return std::nullopt;
    std::size_t touchedGpus = 0;
    for (const DeviceId device : damage.devices)
        touchedGpus += fabric.gpusOf(device).size();
    std::vector<Edge> losses;
    for (const LinkId id : damage.links) {
        const Link& link = fabric.links[id];
        if (link.network == Network::ScaleUp)
            return std::nullopt;
        if (link.network != Network::Compute || !cluster.cabling.carries(id))
            continue;
        if (fabric.devices[link.a].isServer())
            touchedGpus += fabric.gpusOf(id).size();
        else
            losses.push_back(
                {whole.nodeOf[link.a], whole.nodeOf[link.b], link.gbps * (1 - damage.shareOf(id)) / capacityUnitGbps});
    }
    TwinGraph graph = weakened(whole.graph, losses);
    touchedGpus += strandedGpuLinks(whole, graph);
    return WeakenedNetwork{std::move(graph), touchedGpus};
}

HarmBounds::HarmBounds(const Cluster& cluster, const LiveNetwork& whole, std::span<const Traffic* const> phases)
    : m_cluster(cluster), m_whole(whole)
{
    if (std::ranges::any_of(phases, [](const Traffic* phase) { return !phase->basis; }))
        return;
    for (const Traffic* phase : phases) {
        for (const NodeFlow& flow : phase->basis->betweenSwitches.flows)
            m_pairs.emplace_back(std::minmax(flow.from, flow.to));
        for (const NodeExchange& exchange : phase->basis->betweenSwitches.exchanges) {
            m_hasExchanges = true;
            std::ranges::transform(exchange.senders, std::back_inserter(m_talkers), &NodeWeight::node);
            std::ranges::transform(exchange.receivers, std::back_inserter(m_talkers), &NodeWeight::node);
        }
        double& busiestS = m_busiestEdgesS[phase];
        for (const LinkId link : whole.edgeLinks)
            busiestS = std::max<double>(busiestS, phase->busyS[link]);
    }
    sortDistinct(m_pairs);
    for (const auto& [first, second] : m_pairs)
        m_talkers.insert(m_talkers.end(), {first, second});
    sortDistinct(m_talkers);
    m_wholeTable = tableOf(whole.graph);
}

std::optional<HarmBounds::PathTable> HarmBounds::tableOf(const TwinGraph& graph) const
{
    // A search follows this many class edges in the time that a run spends on one link.
    constexpr std::size_t edgesPerLink = 8;
    constexpr std::size_t negligibleEdges = 100'000;

    std::vector<bool> talks(graph.classes.size());
    for (const NodeId node : m_talkers)
        talks[graph.classOf[node].index()] = true;
    PathTable table;
    for (const ClassId twins : graph.classes.ids()) {
        table.placeOf.add(table.classes.size());
        if (talks[twins.index()])
            table.classes.push_back(twins);
    }
    if (table.classes.size() * std::max(table.classes.size(), graph.classEdges.values().size()) >
        negligibleEdges + edgesPerLink * m_whole.edges.size())
        return std::nullopt;
    ClassSearch search(graph);
    for (const ClassId root : table.classes) {
        search.run(root, table.classes);
        for (const ClassId other : table.classes)
            table.paths.push_back(other == root ? Paths{2, graph.pathsBetweenTwins(root)}
                                                : Paths{search.distance(other), search.paths(other)});
    }
    return table;
}

std::optional<double> HarmBounds::largestStretch(const TwinGraph& damaged) const
{
    const std::optional<PathTable> table = m_wholeTable ? tableOf(damaged) : std::nullopt;
    if (!table)
        return std::nullopt;
    std::vector<bool> talks(table->paths.size(), m_hasExchanges);
    for (const auto& [first, second] : m_pairs)
        talks[table->indexOf(damaged.classOf[first], damaged.classOf[second])] = true;
    const auto wholeClassOf = [&](ClassId part) { return m_whole.graph.classOf[damaged.classes[part].example]; };
    double stretch = 1;
    for (const ClassId a : table->classes) {
        for (const ClassId b : table->classes) {
            const Paths& was = m_wholeTable->paths[m_wholeTable->indexOf(wholeClassOf(a), wholeClassOf(b))];
            const Paths& left = table->paths[table->indexOf(a, b)];
            const bool isOneNode = a == b && damaged.classes[a].size == 1;
            if (!talks[table->indexOf(a, b)] || isOneNode || was.links < 0 || was.weight == 0)
                continue;
            if (left.links != was.links || left.weight == 0)
                return std::nullopt;
            stretch = std::max(stretch, was.weight / left.weight);
        }
    }
    return stretch;
}

double HarmBounds::longestS(const Traffic& phase, double stretch) const
{
    // A ring's latency is a mean over its bytes, so it may stretch as they do. Any other is that of the slowest path,
    // and damage leaves only some of the same paths.
    const double transferS = std::max(phase.transferS, m_busiestEdgesS.at(&phase) * stretch);
    const double factor = phase.basis->steps.order == StepOrder::Rings ? stretch
                          : phase.transferS > 0                        ? transferS / phase.transferS
                                                                       : 1;
    return phase.timeS.value_or(0) * factor;
}

HarmBound HarmBounds::of(const Damage& damage) const
{
    // A GPU that the damage has not touched stays on the largest piece of each of its islands. It can count as cut off
    // only from a partner on a piece at least as large. That takes damage to half of the GPUs, provided that all GPUs
    // reach the same islands, or one island each.
    const std::size_t gpus = m_cluster.fabric.gpus.size();
    const bool hasOneIslandEach =
        std::ranges::all_of(m_whole.reaches, [](const std::vector<IslandReach>& reach) { return reach.size() == 1; });
    if ((m_whole.reaches.size() > 1 && !hasOneIslandEach) || !m_whole.standIns.empty())
        return {gpus};
    const std::optional<WeakenedNetwork> network = weakenedBy(m_cluster, m_whole, damage);
    if (!network || 2 * network->touchedGpus >= gpus)
        return {gpus};
    return {network->touchedGpus, network->touchedGpus == 0 ? largestStretch(network->graph) : std::nullopt};
}

} // namespace fabricscape
