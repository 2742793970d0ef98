#pragma once

#include "model/traffic/demands.h"

namespace fabricscape {

/// How a token picks its experts: first some groups of neighboring experts, and then some experts among those. Every
/// choice is as likely as any other.
struct ExpertChoice {
    int experts = 1;
    int picked = 1;
    int groups = 1;
    int pickedGroups = 1;
};

/// Returns the chance that a token picks at least one expert from a block of `experts` neighboring ones.
double chanceOfPicking(const ExpertChoice& choice, int experts);

/// Adds the traffic that sends tokens to their experts, which are spread evenly over `ranks`. A token crosses the
/// network, on its sender's rail, once for each remote domain that holds any of its experts. Scale-up then takes it
/// once to each GPU that holds any of them. `bytes` is the size of one rank's tokens. Returns the mean number of bytes
/// that a rank sends over both networks.
double addDispatch(Demands& demands, const Fabric& fabric, const ExpertChoice& choice, std::span<const GpuId> ranks,
                   double bytes);

} // namespace fabricscape
