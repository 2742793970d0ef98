#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// A switch that hashed several flows onto one uplink, while another uplink got none.
struct Collision {
    LinkId crowded;
    /// The number of flows on each of the switch's uplinks, in port order.
    std::vector<std::uint32_t> flows;
};

/// Returns the collision with the most flows on one link, or nothing if there is none, as with sprayed routing. The
/// fabric must be undamaged.
std::optional<Collision> worstCollision(const Fabric& fabric, const Traffic& traffic);

} // namespace fabricscape
