#pragma once

#include "model/fabric/fabric.h"
#include "model/importing/wiring.h"

/// The last two steps of an import: from a wiring to parts, and from those to a floor.
namespace fabricscape {

/// What the user knows better than the file. Empty or 0 leaves it to be guessed.
struct ImportChoices {
    std::string system;
    std::string switchPart;
    bool wholeServers = false; ///< A host keeps all of its system's GPUs, even those without a cable.
    int gbps = 0;              ///< Of links whose speed is not given.
};

struct MatchedParts {
    Catalog parts;
    IdVector<Wiring::NodeId, std::string> partOf;
    std::vector<std::array<PortName, 2>> ports; ///< By cable, at its ends `a` and `b`.
    int adapterPorts = 1;
};

/// Gives each node a shipped part that fits its cables, or else one made to fit, and each cable end a port on it.
/// The wiring's tiers must have been inferred. What it had to assume joins the guesses.
MatchedParts matchParts(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped);

/// Puts the nodes in racks, and the racks in one hall of `design`, whose parts must be the matched ones. Gives each
/// node's name with its rack.
IdVector<Wiring::NodeId, std::string> layOutImport(Wiring& wiring, const MatchedParts& matched, Design& design);

} // namespace fabricscape
