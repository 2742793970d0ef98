#pragma once

#include "model/training/step.h"

namespace fabricscape {

/// One of the three ways by which a GPU gets at data: memory, scale-up, scale-out.
struct PyramidLevel {
    std::string name;
    std::string reach; ///< "to 8 GPUs".
    double gbs = 0;    ///< A GPU, one way.
    double bytes = 0;  ///< A GPU, in one step or collective. Those of memory are a rough least.
};

/// Empty for a design without GPUs. With a `job` and its `step`, `traffic` is passed over.
std::vector<PyramidLevel> bandwidthPyramid(const Cluster& cluster, const Traffic& traffic, const Job* job,
                                           const Step* step);

} // namespace fabricscape
