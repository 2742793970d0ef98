#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// Bytes from one GPU's adapter to another's.
struct Flow {
    GpuId from;
    GpuId to;
    double bytes = 0;
};

struct GpuWeight {
    GpuId gpu;
    double weight = 0;
};

/// Every sender's adapter sends the product of their weights, in bytes, to every receiver outside its own scale-up
/// domain. This keeps an all-to-all as totals rather than pairs. Both lists are in the order of the GPUs.
struct Exchange {
    std::vector<GpuWeight> senders;
    std::vector<GpuWeight> receivers;
};

/// Bytes over one GPU's scale-up links.
struct ScaleUpUse {
    double sent = 0;
    double received = 0;
    /// The share of its scale-up bandwidth that leads to its partners; below 1 in a mesh that is used in part.
    double usableShare = 1;
};

/// What a collective asks of the fabric.
struct Demands {
    std::vector<Flow> flows;
    std::vector<Exchange> exchanges;
    IdVector<GpuId, ScaleUpUse> scaleUp;
    std::vector<GpuId> ranks; ///< Every GPU that takes part.
    /// The steps that must follow one another, for the latency.
    double scaleUpSteps = 0;
    double networkSteps = 0;
    bool reducesInScaleUp = false;
};

} // namespace fabricscape
