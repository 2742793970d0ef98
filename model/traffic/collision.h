#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// A switch that hashed several flows onto one uplink, while another uplink got none.
struct Collision {
    LinkId crowded;
    /// The flows on each of the switch's uplinks, in the order of its ports.
    std::vector<std::uint32_t> flows;
};

/// The one with the most flows on a link. Empty if there is none, as under spraying. The fabric must be whole.
std::optional<Collision> worstCollision(const Fabric& fabric, const Traffic& traffic);

} // namespace fabricscape
