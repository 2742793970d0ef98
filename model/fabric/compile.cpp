#include "model/base/partition.h"
#include "model/fabric/fabric.h"
#include "model/fabric/layer_wiring.h"
#include "model/fabric/single_links.h"

#include "model/fabric/assemblies.h"
#include <utility>

namespace fabricscape {
namespace {

/// A rack type's devices, with all but their place in the fabric filled in.
std::vector<Device> devicesOf(const RackType& type, const Catalog& parts, int planes)
{
    std::vector<Device> devices;
    for (const Slot& slot : type.slots) {
        Device device{.slot = static_cast<std::uint8_t>(devices.size()), .role = slot.role, .network = slot.network};
        if (device.isServer()) {
            const SystemId id = parts.findSystem(slot.part);
            device.part = id.index();
            device.cages = parts.systems[id].allCages();
            device.lanesPerCage = parts.systems[id].adaptersPerCage * planes;
        } else {
            const SwitchId id = parts.findSwitch(slot.part);
            device.part = id.index();
            device.cages = parts.switches[id].allCages();
            device.lanesPerCage = parts.switches[id].lanesPerCage();
            device.lanesPerPortNumber = parts.switches[id].gbpsPerPortNumber() / parts.switches[id].slowestPortGbps;
        }
        devices.push_back(device);
    }
    return devices;
}

void placeDevices(Fabric& fabric)
{
    std::vector<std::vector<Device>> byType;
    for (const RackType& type : fabric.design->rackTypes)
        byType.push_back(devicesOf(type, fabric.parts(), fabric.planes));
    for (const RackId rack : fabric.racks.ids()) {
        fabric.firstDevice.add(DeviceId(fabric.devices.size()));
        for (Device device : byType[fabric.racks[rack].type.index()]) {
            device.rack = rack;
            device.firstCage = CageId(fabric.cageCount);
            device.firstGpu = device.isServer() && fabric.parts().systems[SystemId(device.part)].gpusPerServer > 0
                                  ? GpuId(fabric.gpus.size())
                                  : GpuId();
            fabric.cageCount += device.cages;
            const DeviceId id = fabric.devices.add(device);
            if (const Slot& slot = fabric.slotOf(id); slot.isOwnName)
                fabric.ownNames.try_emplace(lowercase(slot.name), id);
            fabric.gpus.resize(fabric.gpus.size() + fabric.gpusOf(id).size(), {id, {}});
        }
    }
    fabric.firstDevice.add(DeviceId(fabric.devices.size()));
}

/// Whether the previous wiring can be reused because racks have at most moved. Hand-edited links and wiring problems
/// rule that out, since they would have to be told apart from the layers' own.
bool racksOnlyMoved(const Fabric& fabric, const Fabric& previous)
{
    const Design& now = *fabric.design;
    const Design& then = *previous.design;
    const auto identity = [](const Rack& rack) {
        return std::tie(rack.number, rack.type, rack.groups, rack.hall, rack.plane);
    };
    return previous.problems.empty() && now.addedLinks.empty() && then.addedLinks.empty() && then.linkChanges.empty() &&
           now.linkChanges.empty() && haveTheSameLayers(now, then) && fabric.planes == previous.planes &&
           now.rackTypes == then.rackTypes && now.parts == then.parts &&
           std::ranges::equal(fabric.racks, previous.racks, {}, identity, identity);
}

/// Carries the plane and rail of each adapter's port up through the tiers, to every link and switch that they reach.
void markPlanesAndRails(Fabric& fabric)
{
    IdVector<DeviceId, std::uint8_t> isReached(fabric.devices.size(), 0);
    forEachLinkFromBelow(fabric, [&](LinkId id) {
        Link& link = fabric.links[id];
        if (link.network != Network::Compute)
            return;
        const Device& lower = fabric.devices[link.a];
        link.plane = lower.isServer() ? (link.portA - 1) % fabric.planes : lower.plane;
        link.rail = lower.isServer() ? (link.portA - 1) / fabric.planes : lower.rail;
        Device& upper = fabric.devices[link.b];
        if (upper.role == lower.role || !(lower.isServer() || isReached[link.a] == 1))
            return;
        const bool isFirst = std::exchange(isReached[link.b], 1) == 0;
        upper.plane = isFirst || upper.plane == link.plane ? link.plane : mixed;
        upper.rail = isFirst || upper.rail == link.rail ? link.rail : mixed;
    });
}

} // namespace

bool railsMeet(const Fabric& fabric)
{
    Partition switches(fabric.devices.size());
    std::array<DeviceId, 2> leaves;
    for (const LinkId id : fabric.links.ids()) {
        const Link& link = fabric.links[id];
        if (!fabric.devices[link.a].isServer() || fabric.isDirect(link))
            switches.join(link.a.index(), link.b.index());
        else if (fabric.devices[link.a].firstGpu == GpuId(0) && link.rail < 2 && !leaves[link.rail].valid())
            leaves[link.rail] = link.b;
    }
    return !leaves[0].valid() || !leaves[1].valid() ||
           switches.find(leaves[0].index()) == switches.find(leaves[1].index());
}

Fabric placeEquipment(std::shared_ptr<const Design> design)
{
    Fabric fabric;
    fabric.design = std::move(design);
    fabric.racks = placeRacks(*fabric.design);
    fabric.planes = planesOf(*fabric.design);
    placeDevices(fabric);
    formAssemblies(fabric);
    houseAddedSwitches(fabric);
    return fabric;
}

Fabric compile(std::shared_ptr<const Design> design, const Fabric* previous)
{
    Fabric fabric = placeEquipment(std::move(design));

    PortLedger ports(fabric);
    const bool onlyMoved = previous && racksOnlyMoved(fabric, *previous);
    wireLayers(fabric, ports, onlyMoved ? previous : nullptr);
    applySingleLinks(fabric, ports);
    markPlanesAndRails(fabric);
    fabric.railsMeet =
        onlyMoved && !goesByDistance(*fabric.design, Network::Compute) ? previous->railsMeet : railsMeet(fabric);
    return fabric;
}

} // namespace fabricscape
