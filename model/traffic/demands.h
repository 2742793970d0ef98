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

/// One network step of a ring or tree, which must wait for another.
struct ChainStep {
    static constexpr std::uint32_t first = std::numeric_limits<std::uint32_t>::max();

    GpuId from;
    GpuId to;
    std::uint32_t after = first; ///< The index of the step that it waits for, which comes earlier in the list.
};

/// How the network steps of a collective depend on each other.
enum class StepOrder : std::uint8_t {
    AllAtOnce, ///< Every transfer starts at once, so the slowest path is the longest chain.
    Rings,
    Trees,
    Unrelated, ///< Each transfer is timed by itself, so there is no chain.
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
    StepOrder stepOrder = StepOrder::AllAtOnce;
    /// The steps of each group's first ring, or of its trees on the first rail. The other rails run beside them.
    std::vector<ChainStep> chains;
    double chainPasses = 0; ///< How often the data goes along a chain: a tree takes it up and then down.
    bool reducesInScaleUp = false;
};

} // namespace fabricscape
