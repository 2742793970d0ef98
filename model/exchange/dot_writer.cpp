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
    writeErrorsAsComments(cluster, "  //", sink);
    for (const DeviceId id : fabric.devices.ids()) {
        const Device& device = fabric.devices[id];
        const auto functions = namesInOrder("host", "leaf", "spine", "superspine", "superspine");
        sink(fmt::format("  {} [function=\"{}\" tier_role=\"{}\" part={}]\n", dotText(deviceName(fabric, id)),
                         !device.isServer() && device.network == Network::Management ? "oob-switch"
                                                                                     : functions[indexOf(device.role)],
                         nameOf(device.role), dotText(fabric.partOf(id).id)));
    }
    forEachCable(fabric, [&](LinkId id, const Link& link) {
        sink(fmt::format("  {}:\"{}\" -- {}:\"{}\" [gbps={} network=\"{}\" medium=\"{}\" length_m=\"{}\"]\n",
                         dotText(deviceName(fabric, link.a)), formatPort(fabric.portNameAtA(link)),
                         dotText(deviceName(fabric, link.b)), formatPort(fabric.portNameAtB(link)), link.gbps,
                         nameOf(link.network), nameOf(cluster.cabling.cables[id].kind), cluster.cabling.routeM(id)));
    });
    sink("}\n");
}

} // namespace fabricscape
