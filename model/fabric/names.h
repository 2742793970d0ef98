#pragma once

#include "model/fabric/fabric.h"

/// Names are composed on demand: rack "R12", device "R12-leaf3", link "R12-leaf3:33". Lookups ignore letter case.
namespace fabricscape {

std::string rackName(const Fabric& fabric, RackId rack);
std::string deviceName(const Fabric& fabric, DeviceId device);
/// The device's name with its rack's prefix, even if it has a name of its own. Edits are saved under this name.
std::string placedName(const Fabric& fabric, DeviceId device);
/// What the ports at ends `a` and `b` are called: by the names that an import kept, or else by their numbers.
std::array<std::string, 2> portLabels(const Fabric& fabric, LinkId link);
/// The name of the link's lower end.
std::string linkName(const Fabric& fabric, LinkId link);
std::string upperEndName(const Fabric& fabric, LinkId link);
/// Like `linkName`, but with the device's `placedName`.
std::string savedLinkName(const Fabric& fabric, LinkId link);
/// "R12-leaf3:cage17": the transceiver, or cable end, that holds a port.
std::string cageName(const Fabric& fabric, DeviceId device, Port port);
/// "R16-server3:gpu5". Unlike its number in the cluster, this stays with a GPU when other racks come and go.
std::string gpuName(const Fabric& fabric, GpuId gpu);
/// "Hall A, Pod 2, Unit 3", as far as the rack has them.
std::string placeOf(const Fabric& fabric, RackId rack);

/// Replaces "GPU" with "chip" in text that we wrote, if the design's accelerators are not GPUs.
std::string withChipWords(const Fabric& fabric, std::string wording);

/// 12 for "plane-12", "Plane 12" or "plane12", where the word is "plane".
std::optional<std::size_t> numberAfter(std::string_view word, std::string_view name);

/// A device, and a port if the name included one.
struct NamedEnd {
    DeviceId device;
    PortName port;
};

/// These give an invalid id for a name that is not there.
RackId findRack(const Fabric& fabric, std::string_view name);
DeviceId findDevice(const Fabric& fabric, std::string_view name);
/// Accepts a GPU's name, or its number in the cluster, as in "gpu-500".
GpuId findGpu(const Fabric& fabric, std::string_view name);
/// The port must be given by its number. Imported port names are not recognized here.
NamedEnd findEnd(const Fabric& fabric, std::string_view name);
/// The device of DEVICE or DEVICE:PORT, whatever the port is called.
DeviceId findDeviceOfEnd(const Fabric& fabric, std::string_view name);
/// Finds a link by the name of either end. Imported port names are tried before port numbers, and the number of a split
/// port means its first part.
LinkId findLink(const Fabric& fabric, std::string_view name);

} // namespace fabricscape
