#pragma once

#include "model/importing/plugs.h"
#include "model/importing/wiring.h"

namespace fabricscape {

/// What is known of a switch besides its cables.
struct SwitchClues {
    const SwitchPart* stated = nullptr; ///< The model that the file names.
    const SwitchPart* chosen = nullptr; ///< The one that the user names.
    Protocol protocol = Protocol::Ethernet;
    /// The switch comes from a list that we exported, so its ports are numbered as in a design.
    bool isOurs = false;
    int ports = 0; ///< 0 if not known.
};

/// The shipped switch that takes all the plugs where their names put them, or else one that is made to fit. It fills
/// in the plugs' ports. Cables of different media never share a cage, as one module or cable serves a whole cage.
SwitchPart matchSwitch(const SwitchClues& clues, Plugs plugs, const Catalog& shipped);

} // namespace fabricscape
