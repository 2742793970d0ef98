#include "model/exchange/tool_formats.h"

#include "model/base/error.h"

#include <algorithm>

namespace fabricscape {

void writeSimAi(const Cluster& cluster, const Sink& sink)
{
    const Fabric& fabric = cluster.fabric;
    if (fabric.gpus.empty() || fabric.systemOf(GpuId(0)).isTorusPod())
        refuse("SimAI describes GPUs under switches, and this design has none");
    if (std::ranges::any_of(fabric.parts().systems, [](const SystemPart& system) {
            return system.adapters() > 0 && system.adapters() < system.gpusPerServer;
        }))
        refuse("SimAI gives every GPU links of its own, and in this design GPUs share adapters");
    const int domainGpus = fabric.domains.front().gpus;
    if (std::any_of(fabric.domains.begin(), fabric.domains.end() - 1,
                    [&](const Domain& domain) { return domain.gpus != domainGpus; }) ||
        fabric.domains.back().gpus > domainGpus)
        refuse("SimAI needs as many GPUs in every server or scale-up domain, and this design's differ");
    // GPUs come first, then an NVSwitch a domain, then the other switches.
    std::size_t nodes = fabric.gpus.size() + fabric.domains.size();
    IdVector<DeviceId, std::size_t> nodeOf(fabric.devices.size());
    for (const DeviceId id : fabric.devices.ids())
        nodeOf[id] = !fabric.devices[id].isServer() && fabric.devices[id].network == Network::Compute ? nodes++ : 0;
    // It knows only these two generations, which set its default latencies.
    const bool isA100 = fabric.systemOf(fabric.gpus.front().server).id.find("a100") != std::string::npos;
    sink(fmt::format("{} {} {} {} {} {}\n", nodes, domainGpus, fabric.domains.size(),
                     nodes - fabric.gpus.size() - fabric.domains.size(),
                     fabric.gpus.size() + cluster.bill.network(Network::Compute).links, isA100 ? "A100" : "H100"));
    for (std::size_t node = fabric.gpus.size(); node < nodes; ++node)
        sink(fmt::format("{}{}", node, node + 1 < nodes ? ' ' : '\n'));
    for (const GpuId gpu : fabric.gpus.ids())
        sink(fmt::format("{} {} {}Gbps 0.000025ms 0\n", gpu.index(),
                         fabric.gpus.size() + fabric.gpus[gpu].domain.index(),
                         8 * fabric.systemOf(fabric.gpus[gpu].server).scaleUpGbs));
    forEachCable(fabric, [&](LinkId id, const Link& link) {
        if (link.network == Network::Compute)
            sink(fmt::format("{} {} {}Gbps {:.6f}ms 0\n",
                             fabric.devices[link.a].isServer() ? fabric.gpuOf(id).index() : nodeOf[link.a],
                             nodeOf[link.b], link.gbps, 1e3 * hopLatencyS(cluster, id, 0)));
    });
    // SimAI has no comments, but it stops reading after the last link.
    writeErrorsAsComments(cluster, "#", sink);
}

} // namespace fabricscape
