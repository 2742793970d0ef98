#pragma once

#include "model/importing/import_choices.h"
#include "model/importing/plugs.h"
#include "model/importing/wiring.h"

namespace fabricscape {

/// Gives each host a shipped system, or one scaled from a shipped system, and gives each of its plugs a port. `plugs`
/// are grouped by node and sorted by name. Returns each host's part id, and adds the parts to `parts`. It also sets the
/// wiring's `adapterPorts`.
IdVector<Wiring::NodeId, std::string> matchHosts(Wiring& wiring, Grouped<Plug>& plugs, const ImportChoices& choices,
                                                 const Catalog& shipped, Catalog& parts);

} // namespace fabricscape
