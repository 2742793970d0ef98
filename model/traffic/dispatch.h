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

/// The chance that a token picks any of so many neighboring experts.
double chanceOfPicking(const ExpertChoice& choice, int experts);

/// Adds the sending of tokens to their experts, which are spread evenly over `ranks`. A token crosses the network once
/// for each remote domain that holds any of its experts, on its sender's rail, and scale-up then takes it once to each
/// GPU that holds any. `bytes` are one rank's tokens. Gives the bytes that a rank sends on average, over both networks.
double addDispatch(Demands& demands, const Fabric& fabric, const ExpertChoice& choice, std::span<const GpuId> ranks,
                   double bytes);

} // namespace fabricscape
