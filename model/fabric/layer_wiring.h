#pragma once

#include "model/fabric/port_ledger.h"

namespace fabricscape {

/// Applies the design's layers, lowest tier first. A rule that cannot be met wires what it can and adds a Problem.
/// Networks that do not go by distance take their links from `unmoved`, if there is one, and leave `ports` unmarked.
void wireLayers(Fabric& fabric, PortLedger& ports, const Fabric* unmoved);
/// Whether any layer of the network joins servers to their nearest leaves.
bool goesByDistance(const Design& design, Network network);

/// Equal for the racks that share a scope.
Groups scopeKey(const Fabric& fabric, RackId rack, Scope scope);

} // namespace fabricscape
