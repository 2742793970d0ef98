#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/fabric/patterns.h"
#include "model/fabric/remedies.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

int uplinksWanted(const Layer& layer, const SwitchPart& part)
{
    return layer.uplinks > 0 ? layer.uplinks : part.portsAt(layer.gbps) / 2;
}

} // namespace

LayerWirer::LayerWirer(Fabric& fabric, PortLedger& ports, IdVector<DeviceId, Standing>& standings, std::size_t layer)
    : m_fabric(fabric), m_ports(ports), m_standings(standings), m_layer(fabric.design->layers[layer]), m_index(layer),
      m_room(fabric.devices.size(), 0)
{
}

void LayerWirer::open(DeviceId upper)
{
    const SwitchPart& part = m_fabric.switchOf(upper);
    int room = m_ports.countFree(upper, m_layer.gbps);
    for (const Layer& above : m_fabric.design->layers) {
        if (above.network != m_layer.network || above.from != m_layer.to || above.to == above.from ||
            (above.gbps > part.fastestPortGbps) != (m_layer.gbps > part.fastestPortGbps) ||
            part.portsPerCage(above.gbps) == 0)
            continue;
        const int uplinks = uplinksWanted(above, part);
        room -= above.gbps == m_layer.gbps
                    ? uplinks
                    : divideUp(uplinks, part.portsPerCage(above.gbps)) * part.portsPerCage(m_layer.gbps);
    }
    m_room[upper] = std::max(0, m_layer.downlinks > 0 ? std::min(room, m_layer.downlinks) : room);
    m_mostRoom = std::max(m_mostRoom, m_room[upper]);
}

int LayerWirer::beginUplinks(DeviceId lower)
{
    const int wanted = std::max(1, uplinksWanted(m_layer, m_fabric.switchOf(lower)));
    m_ports.seekLast(lower, wanted, m_layer.gbps);
    return wanted;
}

int LayerWirer::adaptersOf(DeviceId server) const
{
    return m_fabric.systemOf(server).bankOf(m_layer.network).ports;
}

void LayerWirer::joinAdapter(DeviceId server, int adapter, int plane, DeviceId upper)
{
    const auto port = m_layer.network == Network::Compute ? static_cast<Port>(adapter * m_fabric.planes + plane + 1)
                                                          : m_fabric.portOf(server, m_layer.network, adapter);
    join(server, m_ports.isFree(server, port, m_layer.gbps, m_layer.network) ? port : 0, upper);
}

void LayerWirer::joinSwitches(DeviceId lower, DeviceId upper)
{
    join(lower, m_ports.nextFree(lower, m_layer.gbps, m_layer.network), upper);
}

void LayerWirer::joinChips(GpuId from, GpuId to, int axis, DeviceId circuitSwitch)
{
    const auto endOf = [&](GpuId chip, int way) {
        const DeviceId server = m_fabric.gpus[chip].server;
        const Port port = m_fabric.portOf(server, Network::ScaleUp,
                                          m_fabric.placeInServer(chip) * torusLinksPerChip + 2 * axis + way);
        return LinkEnd{server, m_ports.isFree(server, port, m_layer.gbps, Network::ScaleUp) ? port : Port{0}};
    };
    const LinkEnd a = endOf(from, 0);
    const LinkEnd b = endOf(to, 1);
    if (circuitSwitch.valid()) {
        join(a.device, a.port, circuitSwitch);
        join(b.device, b.port, circuitSwitch);
        m_fabric.circuits.emplace_back(a, b);
    } else if (a.port == 0 || b.port == 0) {
        fallShort(a.device, 1);
    } else {
        m_ports.connect(
            {a.device, b.device, a.port, b.port, static_cast<std::uint16_t>(m_layer.gbps), m_index, Network::ScaleUp});
    }
}

void LayerWirer::join(DeviceId lower, Port port, DeviceId upper)
{
    if (const auto kind = m_ports.mismatch(lower, upper, m_layer.gbps)) {
        if (!m_mismatch)
            m_mismatch =
                describeMismatch(m_fabric, *kind, lower, upper, m_layer.gbps, "Layer " + inQuotes(m_layer.name));
    } else if (const Port far = m_room[upper] > 0 ? m_ports.nextFree(upper, m_layer.gbps, m_layer.network) : 0;
               port == 0 || far == 0) {
        fallShort(port == 0 ? lower : upper, 1);
    } else {
        --m_room[upper];
        m_ports.connect({lower, upper, port, far, static_cast<std::uint16_t>(m_layer.gbps), m_index, m_layer.network});
    }
}

void LayerWirer::fallShort(DeviceId device, std::int64_t links)
{
    if (m_missing == 0)
        m_firstFull = device;
    m_missing += links;
}

void LayerWirer::reportProblems()
{
    if (m_mismatch) {
        m_fabric.problems.emplace_back(*m_mismatch).layer = m_index;
    } else if (m_missing > 0) {
        const bool atUpper = m_fabric.devices[m_firstFull].role == m_layer.to && m_layer.from != m_layer.to;
        m_fabric.problems.push_back(
            {Severity::Error, ProblemKind::OutOfPorts,
             fmt::format("Layer {} is short of ports for {}, first at {}.", inQuotes(m_layer.name),
                         counted(m_missing, "link"), deviceName(m_fabric, m_firstFull)),
             atUpper ? fmt::format("Add {}{}; or use a larger switch, or ask for fewer links.",
                                   describeSwitchesToAdd(m_fabric, divideUp<std::int64_t>(m_missing, m_mostRoom),
                                                         m_layer.to, m_fabric.switchOf(m_firstFull)),
                                   m_layer.scope == Scope::Campus
                                       ? ""
                                       : fmt::format(", within the {}s that are short", nameOf(m_layer.scope)))
                     : "Ask for fewer uplinks, or remove a layer that uses the same ports.",
             deviceName(m_fabric, m_firstFull), m_index});
    }
}

} // namespace fabricscape
