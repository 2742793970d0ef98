#include "model/traffic/paths.h"

#include "model/base/quantity.h"
#include "model/traffic/ecmp.h"

namespace fabricscape {

FlowPaths findPaths(const LiveNetwork& network, std::span<const Flow> flows, const RoutingOptions& options)
{
    constexpr std::size_t mostUsages = 100'000'000;
    const bool hashes = options.routing == Routing::Ecmp;
    const int queuePairs = hashes ? options.queuePairs : 1;
    if (1.0 * flows.size() * queuePairs > mostHashedConnections)
        refuse("that is over the limit of {} connections", formatCount(mostHashedConnections));
    FlowPaths paths;
    std::vector<Connection> connections;
    std::vector<std::array<LinkId, 2>> ownLinks;
    for (std::uint32_t index = 0; index < flows.size(); ++index) {
        const Flow& flow = flows[index];
        for (const SharedIsland& island :
             sharedIslands(network, network.reachOf[flow.from], network.reachOf[flow.to])) {
            const Entry from = network.entryOf(flow.from, island.fromPosition);
            const Entry to = network.entryOf(flow.to, island.toPosition);
            for (int queuePair = 0; queuePair < queuePairs && flow.from != flow.to; ++queuePair) {
                paths.flowOf.push_back(index);
                paths.bytes.push_back(flow.bytes * island.share / queuePairs);
                connections.push_back(
                    {from.node, to.node, paths.bytes.back(), connectionKey(flow, queuePair, options.seed)});
                ownLinks.push_back({from.link, to.link});
            }
        }
    }

    const std::map<std::size_t, LinkId> circuitExits(network.circuitExits.begin(), network.circuitExits.end());
    std::vector<std::pair<std::uint32_t, Usage>> steps;
    const auto step = [&](std::uint32_t part, std::uint32_t arc, double share) {
        if (steps.size() == mostUsages)
            refuse("sprayed, these flows would spread over more than the limit of {} links in all; use hashed routing",
                   formatCount(mostUsages));
        steps.push_back({part, {2 * network.edgeLinks[arc / 2].index() + arc % 2, static_cast<float>(share)}});
        if (const auto exit = circuitExits.find(arc / 2); exit != circuitExits.end())
            steps.push_back({part, {2 * exit->second.index() + 1 - arc % 2, static_cast<float>(share)}});
    };
    Hasher(network.graph, network.edges).follow(connections, hashes, step);
    paths.usages = Grouped<Usage>(connections.size(), [&](auto add) {
        for (std::size_t part = 0; part < connections.size(); ++part)
            if (ownLinks[part][0].valid())
                add(part, Usage{2 * ownLinks[part][0].index()});
        for (const auto& [part, usage] : steps)
            add(part, usage);
        for (std::size_t part = 0; part < connections.size(); ++part)
            if (ownLinks[part][1].valid())
                add(part, Usage{2 * ownLinks[part][1].index() + 1});
    });
    return paths;
}

} // namespace fabricscape
