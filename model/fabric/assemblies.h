#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// Consecutive GPUs of one system fill an enclosure, and as many enclosures as hold a domain make an assembly. An
/// enclosure that is one rack as sold ends with its rack, full or not. A domain ends with its assembly.
void formAssemblies(Fabric& fabric);

/// Finds a place for every switch of the assemblies that have a second tier. Its trays go into the scale-up switch
/// racks numbered nearest to their servers, or else into the servers' own racks. Those that fit nowhere are a problem.
void houseAddedSwitches(Fabric& fabric);

/// The racks of its GPUs, in order.
std::vector<RackId> racksOf(const Fabric& fabric, AssemblyId assembly, Places gpus);
/// Those that have GPUs or switches in the rack, in order.
std::vector<AssemblyId> assembliesIn(const Fabric& fabric, RackId rack);
SwitchPlace placeOfSwitch(const Fabric& fabric, AssemblyId assembly, InsideSwitchId holder);

/// A scale-up switch tray, as its rack shows it.
struct TrayInRack {
    int u = 0; ///< 0 if it has no place of its own.
    int heightU = 1;
};

/// By rack, in the order of the numbers in their names.
Grouped<TrayInRack> switchTraysByRack(const Fabric& fabric);

/// Where the server or the switch stands that a link ends in.
SwitchPlace placeOfEnd(const Fabric& fabric, AssemblyId assembly, const InsideEnd& end);

} // namespace fabricscape
