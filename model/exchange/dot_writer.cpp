#include "model/exchange/tool_formats.h"

#include "model/fabric/names.h"

namespace fabricscape {

namespace {

std::string dotText(std::string_view text)
{
    std::string quoted = "\"";
    for (const char c : text)
        quoted += c == '"' || c == '\\' ? std::string{'\\', c}
                                        : std::string(1, static_cast<unsigned char>(c) < ' ' ? ' ' : c);
    return quoted + '"';
}

} // namespace

void writeDot(const Cluster& cluster, const Sink& sink)
{
    const Fabric& fabric = cluster.fabric;
    sink(fmt::format("graph {} {{\n", dotText(cluster.design().name)));
    writeComments(cluster, {}, "  //", sink);
    for (const DeviceId id : fabric.devices.ids()) {
        const Device& device = fabric.devices[id];
        const auto functions = namesInOrder("host", "leaf", "spine", "superspine", "superspine");
        sink(fmt::format("  {} [function=\"{}\" tier_role=\"{}\" part={}]\n", dotText(deviceName(fabric, id)),
                         !device.isServer() && device.network == Network::Management ? "oob-switch"
                                                                                     : functions[indexOf(device.role)],
                         nameOf(device.role), dotText(fabric.partOf(id).id)));
    }
    forEachCable(fabric, [&](LinkId id, const Link& link) {
        const auto [portA, portB] = portLabels(fabric, id);
        const AddedLink* added = fabric.addedLinkOf(id);
        sink(fmt::format("  {}:{} -- {}:{} [gbps={} network=\"{}\" medium=\"{}\" length_m=\"{}\"{}]\n",
                         dotText(deviceName(fabric, link.a)), dotText(portA), dotText(deviceName(fabric, link.b)),
                         dotText(portB), link.gbps, nameOf(link.network), nameOf(cluster.cabling.cables[id].kind),
                         cluster.cabling.routeM(id),
                         added && added->delayUs > 0 ? fmt::format(" delay_us=\"{}\"", added->delayUs) : ""));
    });
    sink("}\n");
}

} // namespace fabricscape
