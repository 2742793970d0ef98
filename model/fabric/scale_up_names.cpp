#include "model/fabric/scale_up_names.h"

#include "model/fabric/assemblies.h"
#include "model/fabric/names.h"

#include <fmt/format.h>
#include <utility>

namespace fabricscape {
namespace {

template <class IsWanted>
std::vector<InsidePart> switchesWhere(const Fabric& fabric, RackId rack, IsWanted isWanted)
{
    std::vector<InsidePart> found;
    for (const AssemblyId assembly : assembliesIn(fabric, rack))
        for (const InsideSwitchId holder : fabric.layoutOf(assembly).switches.ids())
            if (const SwitchPlace place = placeOfSwitch(fabric, assembly, holder);
                place.rack == rack && isWanted(place))
                found.push_back({assembly, holder});
    return found;
}

std::vector<InsideLinkId> uplinksOf(const InsideLayout& layout, InsideSwitchId holder)
{
    std::vector<InsideLinkId> links = layout.linksOf(holder);
    std::erase_if(links, [&](InsideLinkId link) {
        return layout.links[link].a.isGpu() || layout.chips[layout.links[link].a.chip].holder != holder;
    });
    return links;
}

/// Returns the position of `value` in `values`, counted from 1.
template <class Range, class Value>
std::ptrdiff_t numberAmong(const Range& values, const Value& value)
{
    return std::ranges::find(values, value) - values.begin() + 1;
}

template <class Range>
auto numbered(const Range& values, std::optional<std::size_t> number)
{
    return number > 0 && *number <= values.size() ? std::optional(values[*number - 1]) : std::nullopt;
}

std::optional<InsidePart> findInsideSwitch(const Fabric& fabric, std::string_view name)
{
    const std::string letters = lowercase(name);
    const std::size_t word = std::min(letters.rfind("-scaleup"), letters.rfind("-scale-up"));
    if (word == std::string::npos)
        return std::nullopt;
    const std::string_view ending = name.substr(word + 1);
    const auto number =
        numberAfter("scaleup", ending) ? numberAfter("scaleup", ending) : numberAfter("scale-up", ending);
    if (const RackId rack = findRack(fabric, name.substr(0, word)); rack.valid())
        return numbered(switchTraysIn(fabric, rack), number);
    const DeviceId server = findDevice(fabric, name.substr(0, word));
    return server.valid() ? numbered(switchChipsOn(fabric, server), number) : std::nullopt;
}

} // namespace

std::string switchTrayName(const Fabric& fabric, RackId rack, std::size_t index)
{
    return fmt::format("{}-scaleup{}", rackName(fabric, rack), index + 1);
}

std::vector<InsidePart> switchTraysIn(const Fabric& fabric, RackId rack)
{
    return switchesWhere(fabric, rack, [](const SwitchPlace& place) { return !place.server.valid(); });
}

std::vector<InsidePart> switchChipsOn(const Fabric& fabric, DeviceId server)
{
    return switchesWhere(fabric, fabric.devices[server].rack,
                         [&](const SwitchPlace& place) { return place.server == server; });
}

InsidePart chipPart(const Fabric& fabric, AssemblyId assembly, ChipId chip)
{
    const InsideLayout& layout = fabric.layoutOf(assembly);
    const InsideSwitchId holder = layout.chips[chip].holder;
    return {assembly, holder, layout.switches[holder].chips > 1 ? chip : ChipId()};
}

SwitchPlace placeOfPart(const Fabric& fabric, const InsidePart& part)
{
    if (!part.link.valid())
        return placeOfSwitch(fabric, part.assembly, part.holder);
    return placeOfEnd(fabric, part.assembly, fabric.layoutOf(part.assembly).links[part.link].a);
}

std::string nameOfPart(const Fabric& fabric, const InsidePart& part)
{
    const InsideLayout& layout = fabric.layoutOf(part.assembly);
    if (part.link.valid()) {
        const InsideEnd& lower = layout.links[part.link].a;
        if (lower.isGpu())
            return fmt::format("{}:up{}", gpuName(fabric, fabric.assemblies[part.assembly].firstGpu + lower.gpu),
                               numberAmong(layout.linksByGpu[lower.gpu], part.link));
        const InsideSwitchId holder = layout.chips[lower.chip].holder;
        return fmt::format("{}:up{}", nameOfPart(fabric, {part.assembly, holder}),
                           numberAmong(uplinksOf(layout, holder), part.link));
    }
    const InsidePart whole{part.assembly, part.holder};
    if (part.chip.valid())
        return fmt::format("{}:chip{}", nameOfPart(fabric, whole),
                           part.chip.index() - layout.switches[part.holder].firstChip.index() + 1);
    const SwitchPlace place = placeOfSwitch(fabric, part.assembly, part.holder);
    if (place.server.valid())
        return fmt::format("{}-scaleup{}", deviceName(fabric, place.server),
                           numberAmong(switchChipsOn(fabric, place.server), whole));
    return switchTrayName(fabric, place.rack, numberAmong(switchTraysIn(fabric, place.rack), whole) - 1);
}

std::optional<InsidePart> findInsidePart(const Fabric& fabric, std::string_view name)
{
    name = trimmed(name);
    const std::size_t colon = name.rfind(':');
    if (colon == std::string_view::npos)
        return findInsideSwitch(fabric, name);
    const std::string_view owner = trimmed(name.substr(0, colon));
    const std::optional<std::size_t> linkNumber = numberAfter("up", name.substr(colon + 1));
    if (const GpuId gpu = findGpu(fabric, owner); gpu.valid() && fabric.assemblyOf(gpu).valid()) {
        const AssemblyId assembly = fabric.assemblyOf(gpu);
        const auto link = numbered(fabric.layoutOf(assembly).linksByGpu[fabric.placeInAssembly(gpu)], linkNumber);
        return link ? std::optional(InsidePart{.assembly = assembly, .link = *link}) : std::nullopt;
    }
    const std::optional<InsidePart> whole = findInsideSwitch(fabric, owner);
    if (!whole)
        return std::nullopt;
    const InsideLayout& layout = fabric.layoutOf(whole->assembly);
    if (const auto link = linkNumber ? numbered(uplinksOf(layout, whole->holder), linkNumber) : std::nullopt)
        return InsidePart{.assembly = whole->assembly, .link = *link};
    const InsideSwitch& holder = layout.switches[whole->holder];
    const std::size_t chip = numberAfter("chip", name.substr(colon + 1)).value_or(0);
    if (chip == 0 || std::cmp_greater(chip, holder.chips))
        return std::nullopt;
    return chipPart(fabric, whole->assembly, holder.firstChip + (chip - 1));
}

} // namespace fabricscape
