#include "model/reliability/symmetry.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"
#include "model/base/random.h"

#include <utility>

namespace fabricscape {

namespace {

std::uint64_t recolored(std::uint64_t color, std::uint64_t by)
{
    return mixBits(mixBits(color + 1) + by);
}

} // namespace

Symmetry::Symmetry(const Fabric& fabric)
    : m_fabric(fabric), m_deviceColors(fabric.devices.size(), 0), m_linkColors(fabric.links.size(), 0),
      m_losses(fabric.devices.size(), 0)
{
}

Symmetry Symmetry::none(const Fabric& fabric)
{
    Symmetry symmetry(fabric);
    std::iota(symmetry.m_linkColors.begin(), symmetry.m_linkColors.end(), 0);
    std::iota(symmetry.m_deviceColors.begin(), symmetry.m_deviceColors.end(), 0);
    return symmetry;
}

Symmetry::Symmetry(const Trials& trials) : Symmetry(trials.cluster().fabric)
{
    for (const DeviceId id : m_fabric.devices.ids())
        m_deviceColors[id] = recolored(indexOf(m_fabric.devices[id].role), m_fabric.devices[id].part);
    for (const GpuId gpu : trials.gpus())
        ++m_deviceColors[m_fabric.gpus[gpu].server];
    for (const LinkId link : m_fabric.links.ids())
        m_linkColors[link] = m_fabric.links[link].gbps;
    for (const RunPhase& phase : trials.healthy().phases) {
        const Traffic* traffic = phase.traffic.get();
        // Loads are rounded to about a millionth of the largest. The irregular divisor keeps simple fractions of the
        // largest load away from rounding boundaries.
        double unit = 0;
        for (const LinkBytes& bytes : traffic->bytes)
            unit = std::max({unit, bytes[0] / 999'983, bytes[1] / 999'983});
        for (const LinkId link : m_fabric.links.ids())
            for (const double bytes : traffic->bytes[link])
                m_linkColors[link] = recolored(m_linkColors[link], bytes > 0 ? std::llround(bytes / unit + 0.618) : 0);
    }
    refine();
}

void Symmetry::refine()
{
    for (std::size_t colors = 0;;) {
        checkCancelled();
        IdVector<DeviceId, std::uint64_t> around(m_deviceColors.size(), 0);
        for (const LinkId id : m_fabric.links.ids()) {
            if (const Link& link = m_fabric.links[id]; carriesGpuTraffic(link)) {
                around[link.a] += recolored(m_linkColors[id], m_deviceColors[link.b]);
                around[link.b] += recolored(~m_linkColors[id], m_deviceColors[link.a]);
            }
        }
        for (const DeviceId device : m_deviceColors.ids())
            around[device] = m_deviceColors[device] = recolored(m_deviceColors[device], around[device]);
        sortDistinct(around);
        if (std::exchange(colors, around.size()) == around.size())
            return;
    }
}

std::uint64_t Symmetry::signatureOf(std::span<const LinkId> links, std::span<const DeviceId> devices)
{
    for (const LinkId id : links) {
        const Link& link = m_fabric.links[id];
        m_losses[link.a] += recolored(m_linkColors[id], m_deviceColors[link.b]);
        m_losses[link.b] += recolored(~m_linkColors[id], m_deviceColors[link.a]);
    }
    std::uint64_t signature = 0;
    const auto colorOf = [&](DeviceId device) { return recolored(m_deviceColors[device], m_losses[device]); };
    for (const LinkId id : links)
        signature +=
            recolored(recolored(m_linkColors[id], colorOf(m_fabric.links[id].a)), colorOf(m_fabric.links[id].b));
    for (const DeviceId device : devices)
        signature += colorOf(device);
    for (const LinkId id : links)
        m_losses[m_fabric.links[id].a] = m_losses[m_fabric.links[id].b] = 0;
    return signature;
}

} // namespace fabricscape
