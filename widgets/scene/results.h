#pragma once

#include "model/reliability/failures.h"
#include "model/reliability/impact.h"
#include "widgets/scene/floor_scene.h"
#include "widgets/scene/topology_scene.h"

#include <functional>

namespace fabricscape {

struct Inputs {
    std::shared_ptr<const Design> design;
    Workload workload;
    std::vector<Item> failures; ///< Those that the design no longer has are passed over.
    std::vector<Failure> degraded;
    int randomFailures = 0;
    std::uint64_t seed = 0;
    ViewOptions options;
};

/// All that the views show, immutable once made. Stages that did not change are shared with earlier results.
struct Results {
    Inputs inputs;
    std::shared_ptr<const Cluster> cluster;
    std::shared_ptr<const Traffic> healthy;
    std::shared_ptr<const Damage> damage;
    std::shared_ptr<const Traffic> traffic; ///< `healthy` itself when nothing has failed.
    Impact impact;
    std::shared_ptr<const FloorScene> floor;
    std::shared_ptr<const TopologyScene> topology;
    std::string error; ///< Why these are the results of an empty design, or of a plainer workload, instead.

    const ViewOptions& options() const { return inputs.options; }
};

/// Redoes only the stages after the first input that differs from `previous`. Null if `abandoned` says so on the way.
std::shared_ptr<const Results> analyze(const Inputs& inputs, const Results* previous = nullptr,
                                       const std::function<bool()>& abandoned = {});

} // namespace fabricscape
