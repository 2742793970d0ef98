#pragma once

#include "model/fabric/port_name.h"
#include "model/importing/import_choices.h"
#include "model/importing/wiring.h"

namespace fabricscape {

struct MatchedParts {
    Catalog parts;
    IdVector<Wiring::NodeId, std::string> partOf;
    std::vector<std::array<PortName, 2>> ports; ///< By cable, at its ends `a` and `b`.
    int adapterPorts = 1;
};

/// Gives each node a shipped part that fits its cables, or else one made to fit, and each cable end a port on it.
/// The wiring's structure, speeds and media must be settled. What it had to assume joins the guesses.
MatchedParts matchParts(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped);

} // namespace fabricscape
