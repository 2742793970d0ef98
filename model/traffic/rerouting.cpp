#include "model/traffic/rerouting.h"

#include "model/base/progress.h"
#include "model/traffic/timing.h"
#include "model/traffic/weakened_network.h"

namespace fabricscape {

namespace {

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
    const auto isServer = [&](DeviceId device) { return cluster.fabric.devices[device].isServer(); };
    const bool sparesAssemblies = damage.slowGpus.empty() && damage.insides.empty() && !damage.whileDown &&
                                  std::ranges::none_of(damage.devices, isServer);
    if (basis.staysInAssemblies && sparesAssemblies)
        return healthy;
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

} // namespace fabricscape
