#pragma once

#include "model/traffic/fair_share.h"
#include "model/traffic/routing.h"

namespace fabricscape {

/// The links that flows use. Each flow is split into parts: one per plane and, with hashed routing, per queue pair.
struct FlowPaths {
    /// The index of each part's flow, in ascending order. A flow that has no path, or that goes from a GPU to itself,
    /// has no parts.
    std::vector<std::uint32_t> flowOf;
    std::vector<double> bytes;
    /// The links of each part, from source to destination. Resource 2i is link i from its end `a`, and 2i + 1 is the
    /// opposite direction. Where spraying always loads several links equally, only one of them is listed.
    Grouped<Usage> usages;
    /// The mean latency over each part's paths. It is empty unless `withLatencies` was set.
    std::vector<double> latenciesS;
};

/// Finds the same paths that `route` puts loads on. Refuses sprayed flows that would use too many links in total.
FlowPaths findPaths(const Cluster& cluster, const Damage& damage, const LiveNetwork& network,
                    std::span<const Flow> flows, const RoutingOptions& options, bool withLatencies = false);

} // namespace fabricscape
