#include "model/fabric/port_ledger.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"

#include <bit>

namespace fabricscape {

PortLedger::PortLedger(Fabric& fabric)
    : m_fabric(fabric), m_cages(fabric.cageCount), m_cursors(fabric.devices.size(), 0)
{
}

int PortLedger::strideOf(DeviceId device, int gbps) const
{
    if (gbps > m_fabric.fastestGbps(device))
        return 0;
    return m_fabric.devices[device].isServer() ? 1 : divideUp(gbps, m_fabric.switchOf(device).slowestPortGbps);
}

bool PortLedger::isFreeAt(const Device& device, int lane, int stride, int gbps) const
{
    const int inCage = lane % device.lanesPerCage;
    if (inCage % stride != 0 || inCage + stride > device.lanesPerCage)
        return false;
    const CageUse& cage = m_cages[device.firstCage + lane / device.lanesPerCage];
    return cage.lanes == 0 || ((cage.gbps == gbps || device.isServer()) && (cage.lanes >> inCage & 1) == 0);
}

bool PortLedger::isFree(DeviceId device, Port port, int gbps) const
{
    const Device& owner = m_fabric.devices[device];
    const int stride = strideOf(device, gbps);
    const int lanes =
        owner.isServer() ? m_fabric.systemOf(device).gpusPerServer * m_fabric.planes : owner.cages * owner.lanesPerCage;
    return stride > 0 && port >= 1 && port <= lanes && isFreeAt(owner, port - 1, stride, gbps);
}

Port PortLedger::nextFree(DeviceId device, int gbps) const
{
    const int lanes = m_fabric.devices[device].cages * m_fabric.devices[device].lanesPerCage;
    for (int tried = 0, lane = m_cursors[device]; tried < lanes; ++tried, ++lane) {
        lane = lane < lanes ? lane : 0;
        if (isFree(device, lane + 1, gbps))
            return lane + 1;
    }
    return 0;
}

int PortLedger::countFree(DeviceId device, int gbps) const
{
    const Device& owner = m_fabric.devices[device];
    const int stride = strideOf(device, gbps);
    int count = 0;
    for (int cage = 0; stride > 0 && cage < owner.cages; ++cage) {
        const CageUse& use = m_cages[owner.firstCage + cage];
        if (use.lanes == 0 || use.gbps == gbps)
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
    if (strideOf(a, gbps) == 0 || strideOf(b, gbps) == 0)
        return ProblemKind::SpeedMismatch;
    if (!m_fabric.devices[a].isServer() && m_fabric.switchOf(a).protocol != m_fabric.switchOf(b).protocol)
        return ProblemKind::ProtocolMismatch;
    return std::nullopt;
}

void PortLedger::mark(DeviceId device, Port port, int gbps, bool used)
{
    const Device& owner = m_fabric.devices[device];
    CageUse& cage = m_cages[owner.cageOf(port)];
    const unsigned bit = 1U << ((port - 1) % owner.lanesPerCage);
    cage.gbps = gbps;
    cage.lanes = used ? cage.lanes | bit : cage.lanes & ~bit;
    m_cursors[device] = used ? port : port - 1;
}

void PortLedger::connect(const Link& link)
{
    if (m_fabric.links.size() == limits::links)
        refuse("the layers make more than the limit of {} links", formatCount(limits::links));
    mark(link.a, link.portA, link.gbps, true);
    mark(link.b, link.portB, link.gbps, true);
    m_fabric.links.add(link);
}

void PortLedger::release(const Link& link)
{
    mark(link.a, link.portA, link.gbps, false);
    mark(link.b, link.portB, link.gbps, false);
}

Problem describeMismatch(const Fabric& fabric, ProblemKind kind, DeviceId a, DeviceId b, int gbps,
                         std::string_view subject)
{
    if (kind == ProblemKind::ProtocolMismatch)
        return {Severity::Error, kind,
                fmt::format("{} cannot join {} ({}) to {} ({}).", subject, deviceName(fabric, a),
                            titleOf(fabric.switchOf(a).protocol), deviceName(fabric, b),
                            titleOf(fabric.switchOf(b).protocol)),
                "Use switches of one protocol in both tiers.", deviceName(fabric, a)};
    const DeviceId slow = fabric.fastestGbps(a) < gbps ? a : b;
    return {Severity::Error, kind,
            fmt::format("{} runs at {}, but the ports of {} ({}) end at {}.", subject, formatSpeed(gbps),
                        deviceName(fabric, slow), fabric.partOf(slow).name, formatSpeed(fabric.fastestGbps(slow))),
            "Lower the link speed, or use a faster part.", deviceName(fabric, slow)};
}

} // namespace fabricscape
