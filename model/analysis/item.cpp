#include "model/analysis/item.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/fixtures.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"

namespace fabricscape {
namespace {

/// For more racks than this, the links are not listed: that would be slow, and would show nothing useful.
constexpr std::size_t mostRacksWithLinks = 64;

} // namespace

std::string Item::title() const
{
    if (!label.empty() || empty())
        return label;
    if (names.size() == 1)
        return names.front();
    switch (kind) {
    case ItemKind::Racks: return counted(names.size(), "rack");
    case ItemKind::Links: return counted(names.size(), "link");
    case ItemKind::ScaleUp: return counted(names.size(), "scale-up part");
    case ItemKind::Markings: return counted(names.size(), "keep-out");
    case ItemKind::Plant: return counted(names.size(), "plant unit");
    default: return counted(names.size(), "device");
    }
}

std::vector<std::string> Item::targetNames() const
{
    return kind == ItemKind::Hall ? std::vector{hallTargetName({names.front()})} : names;
}

std::vector<int> Item::rackNumbers() const
{
    std::vector<int> numbers;
    for (std::size_t index = 0; kind == ItemKind::Racks && index < names.size(); ++index)
        numbers.push_back(rackNumberIn(names[index]));
    sortDistinct(numbers);
    return numbers;
}

Item racksItem(const std::vector<int>& numbers)
{
    Item item{numbers.empty() ? ItemKind::None : ItemKind::Racks};
    for (const int number : numbers)
        item.names.push_back(rackName(number));
    return item;
}

Item itemNamed(const Cluster& cluster, std::string_view name)
{
    const Fabric& fabric = cluster.fabric;
    const std::optional<Target> target = findTarget(cluster, name);
    if (const HallId hall = findHall(cluster.design(), name);
        hall.valid() && (!target || target->kind == TargetKind::Tray))
        return {ItemKind::Hall, {cluster.design().halls[hall.index()].name}};
    if (!target) {
        const std::vector<Fixture> markings = fixturesNamed(cluster.design(), std::array{std::string(name)});
        return markings.empty() ? Item() : Item{ItemKind::Markings, {markings.front().name}};
    }
    switch (target->kind) {
    case TargetKind::Rack: return {ItemKind::Racks, {rackName(fabric, target->rack)}};
    case TargetKind::Switch:
    case TargetKind::Server: return {ItemKind::Devices, {deviceName(fabric, target->devices.front())}};
    case TargetKind::Link: return {ItemKind::Links, {linkName(fabric, target->links.front())}};
    case TargetKind::Transceiver: {
        const DeviceId holder = holderOf(fabric, {ItemKind::Links, {std::string(name)}});
        return {ItemKind::Links, {cageName(fabric, holder, fabric.links[target->links.front()].portAt(holder))}};
    }
    case TargetKind::Gpu: return {ItemKind::Devices, {gpuName(fabric, target->gpu)}};
    case TargetKind::ScaleUpLink:
    case TargetKind::ScaleUpChip:
    case TargetKind::ScaleUpTray: return {ItemKind::ScaleUp, {nameOfPart(fabric, *target->inside)}};
    case TargetKind::Row:
    case TargetKind::Pod:
    case TargetKind::Hall: return {ItemKind::Place, {std::string(trimmed(name))}};
    case TargetKind::CoolantUnit:
    case TargetKind::PowerFeed: return {ItemKind::Plant, {cluster.design().plant[*target->plantUnit].name()}};
    default:
        return {target->kind == TargetKind::Tray    ? ItemKind::Tray
                : target->kind == TargetKind::Plane ? ItemKind::Devices
                                                    : ItemKind::Links,
                {stableName(cluster, trimmed(name))}};
    }
}

Item itemOf(const Cluster& cluster, const Failure& failure)
{
    return {itemNamed(cluster, failure.names.front()).kind, failure.names, failure.label};
}

RackId firstRackOf(const Cluster& cluster, const Item& item)
{
    if (const std::optional<InsidePart> part = findInsidePart(cluster.fabric, item.names.front()))
        return placeOfPart(cluster.fabric, *part).rack;
    const GpuId gpu = findGpu(cluster.fabric, item.names.front());
    const DeviceId device =
        gpu.valid() ? cluster.fabric.gpus[gpu].server : findDeviceOfEnd(cluster.fabric, item.names.front());
    return device.valid() ? cluster.fabric.devices[device].rack : findRack(cluster.fabric, item.names.front());
}

Item stillPresent(const Cluster& cluster, Item item)
{
    if (item.isFixtures()) {
        for (const Fixture& fixture : fixturesNamed(cluster.design(), std::exchange(item.names, {})))
            item.names.push_back(fixture.name);
        return item.empty() ? Item() : item;
    }
    std::erase_if(item.names, [&](const std::string& name) {
        return item.kind == ItemKind::Hall ? !findHall(cluster.design(), name).valid() : !findTarget(cluster, name);
    });
    return item.empty() ? Item() : item;
}

Members membersOf(const Cluster& cluster, const Item& item, bool withTrayLinks)
{
    const Fabric& fabric = cluster.fabric;
    Members members;
    if (item.kind == ItemKind::Hall) {
        members.hall = findHall(cluster.design(), item.names.front());
        return members;
    }
    for (const Fixture& fixture :
         item.isFixtures() ? fixturesNamed(cluster.design(), item.names) : std::vector<Fixture>())
        members.fixtures.push_back(fixture.bounds);
    if (item.kind == ItemKind::Markings)
        return members;
    for (const std::string& name : item.names) {
        const std::optional<Target> target = findTarget(cluster, name);
        if (!target)
            continue;
        if (!target->racks.empty()) {
            members.racks.insert(members.racks.end(), target->racks.begin(), target->racks.end());
            continue;
        }
        if (target->gpu.valid())
            members.gpus.push_back(target->gpu);
        if (target->inside) {
            members.insideParts.push_back(*target->inside);
            const SwitchPlace place = placeOfPart(fabric, *target->inside);
            members.racks.push_back(place.rack);
            if (place.server.valid())
                members.devices.push_back(place.server);
        } else if (target->rack.valid())
            members.racks.push_back(target->rack);
        else if (target->gpu.valid())
            members.devices.push_back(fabric.gpus[target->gpu].server);
        else
            members.devices.insert(members.devices.end(), target->devices.begin(), target->devices.end());
        for (const LinkId link : item.kind == ItemKind::Links ? std::span(target->links) : std::span<const LinkId>())
            members.devices.insert(members.devices.end(), {fabric.links[link].a, fabric.links[link].b});
        members.stretch = target->stretch;
        if (target->stretch ? withTrayLinks : item.kind != ItemKind::Racks || item.names.size() <= mostRacksWithLinks)
            std::ranges::copy(linksOf(cluster, *target), std::back_inserter(members.links));
    }
    sortDistinct(members.devices);
    for (const DeviceId device : members.devices)
        members.racks.push_back(fabric.devices[device].rack);
    sortDistinct(members.racks);
    sortDistinct(members.links);
    return members;
}

GpuId firstGpuOf(const Fabric& fabric, const Members& members)
{
    if (!members.gpus.empty())
        return members.gpus.front();
    if (!members.insideParts.empty()) {
        const InsidePart& part = members.insideParts.front();
        const InsideLayout& layout = fabric.layoutOf(part.assembly);
        const InsideEnd end =
            part.link.valid() ? layout.links[part.link].a : InsideEnd{.chip = layout.switches[part.holder].firstChip};
        return fabric.assemblies[part.assembly].firstGpu + (end.isGpu() ? end.gpu : layout.chips[end.chip].gpus.first);
    }
    for (const DeviceId device : members.devices)
        if (fabric.devices[device].firstGpu.valid())
            return fabric.devices[device].firstGpu;
    for (const RackId rack : members.devices.empty() ? members.racks : std::vector<RackId>()) {
        if (const auto owner = fabric.switchRacks.find(rack); owner != fabric.switchRacks.end())
            return fabric.assemblies[owner->second].firstGpu;
        for (const DeviceId device : fabric.devicesIn(rack))
            if (fabric.devices[device].firstGpu.valid())
                return fabric.devices[device].firstGpu;
    }
    return {};
}

Item busiestLinkIn(const Cluster& cluster, const Item& tray, const Traffic& traffic)
{
    const std::vector<LinkId> links = membersOf(cluster, tray).links;
    if (links.empty())
        return {};
    const LinkId busiest = std::ranges::max(links, {}, [&](LinkId link) { return traffic.busyS[link]; });
    return {ItemKind::Links, {linkName(cluster.fabric, busiest)}};
}

DeviceId holderOf(const Fabric& fabric, const Item& item)
{
    const std::string_view name = item.names[item.names.size() / 2];
    return item.kind == ItemKind::Links && !findLink(fabric, name).valid()
               ? findDevice(fabric, name.substr(0, name.rfind(':')))
               : DeviceId();
}

std::optional<Point> markPlace(const Cluster& cluster, const Item& item)
{
    if (item.empty())
        return std::nullopt;
    if (const DeviceId holder = holderOf(cluster.fabric, item); holder.valid())
        return cluster.fabric.rackOf(holder).bounds.center();
    const Members members = membersOf(cluster, {item.kind, {item.names[item.names.size() / 2]}}, false);
    const TrayNetwork& trays = cluster.cabling.trays;
    if (members.stretch)
        return Box::between(trays.pointOf(members.stretch->from), trays.pointOf(members.stretch->to)).center();
    if (!members.fixtures.empty())
        return members.fixtures.front().center();
    if (members.racks.empty())
        return std::nullopt;
    if (item.kind == ItemKind::Links && !members.links.empty()) {
        const BundleId bundle = cluster.cabling.cables[members.links[members.links.size() / 2]].bundle;
        int restMm = cluster.cabling.bundles[bundle].floorMm / 2;
        for (const Leg& leg : cluster.cabling.legsOf(bundle)) {
            if (restMm <= trays.lengthMm(leg))
                return trays.lines[trays.stops[leg.from].line].pointAt(trays.stops[leg.from].alongMm +
                                                                       (leg.to > leg.from ? restMm : -restMm));
            restMm -= trays.lengthMm(leg);
        }
    }
    return cluster.fabric.racks[members.racks[item.kind == ItemKind::Links ? 0 : members.racks.size() / 2]]
        .bounds.center();
}

std::optional<Box> boundsOf(const Cluster& cluster, const Item& item)
{
    const Members members = membersOf(cluster, item, false);
    std::optional<Box> bounds;
    const auto add = [&](const Box& box) { bounds = bounds ? bounds->united(box) : box; };
    const auto addLeg = [&](Leg leg) {
        add(Box::between(cluster.cabling.trays.pointOf(leg.from), cluster.cabling.trays.pointOf(leg.to)));
    };
    if (members.hall.valid())
        add(cluster.design().halls[members.hall.index()].bounds);
    for (const RackId rack : members.racks)
        add(cluster.fabric.racks[rack].bounds);
    std::ranges::for_each(members.fixtures, add);
    if (members.stretch)
        addLeg(*members.stretch);
    if (item.kind == ItemKind::Links && members.links.size() == 1)
        std::ranges::for_each(cluster.cabling.legsOf(cluster.cabling.cables[members.links.front()].bundle), addLeg);
    return bounds;
}

} // namespace fabricscape
