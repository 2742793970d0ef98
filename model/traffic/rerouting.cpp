#include "model/traffic/rerouting.h"

#include "model/base/partition.h"
#include "model/base/progress.h"
#include "model/traffic/timing.h"
#include <numeric>

namespace fabricscape {

namespace {

/// A network's graph under damage to links and switches.
struct WeakenedNetwork {
    TwinGraph graph;
    /// The GPUs that have lost a link or their server, or that hang from a switch which has been parted from most of
    /// its island. A GPU is counted once for each such cause.
    std::size_t touchedGpus = 0;
};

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

/// Empty if the damage is of another kind, or if servers forward traffic, as their links then do two jobs.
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

/// Replaces the bytes on every link that is an edge of the graph.
void reloadEdges(const SprayBasis& basis, const TwinGraph& graph, const SprayedLoads& loads, const Damage& damage,
                 IdVector<LinkId, LinkBytes>& bytes)
{
    const LiveNetwork& network = *basis.network;
    const auto bytesOf = [&](LoadReader& reader, std::size_t index) {
        Edge edge = network.edges[index];
        edge.capacity *= damage.shareOf(network.edgeLinks[index]);
        const auto [there, back] = reader.on(edge);
        return LinkBytes{there > basis.dustBytes ? there : 0, back > basis.dustBytes ? back : 0};
    };
    inRuns(network.switchEdges, [&](std::size_t first, std::size_t last) {
        LoadReader reader(graph, loads);
        for (std::size_t edge = first; edge < last; ++edge)
            bytes[network.edgeLinks[edge]] = bytesOf(reader, edge);
    });
    for (const LinkId link : std::span(network.edgeLinks).subspan(network.switchEdges))
        bytes[link] = {};
    LoadReader reader(graph, loads);
    for (std::size_t edge = network.switchEdges; edge < network.edges.size(); ++edge)
        addBytes(bytes[network.edgeLinks[edge]], bytesOf(reader, edge));
}

} // namespace

std::shared_ptr<const Traffic> reroute(const Cluster& cluster, const std::shared_ptr<const Traffic>& healthy,
                                       const Damage& damage)
{
    if (!healthy || !healthy->basis)
        return nullptr;
    if (damage.empty())
        return healthy;
    const SprayBasis& basis = *healthy->basis;
    const std::optional<WeakenedNetwork> network = weakenedBy(cluster, *basis.network, damage);
    if (!network || network->touchedGpus > 0)
        return nullptr;
    // A link that carried nothing lies on no shortest path of this traffic, so its loss changes none.
    if (std::ranges::all_of(damage.links, [&](LinkId link) { return healthy->bytes[link] == LinkBytes{}; }))
        return healthy;

    const auto traffic = std::make_shared<Traffic>();
    SprayedLoads loads;
    together({[&] { loads = spray(network->graph, basis.betweenSwitches); }, [&] { *traffic = *healthy; }});
    reloadEdges(basis, network->graph, loads, damage, traffic->bytes);
    traffic->basis = nullptr;
    traffic->onWholeDomains.reset();
    traffic->transferS = basis.scaleUpS;
    traffic->scaleUpBytes = basis.scaleUpBytes;
    traffic->scaleOutBytes = 0;
    traffic->busiestLink = {};
    together({[&] { timeLinks(cluster, damage, *traffic); },
              [&] {
                  traffic->chainLatencyS =
                      basis.ideal ? 0 : chainLatencyS(cluster, *basis.network, basis.steps, traffic->bytes);
              }});
    settleTime(cluster.fabric.parts(), basis.ideal, *traffic);
    return traffic;
}

std::size_t mostCutOff(const Cluster& cluster, const LiveNetwork& whole, const Damage& damage)
{
    // A GPU that the damage has not touched stays on the largest piece of each of its islands. It can count as cut off
    // only from a partner on a piece at least as large. That takes damage to half of the GPUs, provided that all GPUs
    // reach the same islands, or one island each.
    const std::size_t gpus = cluster.fabric.gpus.size();
    const bool hasOneIslandEach =
        std::ranges::all_of(whole.reaches, [](const std::vector<IslandReach>& reach) { return reach.size() == 1; });
    if ((whole.reaches.size() > 1 && !hasOneIslandEach) || !whole.standIns.empty())
        return gpus;
    const std::optional<WeakenedNetwork> network = weakenedBy(cluster, whole, damage);
    return network && 2 * network->touchedGpus < gpus ? network->touchedGpus : gpus;
}

} // namespace fabricscape
