#include "model/traffic/routing.h"

#include "model/base/progress.h"
#include "model/base/random.h"
#include "model/traffic/ecmp.h"

namespace fabricscape {
namespace {

using Members = std::span<const GpuWeight>;

/// Exchanges with no more pairs of nodes than this are cheaper as single flows.
constexpr std::size_t fewPairs = 16;

/// Turns demands between GPUs into loads on their own links and demands between nodes.
class DemandRouter {
public:
    DemandRouter(const Fabric& fabric, const LiveNetwork& network)
        : m_fabric(fabric), m_network(network), m_placeOf(network.graph.classOf.size(), 0)
    {
        m_routed.bytes.resize(fabric.links.size());
    }

    void addFlow(const Flow& flow)
    {
        for (const SharedIsland& island : islandsBetween(m_network.reachOf[flow.from], m_network.reachOf[flow.to])) {
            const Entry from = m_network.entryOf(flow.from, island.fromPosition);
            const Entry to = m_network.entryOf(flow.to, island.toPosition);
            load(from, 0, flow.bytes * island.share);
            load(to, 1, flow.bytes * island.share);
            m_hasher ? addConnections(flow, from.node, to.node, flow.bytes * island.share)
                     : addNodeFlow(from.node, to.node, flow.bytes * island.share);
        }
    }

    void addExchange(const Exchange& exchange)
    {
        const auto receiving = byReach(exchange.receivers);
        for (const auto& [from, senders] : byReach(exchange.senders)) {
            for (const auto& [to, receivers] : receiving) {
                const DomainId domain = domainOf(senders.front());
                if (domain == domainOf(senders.back()) && domain == domainOf(receivers.front()) &&
                    domain == domainOf(receivers.back()))
                    continue;

                for (const SharedIsland& island : islandsBetween(from, to))
                    addExchangeOn(island, senders, receivers);
            }
        }
    }

    /// Makes `addFlow` hash its flows rather than spray them.
    void startHashing(const RoutingOptions& options)
    {
        m_options = options;
        m_hasher.emplace(m_network.graph, m_network.edges);
        m_hashedBytes.resize(2 * m_network.edges.size());
        m_hashedCounts.resize(m_hashedBytes.size());
        m_routed.flowsUp.resize(m_fabric.links.size());
    }

    Routed finish()
    {
        if (m_hasher) {
            m_hasher->route(m_connections, m_hashedBytes, m_hashedCounts);
            loadEdges([&](std::size_t edge) {
                return LinkBytes{m_hashedBytes[2 * edge], m_hashedBytes[2 * edge + 1]};
            });
            for (std::size_t edge = 0; edge < m_network.edges.size(); ++edge)
                m_routed.flowsUp[m_network.edgeLinks[edge]] += m_hashedCounts[2 * edge];
        } else if (!m_routed.sprayed.empty()) {
            const SprayedLoads loads = spray(m_network.graph, m_routed.sprayed);
            loadEdges([this, reader = LoadReader(m_network.graph, loads)](std::size_t edge) mutable {
                return reader.on(m_network.edges[edge]);
            });
        }
        const double dustBytes = largestLoad(m_routed.bytes) * dustShare;
        for (LinkBytes& both : m_routed.bytes)
            for (double& oneWay : both)
                oneWay = oneWay > dustBytes ? oneWay : 0;
        return std::move(m_routed);
    }

private:
    /// Puts the bytes of each edge on its link. Each thread gets its own copy of `bytesOf`.
    template <class BytesOf>
    void loadEdges(BytesOf bytesOf)
    {
        inRuns(m_network.switchEdges, [&](std::size_t first, std::size_t last) {
            BytesOf ownBytesOf = bytesOf;
            for (std::size_t edge = first; edge < last; ++edge)
                m_routed.bytes[m_network.edgeLinks[edge]] = ownBytesOf(edge);
        });
        for (std::size_t edge = m_network.switchEdges; edge < m_network.edges.size(); ++edge)
            addBytes(m_routed.bytes[m_network.edgeLinks[edge]], bytesOf(edge));
        for (const auto& [edge, exit] : m_network.circuitExits)
            m_routed.bytes[exit] = {bytesOf(edge)[1], bytesOf(edge)[0]};
    }

    DomainId domainOf(const GpuWeight& member) const { return m_fabric.gpus[member.gpu].domain; }

    const std::vector<SharedIsland>& islandsBetween(ReachId from, ReachId to)
    {
        if (m_latestIslands == m_islands.end() || m_latestIslands->first != std::pair(from, to)) {
            m_latestIslands = m_islands.find({from, to});
            if (m_latestIslands == m_islands.end())
                m_latestIslands = m_islands.try_emplace({from, to}, sharedIslands(m_network, from, to)).first;
        }
        return m_latestIslands->second;
    }

    void load(Entry entry, std::size_t direction, double bytes)
    {
        if (entry.link.valid())
            m_routed.bytes[entry.link][direction] += bytes;
    }

    /// Connections are routed a batch at a time, which bounds the memory.
    void addConnections(const Flow& flow, NodeId from, NodeId to, double bytes)
    {
        constexpr std::size_t batch = 1 << 20;
        for (int queuePair = 0; queuePair < m_options.queuePairs && from != to; ++queuePair)
            m_connections.push_back(
                {from, to, bytes / m_options.queuePairs, connectionKey(flow, queuePair, m_options.seed)});
        if (m_connections.size() >= batch) {
            m_hasher->route(m_connections, m_hashedBytes, m_hashedCounts);
            m_connections.clear();
        }
    }

    /// Rings and trees send many flows between the same two leaves. Each pair of nodes has a slot that remembers its
    /// last flow, so that most of them are added up.
    void addNodeFlow(NodeId from, NodeId to, double bytes)
    {
        if (from == to)
            return;
        std::vector<NodeFlow>& flows = m_routed.sprayed.flows;
        std::uint32_t& last =
            m_lastFlows[mixBits(std::uint64_t{from.index()} << 32U | to.index()) % m_lastFlows.size()];
        if (last < flows.size() && flows[last].from == from && flows[last].to == to) {
            flows[last].bytes += bytes;
        } else {
            last = static_cast<std::uint32_t>(flows.size());
            flows.push_back({from, to, bytes});
        }
    }

    std::map<ReachId, std::vector<GpuWeight>> byReach(Members members) const
    {
        std::map<ReachId, std::vector<GpuWeight>> groups;
        for (auto first = members.begin(); first != members.end();) {
            const ReachId reach = m_network.reachOf[first->gpu];
            const auto last = std::find_if(
                first, members.end(), [&](const GpuWeight& member) { return m_network.reachOf[member.gpu] != reach; });
            groups[reach].insert(groups[reach].end(), first, last);
            first = last;
        }
        return groups;
    }

    void sumByNode(Members members, std::size_t position, double scale, std::vector<NodeWeight>& sums)
    {
        sums.clear();
        for (const GpuWeight& member : members) {
            const NodeId node = m_network.entryOf(member.gpu, position).node;
            if (m_placeOf[node] >= sums.size() || sums[m_placeOf[node]].node != node) {
                m_placeOf[node] = sums.size();
                sums.push_back({node});
            }
            sums[m_placeOf[node]].weight += member.weight * scale;
        }
    }

    /// Adds `scale` times all pairs, those within a domain too.
    void addAllPairs(const SharedIsland& island, Members senders, Members receivers, double scale)
    {
        const auto total = [](Members members) {
            return std::accumulate(members.begin(), members.end(), 0.0,
                                   [](double sum, const GpuWeight& member) { return sum + member.weight; });
        };
        const double sent = total(senders) * scale;
        const double received = total(receivers) * scale;
        for (const GpuWeight& sender : senders)
            load(m_network.entryOf(sender.gpu, island.fromPosition), 0, sender.weight * received);
        for (const GpuWeight& receiver : receivers)
            load(m_network.entryOf(receiver.gpu, island.toPosition), 1, receiver.weight * sent);
        sumByNode(senders, island.fromPosition, scale, m_scratch.senders);
        sumByNode(receivers, island.toPosition, 1, m_scratch.receivers);
        if (m_scratch.senders.size() * m_scratch.receivers.size() > fewPairs) {
            m_routed.sprayed.exchanges.push_back(m_scratch);
            return;
        }
        for (const NodeWeight& sender : m_scratch.senders)
            for (const NodeWeight& receiver : m_scratch.receivers)
                addNodeFlow(sender.node, receiver.node, sender.weight * receiver.weight);
    }

    void addExchangeOn(const SharedIsland& island, Members senders, Members receivers)
    {
        addAllPairs(island, senders, receivers, island.share);
        const auto takeDomain = [&](Members& rest, DomainId domain) {
            const auto first =
                std::ranges::find_if(rest, [&](const GpuWeight& member) { return domainOf(member) >= domain; });
            const auto last =
                std::find_if(first, rest.end(), [&](const GpuWeight& member) { return domainOf(member) > domain; });
            rest = {last, rest.end()};
            return Members(first, last);
        };
        while (!senders.empty()) {
            const DomainId domain = domainOf(senders.front());
            const Members ownSenders = takeDomain(senders, domain);
            const Members ownReceivers = takeDomain(receivers, domain);
            if (ownSenders.size() == 1 && ownReceivers.size() == 1) { // As on each rail of most servers.
                const Entry from = m_network.entryOf(ownSenders.front().gpu, island.fromPosition);
                const Entry to = m_network.entryOf(ownReceivers.front().gpu, island.toPosition);
                const double bytes = -island.share * ownSenders.front().weight * ownReceivers.front().weight;
                load(from, 0, bytes);
                load(to, 1, bytes);
                addNodeFlow(from.node, to.node, bytes);
            } else if (!ownReceivers.empty()) {
                addAllPairs(island, ownSenders, ownReceivers, -island.share);
            }
        }
    }

    const Fabric& m_fabric;
    const LiveNetwork& m_network;
    Routed m_routed;

    std::map<std::pair<ReachId, ReachId>, std::vector<SharedIsland>> m_islands;
    decltype(m_islands)::iterator m_latestIslands = m_islands.end();

    IdVector<NodeId, std::uint32_t> m_placeOf;
    NodeExchange m_scratch;
    std::array<std::uint32_t, 4096> m_lastFlows{};
    RoutingOptions m_options;
    std::optional<Hasher> m_hasher;
    std::vector<Connection> m_connections;
    std::vector<double> m_hashedBytes;
    std::vector<std::uint32_t> m_hashedCounts;
};

} // namespace

Routed route(const Fabric& fabric, const LiveNetwork& network, const Demands& demands, const RoutingOptions& options)
{
    double pairs = demands.flows.size();
    for (const Exchange& exchange : demands.exchanges)
        pairs += 1.0 * exchange.senders.size() * exchange.receivers.size();
    const bool hashes =
        options.routing == Routing::Ecmp && pairs * options.queuePairs * fabric.planes <= mostHashedConnections;
    std::size_t added = 0;
    DemandRouter router(fabric, network);
    if (hashes)
        router.startHashing(options);
    for (const Flow& flow : demands.flows)
        router.addFlow(flow);
    for (const Exchange& exchange : demands.exchanges) {
        if (!hashes) {
            router.addExchange(exchange);
            continue;
        }
        for (const GpuWeight& receiver : exchange.receivers) {
            reportProgress(added += exchange.senders.size(), static_cast<std::size_t>(pairs));
            for (const GpuWeight& sender : exchange.senders)
                if (fabric.gpus[sender.gpu].domain != fabric.gpus[receiver.gpu].domain)
                    router.addFlow({sender.gpu, receiver.gpu, sender.weight * receiver.weight});
        }
    }
    Routed routed = router.finish();
    routed.isExpectation = options.routing == Routing::Ecmp && !hashes;
    routed.connections = hashes ? pairs * options.queuePairs * fabric.planes : 0;
    return routed;
}

double largestLoad(const IdVector<LinkId, LinkBytes>& bytes)
{
    double most = 0;
    for (const LinkBytes& both : bytes)
        most = std::max({most, both[0], both[1]});
    return most;
}

} // namespace fabricscape
