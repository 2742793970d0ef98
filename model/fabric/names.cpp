#include "model/fabric/names.h"

#include <fmt/format.h>

#include <charconv>

namespace fabricscape {

std::string rackName(const Fabric& fabric, RackId rack)
{
    return rackName(fabric.racks[rack].number);
}

std::string deviceName(const Fabric& fabric, DeviceId device)
{
    const Slot& slot = fabric.slotOf(device);
    return slot.isOwnName && fabric.ownNames.at(lowercase(slot.name)) == device ? slot.name
                                                                                : placedName(fabric, device);
}

std::string placedName(const Fabric& fabric, DeviceId device)
{
    return rackName(fabric, fabric.devices[device].rack) + "-" + fabric.slotOf(device).name;
}

std::string portName(const Fabric& fabric, DeviceId device, Port port)
{
    return deviceName(fabric, device) + ":" + std::to_string(port);
}

std::string linkName(const Fabric& fabric, LinkId link)
{
    return portName(fabric, fabric.links[link].a, fabric.links[link].portA);
}

std::string savedLinkName(const Fabric& fabric, LinkId link)
{
    return placedName(fabric, fabric.links[link].a) + ":" + std::to_string(fabric.links[link].portA);
}

std::string cageName(const Fabric& fabric, DeviceId device, Port port)
{
    return fmt::format("{}:cage{}", deviceName(fabric, device), (port - 1) / fabric.devices[device].lanesPerCage + 1);
}

std::string placeOf(const Fabric& fabric, RackId rack)
{
    const Rack& placed = fabric.racks[rack];
    std::string place = placed.hall.valid() ? fabric.design->halls[placed.hall.index()].name : "Outside the halls";
    for (const auto& [title, number] :
         {std::pair{"Pod", placed.groups.pod}, {"Block", placed.groups.block}, {"Unit", placed.groups.unit}})
        if (number > 0)
            place += fmt::format(", {} {}", title, number);
    return place;
}

RackId findRack(const Fabric& fabric, std::string_view name)
{
    return findRack(fabric.racks, rackNumberIn(trimmed(name)));
}

DeviceId findDevice(const Fabric& fabric, std::string_view name)
{
    if (const auto own = fabric.ownNames.find(fabric.ownNames.empty() ? "" : lowercase(trimmed(name)));
        own != fabric.ownNames.end())
        return own->second;
    const std::size_t dash = name.find('-');
    const RackId rack = findRack(fabric, name.substr(0, dash));
    if (dash == std::string_view::npos || !rack.valid())
        return {};
    for (const DeviceId device : fabric.devicesIn(rack))
        if (sameLetters(fabric.slotOf(device).name, trimmed(name.substr(dash + 1))))
            return device;
    return {};
}

LinkEnd findEnd(const Fabric& fabric, std::string_view name)
{
    const std::size_t colon = name.rfind(':');
    LinkEnd end{findDevice(fabric, name.substr(0, colon))};
    if (colon == std::string_view::npos)
        return end;
    const std::string_view digits = trimmed(name.substr(colon + 1));
    const char* last = digits.data() + digits.size();
    return std::from_chars(digits.data(), last, end.port).ptr == last && end.port > 0 ? end : LinkEnd();
}

LinkId findLink(const Fabric& fabric, std::string_view name)
{
    const LinkEnd end = findEnd(fabric, name);
    return end.device.valid() ? fabric.linkAt(end.device, end.port) : LinkId();
}

} // namespace fabricscape
