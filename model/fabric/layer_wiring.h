#pragma once

#include "model/fabric/port_ledger.h"

namespace fabricscape {

/// Applies the design's layers, lowest tier first. A rule that cannot be met wires what it can and adds a Problem.
void wireLayers(Fabric& fabric, PortLedger& ports);

/// Equal for the racks that share a scope.
Groups scopeKey(const Fabric& fabric, RackId rack, Scope scope);

} // namespace fabricscape
