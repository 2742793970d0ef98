#pragma once

#include "model/importing/wiring.h"

namespace fabricscape {

/// The tier that a name such as "pod1-spine3" or "tor-7" suggests.
std::optional<Role> roleInName(std::string_view name);

/// Leaves the wiring with a unique name and a role for every node, a network for every switch and cable, and a speed
/// for every cable. Each cable then has a switch as its end `b`. What it had to assume joins the guesses.
void inferTiers(Wiring& wiring, int usualGbps);

/// Units are hosts and the leaves that join them, and pods the units and spines under a third tier. Nodes of other
/// networks, and above the pods, are in neither.
IdVector<Wiring::NodeId, Groups> inferGroups(Wiring& wiring);

} // namespace fabricscape
