#pragma once

#include "model/design/design.h"

namespace fabricscape {

/// Copper cables reach only the neighboring rack, so they can join a domain of at most this many server racks.
constexpr int mostRacksOnCopper = 2;

/// How many servers one enclosure holds. The result is at least 1.
int serversPerEnclosure(const SystemPart& system);
/// How many servers the scale-up hardware of one domain joins, rounded up to whole enclosures.
int serversPerAssembly(const SystemPart& system);

/// An upper bound on the space and power that a second tier of scale-up switches needs, for planning racks before they
/// are cabled. Every field is 0 if the servers fit in one enclosure.
struct AddedScaleUp {
    /// Racks that hold only the second tier. There are none if it fits into the servers' own racks.
    int switchRacks = 0;
    int traysPerSwitchRack = 0;
    double switchRackW = 0;
    /// The height and power added to the servers' own racks, per server.
    double heightU = 0;
    double powerW = 0;
};

/// Sizes the second tier for an assembly of `servers` servers. Each cable end is assumed to draw as much as the most
/// power-hungry module or, with `onCopper`, the most power-hungry copper cable.
AddedScaleUp addedScaleUpOf(const SystemPart& system, const Catalog& parts, int servers, bool onCopper = false);

} // namespace fabricscape
