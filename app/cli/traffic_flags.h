#pragma once

#include "app/cli/command.h"
#include "model/reliability/failures.h"
#include "model/traffic/simulation.h"

namespace fabricscape {

/// The flags that `simulate` and `render` share.
struct TrafficFlags {
    Workload workload;
    std::vector<Failure> failures;
    int randomFailures = 0;
    std::uint64_t seed = 0;

    /// `need` is whether the collective and its size must be given.
    void declare(Flags& flags, Flags::Need need);
};

} // namespace fabricscape
