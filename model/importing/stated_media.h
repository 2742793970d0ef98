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
    int leastGbps = 0; ///< `leastGbps` and `mostGbps` bound the speed of the whole cage.
    int mostGbps = 0;

    auto operator<=>(const MediumNeed&) const = default;
};

/// If no medium in `parts` meets the need, adds one scaled from the nearest of its kind, and returns its name.
std::optional<std::string> addMediumFor(const MediumNeed& need, Catalog& parts);

} // namespace fabricscape
