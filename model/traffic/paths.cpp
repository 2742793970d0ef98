#include "model/traffic/paths.h"

#include "model/base/prefetch.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/traffic/ecmp.h"
#include "model/traffic/path_timer.h"
#include "model/traffic/spray_ways.h"

namespace fabricscape {
namespace {

/// The parts that flows are split into (see FlowPaths), before their paths between switches are known.
struct Parts {
    std::vector<Connection> connections;
    /// The sender's and the receiver's access links; either may be invalid.
    std::vector<std::array<LinkId, 2>> ownLinks;
};

Parts cutIntoParts(const LiveNetwork& network, std::span<const Flow> flows, const RoutingOptions& options,
                   FlowPaths& paths)
{
    const int queuePairs = options.routing == Routing::Ecmp ? options.queuePairs : 1;
    if (1.0 * flows.size() * queuePairs > mostHashedConnections)
        refuse("that is over the limit of {} connections", formatCount(mostHashedConnections));
    Parts parts;
    parts.connections.reserve(flows.size() * queuePairs);
    parts.ownLinks.reserve(flows.size() * queuePairs);
    std::pair<ReachId, ReachId> reaches;
    std::vector<SharedIsland> islands;
    for (std::uint32_t index = 0; index < flows.size(); ++index) {
        const Flow& flow = flows[index];
        if (const std::pair next(network.reachOf[flow.from], network.reachOf[flow.to]);
            std::exchange(reaches, next) != next)
            islands = sharedIslands(network, next.first, next.second);
        for (const SharedIsland& island : islands) {
            const Entry from = network.entryOf(flow.from, island.fromPosition);
            const Entry to = network.entryOf(flow.to, island.toPosition);
            for (int queuePair = 0; queuePair < queuePairs && flow.from != flow.to; ++queuePair) {
                paths.flowOf.push_back(index);
                paths.bytes.push_back(flow.bytes * island.share / queuePairs);
                parts.connections.push_back(
                    {from.node, to.node, paths.bytes.back(), connectionKey(flow, queuePair, options.seed)});
                parts.ownLinks.push_back({from.link, to.link});
            }
        }
    }
    return parts;
}

/// The paths of some connections: group i of `arcs` is that of the connection `connections[i]`.
struct HashedArcs {
    std::vector<std::uint32_t> connections;
    Grouped<std::uint32_t> arcs;
};

/// Follows the connections to one of the two halves of the destinations.
HashedArcs followHalf(const LiveNetwork& network, std::span<const Connection> connections, std::size_t half)
{
    HashedArcs found;
    const auto step = [&](std::uint32_t connection, std::uint32_t arc) {
        if (found.connections.empty() || found.connections.back() != connection) {
            if (!found.connections.empty())
                found.arcs.closeGroup();
            found.connections.push_back(connection);
        }
        found.arcs.append(arc);
    };
    Hasher(network.graph, network.edges).follow(connections, step, half, 2);
    found.arcs.closeGroup();
    return found;
}

Ways hashedWays(const LiveNetwork& network, std::span<const Connection> connections)
{
    const std::map<std::size_t, LinkId> circuitExits(network.circuitExits.begin(), network.circuitExits.end());
    std::array<HashedArcs, 2> halves;
    together({[&] { halves[0] = followHalf(network, connections, 0); },
              [&] { halves[1] = followHalf(network, connections, 1); }});

    // Way 0 is empty. It is used by the connections that start and end at the same switch.
    Ways ways{.wayOf = std::vector<std::uint32_t>(connections.size(), 0)};
    ways.usages.reserve(connections.size() + 1, halves[0].arcs.values().size() + halves[1].arcs.values().size());
    ways.usages.closeGroup();
    for (const HashedArcs& half : halves) {
        for (std::size_t index = 0; index < half.connections.size(); ++index) {
            ways.wayOf[half.connections[index]] = ways.usages.groupCount();
            for (const std::uint32_t arc : half.arcs[index]) {
                ways.usages.append({2 * network.edgeLinks[arc / 2].index() + arc % 2});
                if (const auto exit = circuitExits.find(arc / 2); exit != circuitExits.end())
                    ways.usages.append({2 * exit->second.index() + 1 - arc % 2});
            }
            ways.usages.closeGroup();
        }
    }
    return ways;
}

} // namespace

FlowPaths findPaths(const Cluster& cluster, const Damage& damage, const LiveNetwork& network,
                    std::span<const Flow> flows, const RoutingOptions& options, bool withLatencies)
{
    FlowPaths paths;
    const Parts parts = cutIntoParts(network, flows, options, paths);
    const bool hashes = options.routing == Routing::Ecmp;
    const Ways ways =
        hashes ? hashedWays(network, parts.connections) : sprayedWays(cluster, damage, network, parts.connections);
    std::size_t usages = 0;
    for (const std::uint32_t way : ways.wayOf)
        usages += 2 + ways.usages[way].size();
    if (!hashes)
        requireFewEnoughUsages(usages);
    paths.usages.reserve(ways.wayOf.size(), usages);
    for (std::size_t part = 0; part < ways.wayOf.size(); ++part) {
        if (constexpr std::size_t ahead = 8; part + ahead < ways.wayOf.size())
            prefetch(ways.usages[ways.wayOf[part + ahead]].data());
        double latencyS = hashes ? 0 : ways.latenciesS[ways.wayOf[part]];
        const auto add = [&](Usage usage, bool countsLatency) {
            paths.usages.append(usage);
            if (withLatencies && countsLatency)
                latencyS += hopLatencyS(cluster, LinkId(usage.resource / 2), usage.resource % 2);
        };
        const auto [first, last] = parts.ownLinks[part];
        if (first.valid())
            add({2 * first.index()}, true);
        for (const Usage& usage : ways.usages[ways.wayOf[part]])
            add(usage, hashes);
        if (last.valid())
            add({2 * last.index() + 1}, true);
        paths.usages.closeGroup();
        if (withLatencies)
            paths.latenciesS.push_back(latencyS);
    }
    return paths;
}

} // namespace fabricscape
