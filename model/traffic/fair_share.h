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
/// When a flow ends, only those that it held up are filled again, and then any others whose rates that has made unfair,
/// until there are none. Flows slower than the one that ended never change.
///
/// A change that keeps spreading is cheaper to settle at once. So after `mostFollowed` flows have been filled again for
/// one ending, all that it could still reach are filled together. The result does not depend on that limit.
std::vector<double> finishTimes(const SharingProblem& problem, std::size_t mostFollowed = 4096);

} // namespace fabricscape
