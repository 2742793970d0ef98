#pragma once

#include "model/traffic/paths.h"
#include "model/traffic/simulation.h"

namespace fabricscape {

struct FlowsOutcome {
    Traffic traffic;             ///< Its time is that of the last flow.
    FlowPaths paths;             ///< Over the network; scale-up hops are not among them.
    std::vector<double> finishS; ///< By flow; empty when the run is stopped.
    double shareSeconds = 0;     ///< How long the solver took.
};

/// What the transfers ask of the fabric. Its ranks are all the GPUs that send, relay or receive.
Demands demandsOfFlows(const Fabric& fabric, std::span<const Flow> flows);

/// Independent transfers that start together and share links by max-min fairness. Each goes as `exitGpuOf` says.
FlowsOutcome simulateFlows(const Cluster& cluster, std::span<const Flow> flows, const RunOptions& options,
                           const Damage& damage = {});

} // namespace fabricscape
