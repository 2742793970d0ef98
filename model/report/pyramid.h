#pragma once

#include "model/workload/workload.h"

namespace fabricscape {

/// One of the three ways by which a GPU gets at data: memory, scale-up, scale-out.
struct PyramidLevel {
    std::string name;
    std::string reach; ///< "to 8 GPUs".
    double gbs = 0;    ///< A GPU, one way.
    double bytes = 0;  ///< A GPU, in one step or collective. Those of memory are a rough least.
};

/// Empty for a design without GPUs.
std::vector<PyramidLevel> bandwidthPyramid(const Cluster& cluster, const Run& run);

} // namespace fabricscape
