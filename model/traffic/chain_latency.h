#pragma once

#include "model/traffic/routing.h"

namespace fabricscape {

/// The part of a collective's demands that its latency depends on. It is small enough to keep with a run.
struct DependentSteps {
    StepOrder order = StepOrder::Unrelated;
    std::vector<ChainStep> chains;
    double chainPasses = 0;
    double ringSteps = 0; ///< The number of a ring's steps that run over cables.
    double flowBytes = 0; ///< The total bytes of all single transfers.
    bool hasExchanges = false;
    /// The transfers and the ranks are kept only if the transfers all start at once.
    std::vector<Flow> flows;
    std::vector<GpuId> ranks;
};

DependentSteps stepsOf(const Demands& demands);

/// Returns the time that cables and switches add along the longest chain of a collective's dependent steps: the sum of
/// a ring's hops, a tree's slowest path up and down, or the slowest path of transfers that all start at once. `bytes`
/// are the routed loads on the links, and paths use only links that carry a load.
double chainLatencyS(const Cluster& cluster, const LiveNetwork& network, const DependentSteps& steps,
                     const IdVector<LinkId, LinkBytes>& bytes);

} // namespace fabricscape
