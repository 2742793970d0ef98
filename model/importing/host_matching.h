#pragma once

#include "model/importing/import_choices.h"
#include "model/importing/plugs.h"
#include "model/importing/wiring.h"

namespace fabricscape {

/// Gives each host a shipped system, or one that is scaled from it, and each of its plugs a port. `plugs` are by node
/// and in the order of their names. The result has the id of each host's part, which joins `parts`. It settles the
/// wiring's `adapterPorts`.
IdVector<Wiring::NodeId, std::string> matchHosts(Wiring& wiring, Grouped<Plug>& plugs, const ImportChoices& choices,
                                                 const Catalog& shipped, Catalog& parts);

} // namespace fabricscape
