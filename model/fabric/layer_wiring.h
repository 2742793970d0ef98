#pragma once

#include "model/fabric/port_ledger.h"

namespace fabricscape {

/// Applies the design's layers, lowest tier first. A rule that cannot be met wires what it can and adds a Problem. If
/// `unmoved` is given, networks whose wiring does not depend on distance copy their links from it, and do not mark
/// `ports`.
void wireLayers(Fabric& fabric, PortLedger& ports, const Fabric* unmoved);
/// Whether any layer of the network joins servers to their nearest leaves.
bool goesByDistance(const Design& design, Network network);

/// Returns a key that is equal for all racks in the same instance of the scope, such as the same pod.
Groups scopeKey(const Fabric& fabric, RackId rack, Scope scope);

} // namespace fabricscape
