#include "model/traffic/trace.h"

#include "model/fabric/names.h"
#include "model/traffic/live_network.h"
#include "model/traffic/simulation.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

Hop scaleUpHop(const Fabric& fabric, GpuId from, GpuId to)
{
    return {{},
            fmt::format("GPU {}", from.index()),
            fmt::format("GPU {}", to.index()),
            fabric.systemOf(fabric.gpus[from].server).scaleUpGbs};
}

/// A breadth-first search from one GPU's adapter to another's. Gives the links in order, and counts the paths.
std::vector<LinkId> shortestPath(const Fabric& fabric, const Damage& damage, GpuId from, GpuId to, double& equalPaths)
{
    struct Reached {
        int distance = -1;
        double paths = 0;
        LinkId by;
    };

    IdVector<DeviceId, Reached> reached(fabric.devices.size());
    const DeviceId start = fabric.gpus[from].server;
    const DeviceId end = fabric.gpus[to].server;
    reached[start] = {0, 1};
    std::vector<DeviceId> queue{start};
    for (std::size_t next = 0; next < queue.size() && queue[next] != end; ++next) {
        const DeviceId here = queue[next];
        for (const LinkId link : fabric.linksOf(here)) {
            const GpuId gpu = fabric.gpuOf(link);
            if (fabric.links[link].network != Network::Compute || damage.shareOf(link) == 0 ||
                (gpu.valid() && gpu != from && gpu != to))
                continue;
            Reached& far = reached[fabric.links[link].farFrom(here)];
            if (far.distance < 0) {
                far = {reached[here].distance + 1, 0, link};
                queue.push_back(fabric.links[link].farFrom(here));
            }
            far.paths += far.distance == reached[here].distance + 1 ? reached[here].paths : 0;
        }
    }
    equalPaths = reached[end].paths;
    std::vector<LinkId> path;
    for (DeviceId at = end; reached[at].by.valid(); at = fabric.links[reached[at].by].farFrom(at))
        path.insert(path.begin(), reached[at].by);
    return path;
}

/// Chips forward for each other. Their latency is not known, so only that of the cables is given.
Trace traceTorus(const Cluster& cluster, const Damage& damage, GpuId from, GpuId to)
{
    const Fabric& fabric = cluster.fabric;
    const LiveNetwork network = buildLiveNetwork(fabric, damage);
    if (network.entries[to.index()].empty())
        return {};
    const NodeId start = network.entryOf(from, 0).node;
    const NodeId end = network.entryOf(to, 0).node;
    IdVector<NodeId, int> distance(network.graph.classOf.size(), -1);
    IdVector<NodeId, double> paths(distance.size(), 0);
    IdVector<NodeId, std::size_t> onward(distance.size());
    std::tie(distance[end], paths[end]) = std::pair(0, 1);
    for (int level = 0; distance[start] < 0 && std::ranges::count(distance, level) > 0; ++level) {
        for (std::size_t index = 0; index < network.edges.size(); ++index) {
            const Edge& edge = network.edges[index];
            for (const auto& [near, far] : {std::pair(edge.a, edge.b), std::pair(edge.b, edge.a)})
                if (edge.capacity > 0 && distance[near] == level && (distance[far] < 0 || distance[far] > level))
                    std::tie(distance[far], paths[far], onward[far]) =
                        std::tuple(level + 1, paths[far] + paths[near], index);
        }
    }
    Trace result{.equalPaths = paths[start]};
    const auto nameOfChip = [&](NodeId node) {
        return fmt::format("GPU {}", from.index() + node.index() - start.index());
    };
    for (NodeId at = start; distance[at] > 0;) {
        const Edge& edge = network.edges[onward[at]];
        const NodeId next = edge.a == at ? edge.b : edge.a;
        const LinkId link = network.edgeLinks[onward[at]];
        double lengthM = cluster.cabling.routeM(link);
        for (const auto& [circuit, exit] : network.circuitExits)
            lengthM += circuit == onward[at] ? cluster.cabling.routeM(exit) : 0;
        result.hops.push_back({link, nameOfChip(at), nameOfChip(next), edge.capacity * capacityUnitGbps / 8, lengthM,
                               lengthM * cableSecondsPerMeter});
        result.latencyS += result.hops.back().latencyS;
        result.gbs = std::ranges::min(result.hops, {}, &Hop::gbs).gbs;
        at = next;
    }
    return result;
}

} // namespace

Trace trace(const Cluster& cluster, const Damage& damage, GpuId from, GpuId to)
{
    const Fabric& fabric = cluster.fabric;
    if (fabric.gpus[from].domain == fabric.gpus[to].domain)
        return from == to ? Trace() : Trace{{scaleUpHop(fabric, from, to)}, 1, scaleUpHop(fabric, from, to).gbs};

    if (fabric.systemOf(fabric.gpus[from].server).scaleUpKind == ScaleUpKind::Torus)
        return traceTorus(cluster, damage, from, to);

    Trace result;
    std::vector<LinkId> path = shortestPath(fabric, damage, from, to, result.equalPaths);
    DeviceId here = fabric.gpus[from].server;
    if (const GpuId relay = fabric.devices[here].firstGpu + fabric.railOf(to);
        path.empty() && relay < GpuId(fabric.gpus.size()) && fabric.gpus[relay].domain == fabric.gpus[from].domain) {
        path = shortestPath(fabric, damage, relay, to, result.equalPaths);
        here = fabric.gpus[relay].server;
        if (!path.empty())
            result.hops.push_back(scaleUpHop(fabric, from, relay));
    }
    for (const LinkId link : path) {
        const DeviceId far = fabric.links[link].farFrom(here);
        const double lengthM = boughtLengthM(cluster.cabling.routeM(link), cluster.design().assumptions);
        result.hops.push_back({link, deviceName(fabric, here), deviceName(fabric, far),
                               fabric.links[link].bytesPerSecond() * damage.shareOf(link) / 1e9, lengthM,
                               lengthM * cableSecondsPerMeter +
                                   (fabric.devices[far].isServer() ? 0 : fabric.switchOf(far).latencyUs * 1e-6)});
        result.latencyS += result.hops.back().latencyS;
        here = far;
    }
    if (!path.empty()) {
        result.latencyS += fabric.switchOf(fabric.links[path.front()].b).endpointLatencyUs * 1e-6;
        result.gbs = std::ranges::min(result.hops, {}, &Hop::gbs).gbs;
    }
    return result;
}

} // namespace fabricscape
