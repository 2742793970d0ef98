#include "model/fabric/fabric.h"

namespace fabricscape {

const Part& Fabric::partOf(DeviceId device) const
{
    if (devices[device].isServer())
        return systemOf(device);
    return switchOf(device);
}

int Fabric::heightOf(DeviceId device) const
{
    return devices[device].isServer() ? systemOf(device).mountedHeightU() : switchOf(device).heightU;
}

int Fabric::fastestGbps(DeviceId device, Network network) const
{
    if (devices[device].isServer())
        return network == Network::Compute ? systemOf(device).adapterGbps / planes
                                           : systemOf(device).bankOf(network).gbps;
    return std::max(switchOf(device).fastestPortGbps,
                    switchOf(device).uplinkCages > 0 ? switchOf(device).uplinkGbps : 0);
}

GpuId Fabric::chipAt(DeviceId server, Port port) const
{
    return devices[server].firstGpu +
           (port - portOf(server, Network::ScaleUp, 0)) / devices[server].lanesPerCage / torusLinksPerChip;
}

IdRange<GpuId> Fabric::gpusOf(DeviceId device) const
{
    return {devices[device].firstGpu,
            devices[device].isServer() ? static_cast<std::size_t>(systemOf(device).gpusPerServer) : 0};
}

std::optional<std::uint8_t> Fabric::statedPlaneOf(DeviceId device) const
{
    const int stated = slotOf(device).plane > 0 ? slotOf(device).plane : rackOf(device).plane;
    if (stated == 0 || stated > planes || devices[device].network != Network::Compute)
        return std::nullopt;
    return stated - 1;
}

LinkId Fabric::linkAt(DeviceId device, Port port) const
{
    for (const LinkId id : linksOf(device))
        if ((links[id].a == device && links[id].portA == port) || (links[id].b == device && links[id].portB == port))
            return id;
    return {};
}

std::string Fabric::layerName(std::size_t layer) const
{
    return layer < design->layers.size() ? design->layers[layer].name : "Single links";
}

const AddedLink* Fabric::addedLinkOf(LinkId link) const
{
    const std::size_t first = links.size() - linkSources.size();
    return link.index() < first ? nullptr : &design->addedLinks[linkSources[link.index() - first].addedLink];
}

std::array<std::string_view, 2> Fabric::ownPortNames(LinkId link) const
{
    const AddedLink* added = addedLinkOf(link);
    if (!added)
        return {};
    if (linkSources[link.index() - (links.size() - linkSources.size())].isReversed)
        return {added->toPort, added->fromPort};
    return {added->fromPort, added->toPort};
}

void indexLinks(Fabric& fabric)
{
    fabric.linksByDevice = Grouped<LinkId>(fabric.devices.size(), [&](auto add) {
        for (const LinkId id : fabric.links.ids()) {
            add(fabric.links[id].a.index(), id);
            if (fabric.links[id].b != fabric.links[id].a)
                add(fabric.links[id].b.index(), id);
        }
    });
}

} // namespace fabricscape
