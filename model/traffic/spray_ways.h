#pragma once

#include "model/traffic/ecmp.h"
#include "model/traffic/fair_share.h"
#include "model/traffic/live_network.h"

namespace fabricscape {

/// A way is the set of links that a connection uses between its two end nodes. Several connections may share one way.
struct Ways {
    std::vector<std::uint32_t> wayOf; ///< The index of each connection's way.
    Grouped<Usage> usages;            ///< The links of each way, with resources numbered as in FlowPaths.
    std::vector<double> latenciesS;   ///< The mean latency over each way's paths; set only for sprayed ways.
};

/// Spreads each connection over all its shortest paths, as `spray` does.
///
/// Twins at which no connection ends carry the same share of every connection, so they are merged into one "lump". All
/// the links from one lump to another are then equally busy, and only the one that would saturate first is listed.
Ways sprayedWays(const Cluster& cluster, const Damage& damage, const LiveNetwork& network,
                 std::span<const Connection> connections);

/// Refuses a number of link usages that would not fit in memory.
void requireFewEnoughUsages(std::size_t usages);

} // namespace fabricscape
