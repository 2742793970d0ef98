#pragma once

#include "model/base/grouped.h"

namespace fabricscape {

/// A flow at rate r takes r × weight of the resource.
struct Usage {
    std::uint32_t resource = 0;
    float weight = 1;
};

struct SharingProblem {
    std::vector<double> capacities;
    Grouped<Usage> usages; ///< By flow: at least one, and no resource twice.
    std::vector<double> sizes;
};

/// When each flow ends, if all start at 0 and share by max-min fairness: at every moment, no flow's rate could rise
/// without lowering that of a flow no faster. It knows nothing of networks.
///
/// Every flow is held back by one full resource, its bottleneck, on which no flow is faster. The flows of a bottleneck
/// all have one rate, its level, so one counter of bytes serves them all. A resource whose load has changed is
/// balanced: its own flows share what the others leave, and it takes over any flow that would be faster than they are.
/// That changes the loads of other resources, which are balanced in turn, from the lowest level up. Once the lowest
/// bottleneck has been balanced it never changes again, nor then does the next, so this ends, at the fair rates.
std::vector<double> finishTimes(const SharingProblem& problem);

} // namespace fabricscape
