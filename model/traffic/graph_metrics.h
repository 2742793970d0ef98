#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// Properties of the graph that carries the GPUs' traffic: the compute network, or the torus.
struct GraphMetrics {
    /// The maximum flow, one way, from the first half of the GPUs to the second. Another way to halve them may give
    /// less.
    double bisectionGbps = 0;
    double fullBisectionGbps = 0; ///< What the first half's own links could send.
    /// Links on a shortest path between two GPUs that the graph joins.
    int mostHops = 0;
    double meanHops = 0;
    bool hopsAreSampled = false; ///< From some of the GPUs only, on a very large graph without twins.
};

GraphMetrics measureGraph(const Cluster& cluster);

} // namespace fabricscape
