#pragma once

#include "model/fabric/port_ledger.h"

namespace fabricscape {

/// What a switch was assigned when it was wired as an upper end. The layer above uses this to wire it further.
struct Standing {
    std::uint8_t plane = 0;
    std::uint8_t rail = 0;
    int position = -1; ///< Its index among the switches wired together with it.
};

/// Makes one layer's links for the patterns, and keeps count of those that it cannot make.
class LayerWirer {
public:
    LayerWirer(Fabric& fabric, PortLedger& ports, IdVector<DeviceId, Standing>& standings, std::size_t layer);

    const Fabric& fabric() const { return m_fabric; }

    const Layer& layer() const { return m_layer; }

    Standing& standing(DeviceId device) { return m_standings[device]; }

    /// Works out the room in an upper switch: its free ports, less those that its own uplinks will need.
    void open(DeviceId upper);

    int roomIn(DeviceId upper) const { return m_room[upper]; }

    /// Returns how many uplinks the layer wants from a switch, and moves the switch's port cursor to them.
    int beginUplinks(DeviceId lower);
    /// How many ports a server has on this layer's network, in each plane.
    int adaptersOf(DeviceId server) const;

    void joinAdapter(DeviceId server, int adapter, int plane, DeviceId upper);
    void joinSwitches(DeviceId lower, DeviceId upper);
    /// Joins a chip to the next along an axis: directly, or through `circuitSwitch` if that is valid.
    void joinChips(GpuId from, GpuId to, int axis, DeviceId circuitSwitch);
    /// Counts links that found no port at `device`.
    void fallShort(DeviceId device, std::int64_t links);
    void reportProblems();

private:
    void join(DeviceId lower, Port port, DeviceId upper);

    Fabric& m_fabric;
    PortLedger& m_ports;
    IdVector<DeviceId, Standing>& m_standings;
    const Layer& m_layer;
    std::uint8_t m_index;
    IdVector<DeviceId, int> m_room;
    int m_mostRoom = 1; ///< The most room that any upper switch had before this layer took its ports.
    std::int64_t m_missing = 0;
    DeviceId m_firstFull;
    std::optional<Problem> m_mismatch;
};

using Devices = std::span<const DeviceId>;

/// Each pattern wires one scope of one plane. Devices come in the order of their racks' numbers.
void wireRails(LayerWirer& wirer, Devices servers, Devices leaves, int plane);
void wireInOrder(LayerWirer& wirer, Devices servers, Devices leaves, int plane);
void wireFullMesh(LayerWirer& wirer, Devices lower, Devices upper);
void wireStriped(LayerWirer& wirer, Devices lower, Devices upper);

void wireAllPairs(LayerWirer& wirer, Devices peers);
void wireRing(LayerWirer& wirer, Devices peers);
/// Pods are the groups. Their global ports are dealt evenly among the other groups.
void wireDragonfly(LayerWirer& wirer, Devices peers);
/// Each rack is a cube of chips, and the racks are a larger cube.
void wireTorus(LayerWirer& wirer, Devices servers, Devices circuitSwitches);

/// Cuts the devices into `runs` runs of nearly equal size, and returns the one at `index`.
Devices evenRun(Devices devices, std::size_t runs, std::size_t index);

} // namespace fabricscape
