#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// Maps failures onto a redrawing of the design, in which the same names mean other things. A link or a switch maps to
/// the one equally far along its tier, a tray to the nearest one on such a link's route, and a server to the one with
/// the same GPUs. Empty if some part has no counterpart, or if there are more than 200 parts.
std::optional<std::vector<Failure>> likeFailures(const Cluster& from, std::vector<Failure> failures, const Cluster& to);

} // namespace fabricscape
