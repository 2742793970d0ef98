#pragma once

#include "model/traffic/ecmp.h"
#include "model/traffic/fair_share.h"
#include "model/traffic/live_network.h"

namespace fabricscape {

/// The links between the nodes at the two ends of connections. Connections may share a way.
struct Ways {
    std::vector<std::uint32_t> wayOf; ///< By connection.
    Grouped<Usage> usages;            ///< By way; resources are numbered as in FlowPaths.
    std::vector<double> latenciesS;   ///< By way, the mean over its paths; only for sprayed ones.
};

/// Spreads each connection over all its shortest paths, as `spray` does.
///
/// Twins at which no connection ends carry the same share of every connection, so they are taken together as a lump.
/// All the links from one lump to another are then equally busy, and the one that is tightest stands for them all.
Ways sprayedWays(const Cluster& cluster, const Damage& damage, const LiveNetwork& network,
                 std::span<const Connection> connections);

/// Refuses more than fit in memory.
void requireFewEnoughUsages(std::size_t usages);

} // namespace fabricscape
