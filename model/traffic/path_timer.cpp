#include "model/traffic/path_timer.h"

namespace fabricscape {

double deviceLatencyS(const Fabric& fabric, DeviceId device)
{
    const bool addsNothing = fabric.devices[device].isServer() || fabric.switchOf(device).switchesCircuits;
    return addsNothing ? 0 : fabric.switchOf(device).latencyUs * 1e-6;
}

double hopLatencyS(const Cluster& cluster, LinkId link, std::size_t way)
{
    const DeviceId far = way == 0 ? cluster.fabric.links[link].b : cluster.fabric.links[link].a;
    return cluster.cabling.delayS(link) + deviceLatencyS(cluster.fabric, far);
}

PathTimer::PathTimer(const Cluster& cluster, const LiveNetwork& network, const IdVector<LinkId, LinkBytes>& bytes)
    : m_cluster(cluster), m_network(network)
{
    m_halfLatencyS.reserve(cluster.fabric.devices.size());
    for (const DeviceId device : cluster.fabric.devices.ids())
        m_halfLatencyS.add(deviceLatencyS(cluster.fabric, device) / 2);
    constexpr float idle = -1;
    std::vector<float> seconds(network.edges.size(), idle);
    for (std::size_t edge = 0; edge < seconds.size(); ++edge)
        if (const LinkId link = network.edgeLinks[edge]; bytes[link][0] + bytes[link][1] > 0)
            seconds[edge] = static_cast<float>(linkS(link));
    for (const auto& [edge, exit] : network.circuitExits)
        if (seconds[edge] != idle)
            seconds[edge] += static_cast<float>(linkS(exit));
    const std::size_t nodes = network.graph.classOf.size();
    m_arcs = Grouped<Arc>(nodes, [&](auto add) {
        for (std::size_t edge = 0; edge < seconds.size(); ++edge) {
            if (seconds[edge] != idle) {
                add(network.edges[edge].a.index(), Arc{network.edges[edge].b, seconds[edge]});
                add(network.edges[edge].b.index(), Arc{network.edges[edge].a, seconds[edge]});
            }
        }
    });
    for (Search& search : m_searches)
        search.visits.resize(nodes);
}

double PathTimer::linkS(LinkId link) const
{
    const Link& ends = m_cluster.fabric.links[link];
    return m_cluster.cabling.delayS(link) + m_halfLatencyS[ends.a] + m_halfLatencyS[ends.b];
}

void PathTimer::Search::start(NodeId root)
{
    firstLevel = ++level;
    visits[root] = {level, 0};
    frontier.assign(1, root);
}

void PathTimer::advance(Search& search)
{
    const TwinGraph& graph = m_network.graph;
    const bool isAtRoot = search.level++ == search.firstLevel;
    m_previousFrontier.swap(search.frontier);
    search.frontier.clear();
    for (const NodeId node : m_previousFrontier) {
        if (!isAtRoot && !graph.classes[graph.classOf[node]].forwards)
            continue;
        const float soFarS = search.visits[node].seconds;
        m_effort += m_arcs[node.index()].size();
        for (const Arc& arc : m_arcs[node.index()]) {
            Search::Visit& visit = search.visits[arc.to];
            if (visit.level < search.firstLevel) {
                visit = {search.level, soFarS + arc.seconds};
                search.frontier.push_back(arc.to);
            } else if (visit.level == search.level) {
                visit.seconds = std::max(visit.seconds, soFarS + arc.seconds);
            }
        }
    }
}

/// Searches from both ends, until the two meet.
double PathTimer::betweenNodesS(NodeId from, NodeId to)
{
    if (from == to)
        return 0;
    const auto [known, isNew] =
        m_known.try_emplace(std::uint64_t{std::min(from, to).index()} << 32U | std::max(from, to).index(), 0);
    if (!isNew)
        return known->second;
    const TwinGraph& graph = m_network.graph;
    m_searches[0].start(from);
    m_searches[1].start(to);
    for (bool haveMet = false; !haveMet && !m_searches[0].frontier.empty() && !m_searches[1].frontier.empty();) {
        const std::size_t side = m_searches[0].frontier.size() <= m_searches[1].frontier.size() ? 0 : 1;
        Search& search = m_searches[side];
        const Search& other = m_searches[1 - side];
        advance(search);
        for (const NodeId node : search.frontier) {
            if (other.hasReached(node) && (node == from || node == to || graph.classes[graph.classOf[node]].forwards)) {
                haveMet = true;
                known->second =
                    std::max<double>(known->second, search.visits[node].seconds + other.visits[node].seconds);
            }
        }
    }
    return known->second;
}

double PathTimer::betweenS(GpuId from, GpuId to)
{
    const std::vector<IslandReach>& here = m_network.reaches[m_network.reachOf[from]];
    const std::vector<IslandReach>& there = m_network.reaches[m_network.reachOf[to]];
    double slowestS = 0;
    for (std::size_t position = 0; position < here.size(); ++position) {
        const auto shared = std::ranges::find(there, here[position].island, &IslandReach::island);
        if (shared == there.end())
            continue;
        const Entry start = m_network.entryOf(from, position);
        const Entry end = m_network.entryOf(to, shared - there.begin());
        slowestS = std::max(slowestS, entryS(start) + betweenNodesS(start.node, end.node) + entryS(end));
    }
    return slowestS;
}

double PathTimer::acrossS(std::span<const GpuId> gpus)
{
    constexpr int sweeps = 3;
    constexpr double noGpu = -1;
    IdVector<NodeId, double> slowestEntryS(m_arcs.groupCount(), noGpu);
    for (const GpuId gpu : gpus)
        for (const Entry& entry : m_network.entries[gpu.index()])
            slowestEntryS[entry.node] = std::max(slowestEntryS[entry.node], entryS(entry));

    Search& search = m_searches[0];
    const std::uint32_t levelBefore = search.level;
    double slowestS = 0;
    for (const NodeId first : slowestEntryS.ids()) {
        // Each part of the graph that loaded links hold together is swept once.
        if (slowestEntryS[first] == noGpu || search.visits[first].level > levelBefore)
            continue;
        NodeId root = first;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            std::pair farthest(0.0, root);
            for (search.start(root); !search.frontier.empty(); advance(search))
                for (const NodeId node : search.frontier)
                    if (slowestEntryS[node] != noGpu)
                        farthest = std::max(farthest, {search.visits[node].seconds + slowestEntryS[node], node});
            slowestS = std::max(slowestS, slowestEntryS[root] + farthest.first);
            root = farthest.second;
        }
    }
    return slowestS;
}

} // namespace fabricscape
