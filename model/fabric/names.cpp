#include "model/fabric/names.h"

#include <charconv>
#include <fmt/format.h>

namespace fabricscape {
namespace {

LinkId findLinkByOwnPort(const Fabric& fabric, std::string_view name)
{
    const std::size_t colon = name.find(':');
    if (fabric.linkSources.empty() || colon == std::string_view::npos)
        return {};
    const DeviceId device = findDevice(fabric, name.substr(0, colon));
    const std::string_view port = trimmed(name.substr(colon + 1));
    if (!device.valid() || port.empty() || port == unstatedPort)
        return {};
    for (const LinkId id : fabric.linksOf(device)) {
        const auto [atA, atB] = fabric.ownPortNames(id);
        if ((fabric.links[id].a == device && sameLetters(atA, port)) ||
            (fabric.links[id].b == device && sameLetters(atB, port)))
            return id;
    }
    return {};
}

} // namespace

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

std::array<std::string, 2> portLabels(const Fabric& fabric, LinkId link)
{
    const auto labelOf = [](std::string_view own, PortName port) {
        return own.empty() || own == unstatedPort ? formatPort(port) : std::string(own);
    };
    const auto [ownAtA, ownAtB] = fabric.ownPortNames(link);
    return {labelOf(ownAtA, fabric.portNameAtA(fabric.links[link])),
            labelOf(ownAtB, fabric.portNameAtB(fabric.links[link]))};
}

std::string linkName(const Fabric& fabric, LinkId link)
{
    return deviceName(fabric, fabric.links[link].a) + ":" + portLabels(fabric, link)[0];
}

std::string upperEndName(const Fabric& fabric, LinkId link)
{
    return deviceName(fabric, fabric.links[link].b) + ":" + portLabels(fabric, link)[1];
}

std::string savedLinkName(const Fabric& fabric, LinkId link)
{
    return placedName(fabric, fabric.links[link].a) + ":" + portLabels(fabric, link)[0];
}

std::string cageName(const Fabric& fabric, DeviceId device, Port port)
{
    return fmt::format("{}:cage{}", deviceName(fabric, device), (port - 1) / fabric.devices[device].lanesPerCage + 1);
}

std::string gpuName(const Fabric& fabric, GpuId gpu)
{
    return fmt::format("{}:gpu{}", deviceName(fabric, fabric.gpus[gpu].server), fabric.placeInServer(gpu) + 1);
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

std::string withChipWords(const Fabric& fabric, std::string wording)
{
    constexpr std::string_view usual = "GPU";
    if (fabric.gpus.empty() || !fabric.systemOf(GpuId(0)).hasOtherChips)
        return wording;
    for (std::size_t at = wording.find(usual); at != std::string::npos; at = wording.find(usual, at))
        wording.replace(at, usual.size(), at == 0 ? "Chip" : "chip");
    return wording;
}

std::optional<std::size_t> numberAfter(std::string_view word, std::string_view name)
{
    name = trimmed(name);
    if (!sameLetters(name.substr(0, word.size()), word))
        return std::nullopt;
    name.remove_prefix(std::min(name.size(), name.find_first_not_of("-_ :", word.size())));
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    return error == std::errc() && end == name.data() + name.size() ? std::optional(number) : std::nullopt;
}

GpuId findGpu(const Fabric& fabric, std::string_view name)
{
    if (const auto number = numberAfter("gpu", name); number && *number < fabric.gpus.size())
        return GpuId(*number);
    const std::size_t colon = name.rfind(':');
    const DeviceId server = findDevice(fabric, name.substr(0, colon));
    const auto place = numberAfter("gpu", name.substr(colon + 1));
    return server.valid() && place > 0 && *place <= fabric.gpusOf(server).size()
               ? fabric.devices[server].firstGpu + (*place - 1)
               : GpuId();
}

NamedEnd findEnd(const Fabric& fabric, std::string_view name)
{
    const std::size_t colon = name.rfind(':');
    const DeviceId device = findDevice(fabric, name.substr(0, colon));
    if (colon == std::string_view::npos)
        return {device};
    const std::optional<PortName> port = parsePort(name.substr(colon + 1));
    return port ? NamedEnd{device, *port} : NamedEnd();
}

DeviceId findDeviceOfEnd(const Fabric& fabric, std::string_view name)
{
    return findDevice(fabric, name.substr(0, name.find(':')));
}

LinkId findLink(const Fabric& fabric, std::string_view name)
{
    if (const LinkId link = findLinkByOwnPort(fabric, name); link.valid())
        return link;
    const NamedEnd end = findEnd(fabric, name);
    if (!end.device.valid())
        return {};
    const auto isNamed = [&](PortName port) {
        return port == end.port || (end.port.part == 0 && port == PortName{end.port.number, 1});
    };
    for (const LinkId id : fabric.linksOf(end.device))
        if (const Link& link = fabric.links[id]; (link.a == end.device && isNamed(fabric.portNameAtA(link))) ||
                                                 (link.b == end.device && isNamed(fabric.portNameAtB(link))))
            return id;
    return {};
}

} // namespace fabricscape
