#include "model/traffic/weakened_network.h"

#include "model/base/partition.h"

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

} // namespace fabricscape
