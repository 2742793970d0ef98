#include "widgets/scene/item.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"

namespace fabricscape {
namespace {

/// The links of more racks than this would say nothing, and take a while to list.
constexpr std::size_t mostRacksWithLinks = 64;

template <class IdType>
void sortDistinct(std::vector<IdType>& ids)
{
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

} // namespace

std::string Item::title() const
{
    if (!label.empty() || empty())
        return label;
    return names.size() == 1 ? names.front()
                             : counted(names.size(), kind == ItemKind::Racks   ? "rack"
                                                     : kind == ItemKind::Links ? "link"
                                                                               : "device");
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
    Target target;
    try {
        target = findTarget(cluster, name);
    } catch (const InputError&) {
        return {}; // A tray's name with something other than a place after it.
    }
    if (target.rack.valid())
        return {ItemKind::Racks, {rackName(cluster.fabric, target.rack)}};
    if (target.device.valid())
        return {ItemKind::Devices, {deviceName(cluster.fabric, target.device)}};
    if (target.link.valid())
        return {ItemKind::Links, {linkName(cluster.fabric, target.link)}};
    if (const HallId hall = findHall(cluster.design(), name); hall.valid())
        return {ItemKind::Hall, {cluster.design().halls[hall.index()].name}};
    return target.stretch ? Item{ItemKind::Tray, {std::string(trimmed(name))}} : Item();
}

Item stillPresent(const Cluster& cluster, Item item)
{
    std::erase_if(item.names, [&](const std::string& name) {
        return item.kind == ItemKind::Hall ? !findHall(cluster.design(), name).valid()
                                           : !findTarget(cluster, name).found();
    });
    return item.empty() ? Item() : item;
}

Members membersOf(const Cluster& cluster, const Item& item)
{
    const Fabric& fabric = cluster.fabric;
    Members members;
    if (item.kind == ItemKind::Hall) {
        members.hall = findHall(cluster.design(), item.names.front());
        return members;
    }
    for (const std::string& name : item.names) {
        const Target target = findTarget(cluster, name);
        if (target.rack.valid())
            members.racks.push_back(target.rack);
        if (target.device.valid())
            members.devices.push_back(target.device);
        if (target.link.valid())
            members.devices.insert(members.devices.end(), {fabric.links[target.link].a, fabric.links[target.link].b});
        members.stretch = target.stretch;
        if (item.kind != ItemKind::Racks || item.names.size() <= mostRacksWithLinks)
            std::ranges::copy(linksOf(cluster, target), std::back_inserter(members.links));
    }
    sortDistinct(members.devices);
    for (const DeviceId device : members.devices)
        members.racks.push_back(fabric.devices[device].rack);
    sortDistinct(members.racks);
    sortDistinct(members.links);
    return members;
}

std::optional<Box> boundsOf(const Cluster& cluster, const Item& item)
{
    const Members members = membersOf(cluster, item);
    std::optional<Box> bounds;
    const auto add = [&](const Box& box) { bounds = bounds ? bounds->united(box) : box; };
    const auto addLeg = [&](Leg leg) {
        add(Box::between(cluster.cabling.trays.pointOf(leg.from), cluster.cabling.trays.pointOf(leg.to)));
    };
    if (members.hall.valid())
        add(cluster.design().halls[members.hall.index()].bounds);
    for (const RackId rack : members.racks)
        add(cluster.fabric.racks[rack].bounds);
    if (members.stretch)
        addLeg(*members.stretch);
    if (item.kind == ItemKind::Links && members.links.size() == 1)
        std::ranges::for_each(cluster.cabling.legsOf(cluster.cabling.cables[members.links.front()].bundle), addLeg);
    return bounds;
}

} // namespace fabricscape
