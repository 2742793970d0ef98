#include "model/fabric/port_ledger.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"

#include <bit>

namespace fabricscape {

PortLedger::PortLedger(Fabric& fabric)
    : m_fabric(fabric), m_cages(fabric.cageCount), m_cursors(fabric.devices.size(), 0), m_strides(fabric.devices.size())
{
}

int PortLedger::strideOf(DeviceId device, int gbps, Network network) const
{
    KnownStride& known = m_strides[device];
    if (known.gbps != gbps || known.network != network) {
        const int lanes = gbps > m_fabric.fastestGbps(device, network) ? 0
                          : m_fabric.devices[device].isServer()        ? 1
                                                                       : m_fabric.switchOf(device).lanesFor(gbps);
        known = {gbps, network, static_cast<std::uint16_t>(lanes)};
    }
    return known.lanes;
}

bool PortLedger::hasLane(DeviceId device, int lane, int gbps, Network network) const
{
    const Device& owner = m_fabric.devices[device];
    const int cage = lane / owner.lanesPerCage;
    if (!owner.isServer())
        return cage < owner.cages && m_fabric.switchOf(device).cageTakes(cage, gbps);
    if (network == Network::Compute)
        return lane < m_fabric.systemOf(device).adapters() * m_fabric.planes;
    const PortBank bank = m_fabric.systemOf(device).bankOf(network);
    return lane % owner.lanesPerCage == 0 && cage >= bank.firstCage && cage < bank.firstCage + bank.cages;
}

bool PortLedger::isFreeAt(const Device& device, int lane, int stride) const
{
    const int inCage = lane % device.lanesPerCage;
    if (inCage % stride != 0 || inCage + stride > device.lanesPerCage)
        return false;
    const CageUse& cage = m_cages[device.firstCage + lane / device.lanesPerCage];
    return cage.lanes == 0 || ((cage.stride == stride || device.isServer()) && (cage.lanes >> inCage & 1) == 0);
}

bool PortLedger::isFree(DeviceId device, Port port, int gbps, Network network) const
{
    const int stride = strideOf(device, gbps, network);
    return stride > 0 && port >= 1 && hasLane(device, port - 1, gbps, network) &&
           isFreeAt(m_fabric.devices[device], port - 1, stride);
}

PortLedger::Place PortLedger::freePlace(DeviceId device, PortName name, int gbps, Network network) const
{
    const int stride = strideOf(device, gbps, network);
    if (name.number == 0 || stride == 0)
        return {nextFree(device, gbps, network), static_cast<std::uint8_t>(stride)};
    const Device& owner = m_fabric.devices[device];
    const int lanes = name.part > 0 ? stride : std::max<int>(stride, owner.lanesPerPortNumber);
    const int lane = (name.number - 1) * owner.lanesPerPortNumber + std::max(0, name.part - 1) * lanes;
    const auto port = static_cast<Port>(lane + 1);
    if (!hasLane(device, lane, gbps, network) || owner.nameOfPort(port, lanes) != name || !isFreeAt(owner, lane, lanes))
        return {};
    return {port, static_cast<std::uint8_t>(lanes)};
}

Port PortLedger::nextFree(DeviceId device, int gbps, Network network) const
{
    const int lanes = m_fabric.devices[device].cages * m_fabric.devices[device].lanesPerCage;
    const int stride = strideOf(device, gbps, network);
    for (int tried = 0, lane = m_cursors[device]; stride > 0 && tried < lanes; ++tried, ++lane) {
        lane = lane < lanes ? lane : 0;
        if (isFreeAt(m_fabric.devices[device], lane, stride) && hasLane(device, lane, gbps, network))
            return lane + 1;
    }
    return 0;
}

int PortLedger::countFree(DeviceId device, int gbps) const
{
    const Device& owner = m_fabric.devices[device];
    const int stride = strideOf(device, gbps, owner.network);
    int count = 0;
    for (int cage = 0; stride > 0 && cage < owner.cages; ++cage) {
        const CageUse& use = m_cages[owner.firstCage + cage];
        if ((use.lanes == 0 || use.stride == stride) && m_fabric.switchOf(device).cageTakes(cage, gbps))
            count += owner.lanesPerCage / stride - std::popcount(use.lanes);
    }
    return count;
}

void PortLedger::seekLast(DeviceId device, int ports, int gbps)
{
    const Device& owner = m_fabric.devices[device];
    const int perCage = std::max(1, m_fabric.switchOf(device).portsPerCage(gbps));
    m_cursors[device] = std::max(0, owner.cages - divideUp(ports, perCage)) * owner.lanesPerCage;
}

std::optional<ProblemKind> PortLedger::mismatch(DeviceId a, DeviceId b, int gbps) const
{
    const Network network = m_fabric.devices[b].network;
    if (strideOf(a, gbps, network) == 0 || strideOf(b, gbps, network) == 0)
        return ProblemKind::SpeedMismatch;
    if (m_fabric.devices[b].isServer())
        return std::nullopt;
    if (m_fabric.switchOf(b).switchesCircuits != (network == Network::ScaleUp))
        return ProblemKind::ProtocolMismatch;
    // A switch of any protocol has an Ethernet port for its management.
    const bool isManagedFromB = network == Network::Management && m_fabric.devices[a].network != network;
    if (!m_fabric.devices[a].isServer() && !isManagedFromB &&
        m_fabric.switchOf(a).protocol != m_fabric.switchOf(b).protocol)
        return ProblemKind::ProtocolMismatch;
    return std::nullopt;
}

void PortLedger::mark(DeviceId device, Port port, int lanes, bool used)
{
    const Device& owner = m_fabric.devices[device];
    CageUse& cage = m_cages[owner.cageOf(port)];
    const unsigned bit = 1U << ((port - 1) % owner.lanesPerCage);
    cage.stride = lanes;
    cage.lanes = used ? cage.lanes | bit : cage.lanes & ~bit;
    m_cursors[device] = port - 1 + (used ? lanes : 0);
}

void PortLedger::connect(Link link)
{
    if (m_fabric.links.size() == limits::links)
        refuse("the layers make more than the limit of {} links", formatCount(limits::links));
    link.lanesA = std::max<int>(link.lanesA, strideOf(link.a, link.gbps, link.network));
    link.lanesB = std::max<int>(link.lanesB, strideOf(link.b, link.gbps, link.network));
    mark(link.a, link.portA, link.lanesA, true);
    mark(link.b, link.portB, link.lanesB, true);
    m_fabric.links.add(link);
}

void PortLedger::release(const Link& link)
{
    mark(link.a, link.portA, link.lanesA, false);
    mark(link.b, link.portB, link.lanesB, false);
}

Problem describeMismatch(const Fabric& fabric, ProblemKind kind, DeviceId a, DeviceId b, int gbps,
                         std::string_view subject)
{
    if (!fabric.devices[b].isServer() &&
        fabric.switchOf(b).switchesCircuits != (fabric.devices[b].network == Network::ScaleUp))
        return {Severity::Error, kind,
                fmt::format("{} cannot use {}: circuit switches, and only those, belong to the scale-up network.",
                            subject, deviceName(fabric, b)),
                "Change the switch or its network in the Rack view.", deviceName(fabric, b)};
    if (kind == ProblemKind::ProtocolMismatch)
        return {Severity::Error, kind,
                fmt::format("{} cannot join {} ({}) to {} ({}).", subject, deviceName(fabric, a),
                            titleOf(fabric.switchOf(a).protocol), deviceName(fabric, b),
                            titleOf(fabric.switchOf(b).protocol)),
                "Use switches of one protocol in both tiers.", deviceName(fabric, a)};
    const DeviceId slow = fabric.fastestGbps(a, fabric.devices[b].network) < gbps ? a : b;
    return {Severity::Error, kind,
            fmt::format("{} runs at {}, but the ports of {} ({}) end at {}.", subject, formatSpeed(gbps),
                        deviceName(fabric, slow), fabric.partOf(slow).name,
                        formatSpeed(fabric.fastestGbps(slow, fabric.devices[b].network))),
            "Lower the link speed, or use a faster part.", deviceName(fabric, slow)};
}

} // namespace fabricscape
