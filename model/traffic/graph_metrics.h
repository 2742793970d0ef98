#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// Properties of the graph that carries the GPUs' traffic: the compute network, or the torus.
struct GraphMetrics {
    /// The maximum flow, one way, from the first half of the GPUs to the second. Another way to halve them may give
    /// less.
    double bisectionGbps = 0;
    double fullBisectionGbps = 0; ///< The total speed of the links of the first half of the GPUs.
    /// The largest and the mean number of links on a shortest path, over the pairs of GPUs that the graph connects.
    int mostHops = 0;
    double meanHops = 0;
    /// True if hops were measured from only some of the GPUs, as happens on a very large graph without twins.
    bool hopsAreSampled = false;
};

GraphMetrics measureGraph(const Cluster& cluster);

} // namespace fabricscape
