#include "model/traffic/harm_bounds.h"

#include "model/base/arithmetic.h"
#include "model/traffic/rerouting.h"
#include "model/traffic/weakened_network.h"

namespace fabricscape {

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
