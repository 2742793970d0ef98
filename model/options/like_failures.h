#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// The same mishaps in a redrawing of a design, where names stand for other things. A link or a switch becomes the one
/// that is as far along its tier, a tray the nearest on such a link's route, and a server the one with the same GPUs.
/// Empty if some part has no like, or if there are over 200.
std::optional<std::vector<Failure>> likeFailures(const Cluster& from, std::vector<Failure> failures, const Cluster& to);

} // namespace fabricscape
