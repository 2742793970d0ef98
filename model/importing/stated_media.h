#pragma once

#include "model/importing/wiring.h"

namespace fabricscape {

/// Reads each cable's `mediumText`, by our own names or the trade's. Where the words leave a choice, as "SMF" does,
/// the cable's length settles it.
void settleMedia(Wiring& wiring, const Catalog& shipped);

/// What one end of a cable asks of the medium in its cage.
struct MediumNeed {
    MediumKind kind = MediumKind::PassiveCopper;
    int linkGbps = 0;
    int leastGbps = 0; ///< Of the whole cage, as is the next.
    int mostGbps = 0;

    auto operator<=>(const MediumNeed&) const = default;
};

/// Adds a medium, scaled from the nearest of its kind, if `parts` has none that meets the need. Gives its name then.
std::optional<std::string> addMediumFor(const MediumNeed& need, Catalog& parts);

} // namespace fabricscape
