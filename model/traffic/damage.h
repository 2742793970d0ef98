#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// What is broken in a fabric. The default is a healthy one.
struct Damage {
    IdVector<LinkId, float> remaining; ///< The share of each link's capacity that is left; empty when all are whole.
    std::vector<LinkId> links;         ///< Those below their full capacity.
    std::vector<DeviceId> devices;     ///< Those that are dead.

    bool empty() const { return links.empty() && devices.empty(); }

    double shareOf(LinkId link) const { return remaining.empty() ? 1 : remaining[link]; }
};

} // namespace fabricscape
