#include "model/traffic/trace.h"

#include "model/fabric/names.h"
#include "model/traffic/inside_router.h"
#include "model/traffic/simulation.h"

namespace fabricscape {
namespace {

std::string shortNameOf(GpuId gpu)
{
    return fmt::format("GPU {}", gpu.index());
}

Hop hopOver(const Cluster& cluster, LinkId link, double gbs, double lengthM)
{
    const Link& ends = cluster.fabric.links[link];
    return {.link = link,
            .gbs = gbs,
            .lengthM = lengthM,
            .latencyS =
                cluster.cabling.hasStatedDelay(link) ? cluster.cabling.delayS(link) : lengthM * cableSecondsPerMeter,
            .carrier = ends.a == ends.b ? Carrier::Board : Carrier::Cable,
            .medium = cluster.cabling.cables[link].kind,
            .isScaleUp = ends.network == Network::ScaleUp};
}

struct ShortestPath {
    std::vector<std::size_t> edges; ///< The edges in order from the start; empty if there is no path.
    double equalPaths = 0;
};

/// A breadth-first search that counts paths. `forEachStep(node, step)` calls `step(edge, farNode)` for each live edge.
template <class ForEachStep>
ShortestPath searchPath(std::size_t nodes, std::size_t start, std::size_t end, ForEachStep forEachStep)
{
    struct Reached {
        int distance = -1;
        double paths = 0;
        std::size_t edge = 0;
        std::size_t from = 0;
    };

    std::vector<Reached> reached(nodes);
    reached[start] = {0, 1};
    std::vector<std::size_t> queue{start};
    for (std::size_t next = 0; next < queue.size() && queue[next] != end; ++next) {
        const std::size_t here = queue[next];
        forEachStep(here, [&](std::size_t edge, std::size_t node) {
            Reached& far = reached[node];
            if (far.distance < 0) {
                far = {reached[here].distance + 1, 0, edge, here};
                queue.push_back(node);
            }
            far.paths += far.distance == reached[here].distance + 1 ? reached[here].paths : 0;
        });
    }
    ShortestPath path{.equalPaths = reached[end].paths};
    for (std::size_t at = end; reached[at].distance > 0; at = reached[at].from)
        path.edges.insert(path.edges.begin(), reached[at].edge);
    return path;
}

/// Finds a shortest path between two GPUs' adapters. The edges of the result are link indices.
ShortestPath pathBetweenAdapters(const Cluster& cluster, const Damage& damage, GpuId from, GpuId to)
{
    const Fabric& fabric = cluster.fabric;
    return searchPath(fabric.devices.size(), fabric.gpus[from].server.index(), fabric.gpus[to].server.index(),
                      [&](std::size_t here, auto step) {
                          for (const LinkId link : fabric.linksOf(DeviceId(here)))
                              if (const IdRange<GpuId> gpus = fabric.gpusOf(link);
                                  fabric.links[link].network == Network::Compute && damage.shareOf(link) > 0 &&
                                  cluster.cabling.carries(link) &&
                                  (gpus.size() == 0 || gpus.contains(from) || gpus.contains(to)))
                                  step(link.index(), fabric.links[link].farFrom(DeviceId(here)).index());
                      });
}

/// Traces a path through a torus, whose chips forward for each other. The chips' latency is not known, so only the
/// cables' latency is counted.
Trace traceTorus(const Cluster& cluster, const Damage& damage, GpuId from, GpuId to)
{
    const LiveNetwork network = buildLiveNetwork(cluster, damage);
    if (network.entries[to.index()].empty())
        return {};
    const NodeId start = network.entryOf(from, 0).node;
    const NodeId end = network.entryOf(to, 0).node;
    const std::size_t nodes = network.graph.classOf.size();
    const Grouped<std::pair<std::size_t, NodeId>> steps(nodes, [&](auto add) {
        for (std::size_t index = 0; index < network.edges.size(); ++index) {
            if (const Edge& edge = network.edges[index]; edge.capacity > 0) {
                add(edge.a.index(), {index, edge.b});
                add(edge.b.index(), {index, edge.a});
            }
        }
    });
    const ShortestPath path = searchPath(nodes, start.index(), end.index(), [&](std::size_t here, auto step) {
        for (const auto& [edge, far] : steps[here])
            step(edge, far.index());
    });
    Trace result{.equalPaths = path.equalPaths};
    const auto nameOfChip = [&](NodeId node) {
        return shortNameOf(GpuId(from.index() + node.index() - start.index()));
    };
    NodeId at = start;
    for (const std::size_t index : path.edges) {
        const Edge& edge = network.edges[index];
        const NodeId next = edge.a == at ? edge.b : edge.a;
        const LinkId link = network.edgeLinks[index];
        double lengthM = cluster.cabling.routeM(link);
        for (const auto& [circuit, exit] : network.circuitExits)
            lengthM += circuit == index ? cluster.cabling.routeM(exit) : 0;
        Hop& hop = result.hops.emplace_back(hopOver(cluster, link, edge.capacity * capacityUnitGbps / 8, lengthM));
        hop.from = nameOfChip(at);
        hop.to = nameOfChip(next);
        result.latencyS += result.hops.back().latencyS;
        result.gbs = std::ranges::min(result.hops, {}, &Hop::gbs).gbs;
        at = next;
    }
    return result;
}

Trace traceInside(const Fabric& fabric, const Damage& damage, GpuId from, GpuId to)
{
    const AssemblyId assembly = fabric.assemblyOf(from);
    const InsideLayout& layout = fabric.layoutOf(assembly);
    const InsideRouter router(layout, damage.insideOf(assembly));
    const Grouped<InsideLinkId> linksAt(layout.nodes, [&](auto add) {
        for (const InsideLinkId link : layout.links.ids())
            for (const InsideEnd& end : {layout.links[link].a, layout.links[link].b})
                if (router.capacityOf(link) > 0)
                    add(end.node, link);
    });
    const auto farEnd = [&](InsideLinkId link, std::size_t node) {
        return layout.links[link].a.node == node ? layout.links[link].b : layout.links[link].a;
    };
    const std::size_t start = layout.nodes - layout.gpus + fabric.placeInAssembly(from);
    const std::size_t end = layout.nodes - layout.gpus + fabric.placeInAssembly(to);
    const ShortestPath path = searchPath(layout.nodes, start, end, [&](std::size_t here, auto step) {
        for (const InsideLinkId link : linksAt[here])
            if (here == start || here < layout.forwardingNodes)
                step(link.index(), farEnd(link, here).node);
    });

    Trace result{.equalPaths = path.equalPaths};
    ScaleUpCabler cabler(fabric);
    std::size_t at = start;
    for (const std::size_t edge : path.edges) {
        const InsideLinkId link(edge);
        const InsideEnd far = farEnd(link, at);
        const ScaleUpRun run = cabler.runOf(assembly, link);
        result.hops.push_back({.inside = {.assembly = assembly, .link = link},
                               .from = result.hops.empty() ? shortNameOf(from) : result.hops.back().to,
                               .to = far.isGpu() ? shortNameOf(fabric.assemblies[assembly].firstGpu + far.gpu)
                                                 : nameOfPart(fabric, chipPart(fabric, assembly, far.chip)),
                               .gbs = router.capacityOf(link) / 1e9,
                               .lengthM = run.lengthM,
                               .latencyS = run.lengthM * cableSecondsPerMeter,
                               .carrier = run.carrier,
                               .medium = run.media ? run.media->kind : MediumKind::PassiveCopper,
                               .isScaleUp = true});
        result.latencyS += result.hops.back().latencyS;
        at = far.node;
    }
    if (!result.hops.empty()) {
        const InsideLoads oneByte =
            router.route({.pairs = {{fabric.placeInAssembly(from), fabric.placeInAssembly(to), 1}}});
        result.gbs = 1e-9 / std::ranges::max(oneByte.busyS);
    }
    return result;
}

} // namespace

Trace trace(const Cluster& cluster, const Damage& damage, GpuId from, GpuId to)
{
    const Fabric& fabric = cluster.fabric;
    if (fabric.gpus[from].domain == fabric.gpus[to].domain)
        return from == to ? Trace() : traceInside(fabric, damage, from, to);
    if (fabric.systemOf(from).isTorusPod())
        return traceTorus(cluster, damage, from, to);

    Trace result;
    ShortestPath path = pathBetweenAdapters(cluster, damage, from, to);
    DeviceId here = fabric.gpus[from].server;
    if (const GpuId relay = fabric.devices[here].firstGpu + fabric.placeInServer(to);
        path.edges.empty() && relay < GpuId(fabric.gpus.size()) &&
        fabric.gpus[relay].domain == fabric.gpus[from].domain) {
        path = pathBetweenAdapters(cluster, damage, relay, to);
        here = fabric.gpus[relay].server;
        if (!path.edges.empty())
            result = traceInside(fabric, damage, from, relay);
        if (result.hops.empty())
            return {};
    }
    result.equalPaths = path.equalPaths;
    for (const std::size_t edge : path.edges) {
        const LinkId link(edge);
        const DeviceId far = fabric.links[link].farFrom(here);
        const double lengthM = boughtLengthM(cluster.cabling.routeM(link), cluster.design().assumptions);
        const double gbs = fabric.links[link].bytesPerSecond() * damage.shareOf(link) / 1e9;
        Hop& hop = result.hops.emplace_back(hopOver(cluster, link, gbs, lengthM));
        hop.from = deviceName(fabric, here);
        hop.to = deviceName(fabric, far);
        hop.latencyS += fabric.devices[far].isServer() ? 0 : fabric.switchOf(far).latencyUs * 1e-6;
        result.gbs = result.gbs > 0 ? std::min(result.gbs, gbs) : gbs;
        result.latencyS += result.hops.back().latencyS;
        here = far;
    }
    if (const DeviceId first = path.edges.empty() ? here : fabric.links[LinkId(path.edges.front())].b;
        !fabric.devices[first].isServer())
        result.latencyS += fabric.switchOf(first).endpointLatencyUs * 1e-6;
    return result;
}

} // namespace fabricscape
