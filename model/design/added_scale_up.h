#pragma once

#include "model/design/design.h"

namespace fabricscape {

/// Copper joins a rack only to the next, so it is enough for a domain of up to so many racks of servers.
constexpr int mostRacksOnCopper = 2;

/// At least one.
int serversPerEnclosure(const SystemPart& system);
/// How many servers the scale-up links of one domain join, whole enclosures counted.
int serversPerAssembly(const SystemPart& system);

/// The most that a second tier of scale-up switches can take, for planning racks before they are cabled.
/// It is all 0 for servers that one enclosure holds.
struct AddedScaleUp {
    /// Racks for the second tier alone. There are none where it fits into the servers' own racks.
    int switchRacks = 0;
    int traysPerSwitchRack = 0;
    double switchRackW = 0;
    /// What goes into the servers' own racks, for each server.
    double heightU = 0;
    double powerW = 0;
};

/// For an assembly of so many servers. Cable ends count as the hottest module, or with `onCopper` the hottest copper.
AddedScaleUp addedScaleUpOf(const SystemPart& system, const Catalog& parts, int servers, bool onCopper = false);

} // namespace fabricscape
