#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// Groups the GPUs into assemblies and domains. Consecutive GPUs of one system fill an enclosure, and an assembly is as
/// many enclosures as one domain needs. An enclosure sold as one rack never continues into the next rack, even if it is
/// not full. A domain never continues into the next assembly.
void formAssemblies(Fabric& fabric);

/// Places every switch of the assemblies that have a second tier. Trays go into the scale-up switch racks whose numbers
/// are nearest to their servers', or else into the servers' own racks. Trays that fit nowhere are reported as a
/// Problem.
void houseAddedSwitches(Fabric& fabric);

/// Returns the racks that hold these GPUs of the assembly, in order.
std::vector<RackId> racksOf(const Fabric& fabric, AssemblyId assembly, Places gpus);
/// Returns the assemblies that have GPUs or switches in the rack, in order.
std::vector<AssemblyId> assembliesIn(const Fabric& fabric, RackId rack);
SwitchPlace placeOfSwitch(const Fabric& fabric, AssemblyId assembly, InsideSwitchId holder);

/// A scale-up switch tray, as its rack shows it.
struct TrayInRack {
    int u = 0; ///< 0 if it has no place of its own.
    int heightU = 1;
};

/// Lists each rack's trays, in the order of the numbers in their names.
Grouped<TrayInRack> switchTraysByRack(const Fabric& fabric);

/// Returns the place of the server or switch at one end of a scale-up link.
SwitchPlace placeOfEnd(const Fabric& fabric, AssemblyId assembly, const InsideEnd& end);

} // namespace fabricscape
