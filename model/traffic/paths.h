#pragma once

#include "model/traffic/fair_share.h"
#include "model/traffic/routing.h"

namespace fabricscape {

/// Flows cut into parts, one for each plane and, when hashing, each queue pair; with the links that each part takes.
struct FlowPaths {
    std::vector<std::uint32_t> flowOf; ///< By part, in order. A flow with no way, or to itself, has none.
    std::vector<double> bytes;
    /// By part, from source to destination. Resource 2i is link i from its end `a`, and 2i + 1 back. Of links that
    /// spraying always loads alike, only one is listed.
    Grouped<Usage> usages;
    std::vector<double> latenciesS; ///< By part, the mean over its paths. Empty unless it was asked for.
};

/// The same paths that `route` loads. Refuses sprayed flows that would spread over too many links in all.
FlowPaths findPaths(const Cluster& cluster, const Damage& damage, const LiveNetwork& network,
                    std::span<const Flow> flows, const RoutingOptions& options, bool withLatencies = false);

} // namespace fabricscape
