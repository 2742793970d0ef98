#include "model/traffic/live_network.h"

#include "model/base/partition.h"
#include "model/base/progress.h"

#include <utility>

namespace fabricscape {
namespace {

class LiveNetworkBuilder {
public:
    LiveNetworkBuilder(const Cluster& cluster, const Damage& damage)
        : m_fabric(cluster.fabric), m_cabling(cluster.cabling), m_damage(damage)
    {
    }

    LiveNetwork build()
    {
        m_network.nodeOf.resize(m_fabric.devices.size());
        for (const DeviceId device : m_fabric.devices.ids())
            if (!m_fabric.devices[device].isServer() && m_fabric.devices[device].network == Network::Compute)
                m_network.nodeOf[device] = NodeId(m_nodes++);
        for (const DeviceId device : m_fabric.devices.ids())
            if (m_fabric.devices[device].isServer() && m_fabric.systemOf(device).isTorusPod())
                m_firstChipOf[device] = NodeId(std::exchange(m_nodes, m_nodes + m_fabric.gpusOf(device).size()));
        // A server that is cabled to another passes traffic on, as a switch does.
        for (const LinkId link : m_fabric.addedLinks)
            if (link.valid() && m_fabric.isDirect(m_fabric.links[link]))
                for (const DeviceId server : {m_fabric.links[link].a, m_fabric.links[link].b})
                    if (!m_network.nodeOf[server].valid())
                        m_network.nodeOf[server] = NodeId(m_nodes++);
        const NodeId firstEndpoint(m_nodes);
        joinSwitches();
        m_network.switchEdges = m_network.edges.size();
        m_network.entries.reserve(m_fabric.gpus.size(), m_fabric.gpus.size() * m_fabric.planes);
        m_network.reachOf.reserve(m_fabric.gpus.size());
        // In most fabrics no GPU has several links into one island, so attaching the GPUs adds no nodes and the twins
        // can be found in parallel. If it does add nodes, the twins are found again.
        together({[&] { m_network.graph = findTwins(firstEndpoint.index(), firstEndpoint, m_network.edges); },
                  [&] { attachServers(); }});
        if (!m_ownEdges.empty()) {
            for (const auto& [node, link] : m_ownEdges)
                addEdge(node, link);
            m_network.graph = findTwins(m_nodes, firstEndpoint, m_network.edges);
        }
        return std::move(m_network);
    }

private:
    struct Access {
        GpuId gpu;
        IslandId island;
        LinkId link;

        auto operator<=>(const Access&) const = default;
    };

    double shareOf(LinkId link) const { return m_cabling.carries(link) ? m_damage.shareOf(link) : 0; }

    double capacityOf(LinkId link) const
    {
        return m_fabric.links[link].network == Network::Compute
                   ? m_fabric.links[link].gbps * shareOf(link) / capacityUnitGbps
                   : 0;
    }

    void addEdge(NodeId a, LinkId link)
    {
        m_network.edges.push_back({a, m_network.nodeOf[m_fabric.links[link].b], capacityOf(link)});
        m_network.edgeLinks.push_back(link);
    }

    NodeId nodeOfChip(GpuId chip) const
    {
        return m_firstChipOf.at(m_fabric.gpus[chip].server) + m_fabric.placeInServer(chip);
    }

    void addChipEdge(LinkEnd from, LinkEnd to, LinkId link, double share)
    {
        m_network.edges.push_back({nodeOfChip(m_fabric.chipAt(from.device, from.port)),
                                   nodeOfChip(m_fabric.chipAt(to.device, to.port)),
                                   m_fabric.links[link].gbps * share / capacityUnitGbps});
        m_network.edgeLinks.push_back(link);
    }

    void joinSwitches()
    {
        m_network.edges.reserve(m_fabric.links.size());
        m_network.edgeLinks.reserve(m_fabric.links.size());
        for (const LinkId link : m_fabric.links.ids()) {
            const Link& ends = m_fabric.links[link];
            if (m_network.nodeOf[ends.a].valid() && m_network.nodeOf[ends.b].valid())
                addEdge(m_network.nodeOf[ends.a], link);
            else if (ends.network == Network::ScaleUp && m_fabric.devices[ends.b].isServer())
                addChipEdge({ends.a, ends.portA}, {ends.b, ends.portB}, link, shareOf(link));
        }
        for (const auto& [from, to] : m_fabric.circuits) {
            const LinkId in = m_fabric.linkAt(from.device, from.port);
            const LinkId out = m_fabric.linkAt(to.device, to.port);
            if (in.valid() && out.valid()) {
                m_network.circuitExits.emplace_back(m_network.edges.size(), out);
                addChipEdge(from, to, in, std::min(shareOf(in), shareOf(out)));
            }
        }
    }

    void attachServers()
    {
        Partition islands(m_nodes);
        for (const Edge& edge : m_network.edges)
            if (edge.capacity > 0)
                islands.join(edge.a.index(), edge.b.index());
        for (std::uint32_t node = 0; node < m_nodes; ++node)
            m_network.islandOf.add(IslandId(islands.find(node)));
        m_network.islandGpus.resize(m_nodes);
        m_network.gpuLinksAt.resize(m_nodes);
        for (const DeviceId device : m_fabric.devices.ids())
            if (m_fabric.devices[device].isServer())
                attachServer(device);
        if (m_fabric.design->reliability.failover)
            failOver();
    }

    /// Attaches a server that forwards traffic. Its links are edges of the graph, and its GPUs share all of them.
    void attachForwardingServer(DeviceId server)
    {
        double capacity = 0;
        for (const LinkId link : m_fabric.linksOf(server))
            capacity += capacityOf(link);
        const std::size_t gpus = m_fabric.gpusOf(server).size();
        for (std::size_t gpu = 0; gpu < gpus; ++gpu) {
            m_reach.clear();
            if (capacity > 0) {
                m_network.entries.append({m_network.nodeOf[server]});
                m_reach.push_back({m_network.islandOf[m_network.nodeOf[server]], capacity / gpus});
                ++m_network.islandGpus[m_reach.back().island];
            }
            m_network.entries.closeGroup();
            m_network.reachOf.add(currentReach());
        }
    }

    void attachServer(DeviceId server)
    {
        if (m_network.nodeOf[server].valid())
            return attachForwardingServer(server);
        m_accesses.clear();
        for (const LinkId link : m_fabric.linksOf(server))
            if (capacityOf(link) > 0)
                for (const GpuId gpu : m_fabric.gpusOf(link))
                    m_accesses.push_back({gpu, m_network.islandOf[m_network.nodeOf[m_fabric.links[link].b]], link});
        if (!std::ranges::is_sorted(m_accesses))
            std::ranges::sort(m_accesses);
        auto next = m_accesses.begin();
        const bool isTorus = m_firstChipOf.contains(server);
        for (const GpuId gpu : m_fabric.gpusOf(server)) {
            m_reach.clear();
            if (isTorus) { // A chip of a torus is a node that forwards.
                m_network.entries.append({nodeOfChip(gpu)});
                m_reach.push_back({m_network.islandOf[nodeOfChip(gpu)], 1});
                ++m_network.islandGpus[m_reach.back().island];
                next = m_accesses.end();
            }
            while (next != m_accesses.end() && next->gpu == gpu) {
                const auto last = std::find_if(next, m_accesses.end(), [&](const Access& other) {
                    return other.gpu != gpu || other.island != next->island;
                });
                enter({next, last});
                next = last;
            }
            m_network.entries.closeGroup();
            m_network.reachOf.add(currentReach());
        }
    }

    void enter(std::span<const Access> accesses)
    {
        IslandReach reach{accesses.front().island};
        const LinkId only = accesses.size() == 1 ? accesses.front().link : LinkId();
        const NodeId node = only.valid() ? m_network.nodeOf[m_fabric.links[only].b] : NodeId(m_nodes++);
        for (const Access& access : accesses) {
            reach.capacity += capacityOf(access.link);
            ++m_network.gpuLinksAt[m_network.nodeOf[m_fabric.links[access.link].b]];
            if (!only.valid())
                m_ownEdges.emplace_back(node, access.link);
        }
        m_network.entries.append({node, only});
        ++m_network.islandGpus[reach.island];
        m_reach.push_back(reach);
    }

    /// Assigns each GPU that has no live link a stand-in, round-robin among the GPUs of its domain that have one.
    void failOver()
    {
        std::vector<GpuId> live;
        const auto hasEntry = [&](GpuId gpu) { return !m_network.entries[gpu.index()].empty(); };
        for (const Domain& domain : m_fabric.domains) {
            live.clear();
            for (const GpuId gpu : IdRange(domain.firstGpu, domain.gpus))
                if (hasEntry(gpu))
                    live.push_back(gpu);
            std::size_t dealt = 0;
            for (const GpuId gpu : IdRange(domain.firstGpu, live.empty() ? 0 : domain.gpus))
                if (!hasEntry(gpu))
                    m_network.standIns[gpu] = live[dealt++ % live.size()];
        }
        if (m_network.standIns.empty())
            return;
        Grouped<Entry> entries;
        for (const GpuId gpu : m_fabric.gpus.ids()) {
            const GpuId sender = hasEntry(gpu) || !m_network.standIns.contains(gpu) ? gpu : m_network.standIns[gpu];
            for (const Entry& entry : m_network.entries[sender.index()])
                entries.append(entry);
            entries.closeGroup();
            m_network.reachOf[gpu] = m_network.reachOf[sender];
        }
        m_network.entries = std::move(entries);
    }

    ReachId currentReach()
    {
        if (!m_network.reachOf.empty() && m_network.reaches[m_network.reachOf.back()] == m_reach)
            return m_network.reachOf.back();
        auto known = m_reachIds.find(m_reach);
        if (known == m_reachIds.end())
            known = m_reachIds.emplace(m_reach, m_network.reaches.add(m_reach)).first;
        return known->second;
    }

    const Fabric& m_fabric;
    const Cabling& m_cabling;
    const Damage& m_damage;
    LiveNetwork m_network;

    std::map<DeviceId, NodeId> m_firstChipOf;
    std::size_t m_nodes = 0;
    std::vector<std::pair<NodeId, LinkId>> m_ownEdges;
    std::vector<Access> m_accesses;
    std::vector<IslandReach> m_reach;
    std::map<std::vector<IslandReach>, ReachId> m_reachIds;
};

} // namespace

LiveNetwork buildLiveNetwork(const Cluster& cluster, const Damage& damage)
{
    LiveNetwork network = LiveNetworkBuilder(cluster, damage).build();
    if (damage.whileDown)
        network.whileDown = sharedLiveNetwork(cluster, *damage.whileDown);
    return network;
}

std::vector<SharedIsland> sharedIslands(const LiveNetwork& network, ReachId from, ReachId to)
{
    std::vector<SharedIsland> shared;
    double total = 0;
    for (std::size_t here = 0; here < network.reaches[from].size(); ++here) {
        for (std::size_t there = 0; there < network.reaches[to].size(); ++there) {
            if (network.reaches[from][here].island == network.reaches[to][there].island) {
                shared.push_back(
                    {here, there, std::min(network.reaches[from][here].capacity, network.reaches[to][there].capacity)});
                total += shared.back().share;
            }
        }
    }
    for (SharedIsland& island : shared)
        island.share /= total;
    return shared;
}

} // namespace fabricscape
