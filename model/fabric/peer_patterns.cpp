#include "model/fabric/patterns.h"

#include "model/fabric/cube.h"
#include <utility>

namespace fabricscape {

void wireAllPairs(LayerWirer& wirer, Devices peers)
{
    for (std::size_t first = 0; first < peers.size(); ++first)
        for (std::size_t second = first + 1; second < peers.size(); ++second)
            for (int link = 0; link < std::max(1, wirer.layer().uplinks); ++link)
                wirer.joinSwitches(peers[first], peers[second]);
}

void wireRing(LayerWirer& wirer, Devices peers)
{
    for (std::size_t index = 0; index < (peers.size() > 2 ? peers.size() : peers.size() - 1); ++index)
        for (int link = 0; link < std::max(1, wirer.layer().uplinks); ++link)
            wirer.joinSwitches(peers[index], peers[(index + 1) % peers.size()]);
}

void wireDragonfly(LayerWirer& wirer, Devices peers)
{
    struct Group {
        std::vector<DeviceId> switches;
        int ports = 0;
        int used = 0;

        /// A group's global links are assigned to its switches in turn.
        DeviceId take() { return switches[used++ % switches.size()]; }
    };

    std::map<int, Group> byPod;
    for (const DeviceId device : peers) {
        Group& group = byPod[wirer.fabric().rackOf(device).groups.pod];
        group.switches.push_back(device);
        group.ports += wirer.beginUplinks(device);
    }
    std::vector<Group*> groups;
    groups.reserve(byPod.size());
    for (auto& entry : byPod)
        groups.push_back(&entry.second);
    // Each round joins every group to those 1, 2, 3… after it, until the ports run out.
    const std::size_t count = groups.size();
    for (bool joinedAny = true; joinedAny;) {
        joinedAny = false;
        for (std::size_t offset = 1; 2 * offset <= count; ++offset) {
            for (std::size_t index = 0; index < (2 * offset == count ? offset : count); ++index) {
                Group& here = *groups[index];
                Group& there = *groups[(index + offset) % count];
                if (here.used < here.ports && there.used < there.ports) {
                    wirer.joinSwitches(here.take(), there.take());
                    joinedAny = true;
                }
            }
        }
    }
}

void wireTorus(LayerWirer& wirer, Devices servers, Devices circuitSwitches)
{
    const Fabric& fabric = wirer.fabric();
    std::vector<std::vector<GpuId>> racks;
    RackId current;
    for (const DeviceId server : servers) {
        const RackId rack = fabric.devices[server].rack;
        if (fabric.systemOf(server).isTorusPod() && fabric.gpusOf(server).size() > 0 &&
            std::exchange(current, rack) != rack)
            racks.push_back(chipsInCubeOrder(fabric, rack, wirer.layer().squareBoards));
    }
    if (racks.empty())
        return;
    // Racks of another size than the first cannot be cubes of the same torus.
    std::erase_if(racks,
                  [size = racks.front().size()](const std::vector<GpuId>& chips) { return chips.size() != size; });
    const Lattice inRack = cubeOf(static_cast<int>(racks.front().size()));
    const Lattice ofRacks = cubeOf(static_cast<int>(racks.size()));
    for (int rack = 0; rack < std::ssize(racks); ++rack) {
        std::size_t face = 0; // Each place on a face of the cube has its own circuit switch, shared by all racks.
        for (int axis = 0; axis < 3; ++axis) {
            for (int chip = 0; chip < std::ssize(racks[rack]); ++chip) {
                const bool leavesRack = inRack.isLast(chip, axis);
                wirer.joinChips(racks[rack][chip],
                                racks[leavesRack ? ofRacks.next(rack, axis) : rack][inRack.next(chip, axis)], axis,
                                leavesRack ? circuitSwitches[face++ % circuitSwitches.size()] : DeviceId());
            }
        }
    }
}

} // namespace fabricscape
