#pragma once

#include "model/fabric/port_ledger.h"

namespace fabricscape {

/// Takes out the layers' links that the design removes, adds those drawn by hand, indexes all links by device,
/// and finds the links whose medium or length is overridden.
void applySingleLinks(Fabric& fabric, PortLedger& ports);

} // namespace fabricscape
