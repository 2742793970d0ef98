#include "model/exchange/link_tables.h"

#include "model/fabric/names.h"

namespace fabricscape {

void writeLinks(const Cluster& cluster, const Sink& sink)
{
    const Fabric& fabric = cluster.fabric;
    CsvWriter csv(
        sink,
        "link,network,tier,gpu,a_device,a_port,a_rack,b_device,b_port,b_rack,gbps,medium,route_m,length_m,strands");
    for (const LinkId id : fabric.links.ids()) {
        const Link& link = fabric.links[id];
        if (link.network == Network::ScaleUp && fabric.devices[link.b].isServer())
            continue; // The copper inside a torus rack comes with it.
        const Cable& cable = cluster.cabling.cables[id];
        const GpuId gpu = fabric.gpuOf(id);
        const double routeM = cluster.cabling.routeM(id);
        csv.row(linkName(fabric, id), nameOf(link.network), fabric.tierOf(id),
                gpu.valid() ? std::to_string(gpu.index()) : "", deviceName(fabric, link.a), link.portA,
                rackName(fabric, fabric.devices[link.a].rack), deviceName(fabric, link.b), link.portB,
                rackName(fabric, fabric.devices[link.b].rack), link.gbps, nameOf(cable.kind), routeM,
                boughtLengthM(routeM, cluster.design().assumptions), int{cable.strands});
    }
    csv.finish();
}

void writeLoads(const Fabric& fabric, const Traffic& traffic, const Sink& sink)
{
    CsvWriter csv(sink, "link,from_device,to_device,bytes,utilization");
    for (const LinkId id : fabric.links.ids()) {
        const LinkBytes& bytes = traffic.bytes[id];
        for (const std::size_t way : {0, 1}) {
            const DeviceId from = way == 0 ? fabric.links[id].a : fabric.links[id].b;
            if (bytes[way] > 0)
                csv.row(linkName(fabric, id), deviceName(fabric, from),
                        deviceName(fabric, fabric.links[id].farFrom(from)), bytes[way],
                        static_cast<float>(traffic.utilization(id) * bytes[way] / std::max(bytes[0], bytes[1])));
        }
    }
    csv.finish();
}

} // namespace fabricscape
