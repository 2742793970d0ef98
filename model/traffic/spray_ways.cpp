#include "model/traffic/spray_ways.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/traffic/path_timer.h"

namespace fabricscape {
namespace {

using LumpId = Id<struct LumpTag>;

/// All the live edges from one lump to another. A lump is a set of twins that are handled as one; see `sprayedWays`.
struct LumpArc {
    LumpId to;
    double capacity = 0;
    double latencyS = 0;       ///< The mean latency of the edges, weighted by capacity.
    std::vector<Usage> listed; ///< The links that represent all the edges, each with its share of the traffic.
};

class WayFinder {
public:
    WayFinder(const Cluster& cluster, const Damage& damage, const LiveNetwork& network,
              std::span<const Connection> connections)
        : m_cluster(cluster), m_damage(damage), m_network(network), m_graph(network.graph), m_search(m_graph),
          m_circuitExits(network.circuitExits.begin(), network.circuitExits.end())
    {
        formLumps(connections);
        joinLumps();
        m_shares.resize(m_classOfLump.size());
    }

    Ways find(std::span<const Connection> connections)
    {
        const Grouped<std::uint32_t> byDestination(m_graph.classes.size(), [&](auto add) {
            for (std::uint32_t index = 0; index < connections.size(); ++index)
                add(m_graph.classOf[connections[index].to].index(), index);
        });
        Ways ways{.wayOf = std::vector<std::uint32_t>(connections.size())};
        for (const ClassId root : m_graph.classes.ids()) {
            std::vector<ClassId> senders;
            for (const std::uint32_t index : byDestination[root.index()])
                senders.push_back(m_graph.classOf[connections[index].from]);
            if (!senders.empty())
                m_search.run(root, senders);
            std::map<std::pair<NodeId, NodeId>, std::uint32_t> known;
            for (const std::uint32_t index : byDestination[root.index()]) {
                const Connection& connection = connections[index];
                const auto [way, isNew] = known.try_emplace({connection.from, connection.to}, ways.usages.groupCount());
                if (isNew)
                    addWay(m_lumpOf[connection.from], m_lumpOf[connection.to], ways);
                ways.wayOf[index] = way->second;
            }
        }
        return ways;
    }

private:
    void formLumps(std::span<const Connection> connections)
    {
        m_lumpOf.resize(m_graph.classOf.size());
        for (const Connection& connection : connections)
            for (const NodeId end : {connection.from, connection.to})
                if (!m_lumpOf[end].valid())
                    m_lumpOf[end] = m_classOfLump.add(m_graph.classOf[end]);
        IdVector<ClassId, LumpId> restOfClass(m_graph.classes.size());
        for (const NodeId node : m_lumpOf.ids()) {
            LumpId& rest = restOfClass[m_graph.classOf[node]];
            if (!m_lumpOf[node].valid() && !rest.valid())
                rest = m_classOfLump.add(m_graph.classOf[node]);
            m_lumpOf[node] = m_lumpOf[node].valid() ? m_lumpOf[node] : rest;
        }
    }

    /// Arcs are numbered as in Hasher.
    NodeId endOf(std::uint32_t arc) const
    {
        return arc % 2 == 0 ? m_network.edges[arc / 2].b : m_network.edges[arc / 2].a;
    }

    void joinLumps()
    {
        Grouped<std::uint32_t> arcs(m_classOfLump.size(), [&](auto add) {
            for (std::uint32_t arc = 0; arc < 2 * m_network.edges.size(); ++arc)
                if (m_network.edges[arc / 2].capacity > 0 && endOf(arc) != endOf(arc ^ 1U))
                    add(m_lumpOf[endOf(arc ^ 1U)].index(), arc);
        });
        const auto lumpAtEnd = [&](std::uint32_t arc) { return m_lumpOf[endOf(arc)]; };
        for (const LumpId from : m_classOfLump.ids()) {
            const std::span<std::uint32_t> leaving = arcs[from.index()];
            std::ranges::stable_sort(leaving, {}, lumpAtEnd);
            for (auto first = leaving.begin(); first != leaving.end();) {
                const auto last = std::ranges::upper_bound(first, leaving.end(), lumpAtEnd(*first), {}, lumpAtEnd);
                m_arcs.append(lumpArcOf({first, last}));
                first = last;
            }
            m_arcs.closeGroup();
        }
    }

    LumpArc lumpArcOf(std::span<const std::uint32_t> arcs) const
    {
        LumpArc joined{m_lumpOf[endOf(arcs.front())]};
        for (const std::uint32_t arc : arcs)
            joined.capacity += m_network.edges[arc / 2].capacity;
        // A flapping link has less capacity on average than routing assumes, so it becomes the bottleneck first.
        const std::uint32_t tightest = std::ranges::min(arcs, {}, [&](std::uint32_t arc) {
            return m_damage.meanShareOf(m_network.edgeLinks[arc / 2]) / m_damage.shareOf(m_network.edgeLinks[arc / 2]);
        });
        for (const std::uint32_t arc : arcs) {
            const double share = m_network.edges[arc / 2].capacity / joined.capacity;
            const auto exit = m_circuitExits.find(arc / 2);
            // Two more kinds of link are always listed: a link at a GPU's own node, because other GPUs may share it,
            // and the links of a circuit, because one edge stands for two of them.
            const bool isListed = arc == tightest || exit != m_circuitExits.end() ||
                                  !m_graph.classes[m_graph.classOf[m_network.edges[arc / 2].a]].forwards;
            const auto take = [&](LinkId link, std::uint32_t way) {
                joined.latencyS += share * hopLatencyS(m_cluster, link, way);
                if (isListed)
                    joined.listed.push_back({2 * link.index() + way, static_cast<float>(share)});
            };
            take(m_network.edgeLinks[arc / 2], arc % 2);
            if (exit != m_circuitExits.end())
                take(exit->second, 1 - arc % 2);
        }
        return joined;
    }

    int distanceOf(LumpId lump, LumpId destination) const
    {
        // The destination's twins are two links from it.
        const int distance = m_search.distance(m_classOfLump[lump]);
        return distance == 0 && lump != destination ? 2 : distance;
    }

    /// Returns the total weight of the shortest paths to the destination that start with this arc. A path's weight is
    /// the product of its capacities.
    double pathsBy(const LumpArc& arc, int distanceLeft, LumpId destination) const
    {
        const ClassId twins = m_classOfLump[arc.to];
        const bool leadsOn = distanceLeft == 0
                                 ? arc.to == destination
                                 : distanceOf(arc.to, destination) == distanceLeft && m_graph.classes[twins].forwards;
        return leadsOn ? arc.capacity * m_search.paths(twins) : 0;
    }

    /// Fills `m_steps` with the lump's arcs that lead toward the destination, each with its share of the lump's
    /// traffic.
    void findSteps(LumpId lump, int distanceLeft, LumpId destination)
    {
        std::span<const LumpArc> arcs = std::as_const(m_arcs)[lump.index()];
        if (distanceLeft == 0)
            arcs = std::ranges::equal_range(arcs, destination, {}, &LumpArc::to);
        m_steps.clear();
        double total = 0;
        for (const LumpArc& arc : arcs) {
            if (const double paths = pathsBy(arc, distanceLeft, destination); paths > 0) {
                m_steps.emplace_back(&arc, paths);
                total += paths;
            }
        }
        for (auto& step : m_steps)
            step.second /= total;
    }

    void addWay(LumpId from, LumpId to, Ways& ways)
    {
        checkCancelled();
        double latencyS = 0;
        std::vector<std::pair<LumpId, double>> level{{from, 1}};
        for (int distance = distanceOf(from, to); distance > 0; --distance) {
            std::vector<std::pair<LumpId, double>> nearer;
            for (const auto& [lump, share] : level) {
                findSteps(lump, distance - 1, to);
                for (const auto& [arc, shareOfLump] : m_steps) {
                    const double part = share * shareOfLump;
                    if (m_shares[arc->to] == 0)
                        nearer.emplace_back(arc->to, 0);
                    m_shares[arc->to] += part;
                    latencyS += part * arc->latencyS;
                    for (const Usage& usage : arc->listed)
                        ways.usages.append({usage.resource, static_cast<float>(part * usage.weight)});
                }
            }
            for (auto& [lump, share] : nearer)
                share = std::exchange(m_shares[lump], 0);
            level = std::move(nearer);
        }
        ways.usages.closeGroup();
        ways.latenciesS.push_back(latencyS);
        requireFewEnoughUsages(ways.usages.values().size());
    }

    const Cluster& m_cluster;
    const Damage& m_damage;
    const LiveNetwork& m_network;
    const TwinGraph& m_graph;
    ClassSearch m_search;
    std::map<std::size_t, LinkId> m_circuitExits;
    IdVector<NodeId, LumpId> m_lumpOf;
    IdVector<LumpId, ClassId> m_classOfLump;
    Grouped<LumpArc> m_arcs;           ///< The arcs that leave each lump, sorted by the lump that they lead to.
    IdVector<LumpId, double> m_shares; ///< Scratch space for `addWay`, all 0 between its levels.
    std::vector<std::pair<const LumpArc*, double>> m_steps;
};

} // namespace

Ways sprayedWays(const Cluster& cluster, const Damage& damage, const LiveNetwork& network,
                 std::span<const Connection> connections)
{
    return WayFinder(cluster, damage, network, connections).find(connections);
}

void requireFewEnoughUsages(std::size_t usages)
{
    constexpr std::size_t mostUsages = 100'000'000;
    if (usages > mostUsages)
        refuse("sprayed, these flows would spread over more than the limit of {} links in all; use hashed routing",
               formatCount(mostUsages));
}

} // namespace fabricscape
