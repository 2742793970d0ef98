#pragma once

#include "app/cli/command.h"
#include "model/reliability/failures.h"
#include "model/traffic/simulation.h"

namespace fabricscape {

/// The flags that `simulate`, `train` and `render` share.
struct TrafficFlags {
    Workload workload;
    std::vector<Failure> failures;
    int randomFailures = 0;
    std::uint64_t seed = 0;

    bool hasCollective = false; ///< Whether it was given, as is the next.
    bool hasBytes = false;

    void declare(Flags& flags);
    /// Only routing, failures and `--ideal`.
    void declareConditions(Flags& flags);
};

} // namespace fabricscape
