#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// These two change the build phases of the fabric's racks, and nothing else. `setRacks` puts them into the design.

/// Deals the GPU racks, in the order of their numbers, into phases of about equal size, and then calls
/// `giveEachPhaseItsSwitches`. A phase ends with a building or a pod where one is near. Refuses more phases than there
/// are racks or scale-up domains to deal.
void dealIntoPhases(Fabric& fabric, int phases);

/// Gives each rack of switches the first phase whose GPUs need it to reach each other at full speed. It does not open
/// a building before that building's GPUs, unless the earlier phases cannot work otherwise. A rack of servers comes
/// forward only with its scale-up domain, or for a switch in it.
void giveEachPhaseItsSwitches(Fabric& fabric);

} // namespace fabricscape
