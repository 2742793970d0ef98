#pragma once

#include "model/traffic/chain_latency.h"
#include "model/traffic/simulation.h"

namespace fabricscape {

/// What a sprayed run on a whole fabric keeps, so that a failure among the switches need not start from the GPUs again.
struct SprayBasis {
    std::shared_ptr<const LiveNetwork> network;
    NodeDemands betweenSwitches;
    DependentSteps steps;
    bool ideal = false;
    double scaleUpS = 0;     ///< The time of the busiest GPU's scale-up links.
    double scaleUpBytes = 0; ///< What stayed inside the assemblies.
    bool staysInAssemblies = false;
    double dustBytes = 0; ///< A smaller load counts as none.
};

/// The healthy run's traffic under damage, equal to what `runDemands` gives but several times as quick. That is
/// possible if the run was sprayed, and either the damage is all among the switches and parts no GPUs, or the run stays
/// inside assemblies that the damage spares. Otherwise the result is null.
std::shared_ptr<const Traffic> reroute(const Cluster& cluster, const std::shared_ptr<const Traffic>& healthy,
                                       const Damage& damage);

} // namespace fabricscape
