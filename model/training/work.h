#pragma once

#include "model/training/layout.h"

namespace fabricscape {

/// How well GPUs compute, apart from each system's own efficiency. These are fitted to measured steps, and hold for
/// every model and system.
struct StepConstants {
    double fp8Efficiency = 0.87; ///< As a share of the efficiency in BF16.
    double fp4Efficiency = 0.64;
    /// A further factor on those two for the many small multiplications of experts.
    double lowPrecisionExpertEfficiency = 0.92;
    double halfEfficiencyTokens = 1600; ///< An expert with this many tokens at once reaches half its speed.
    /// How often a routed token's BF16 values pass through memory, to be sorted, sent, weighed and summed, forward and
    /// back.
    double routingPasses = 61;
};

/// What a job needs of each GPU, before any traffic.
struct StepWork {
    int microBatches = 1;
    double layersPerStage = 1; ///< The layer count of the fullest stage.
    double microBatchS = 0;    ///< Forward and backward through one stage.
    double attentionS = 0;     ///< The part of `microBatchS` spent in attention.
    double bubbleShare = 0;    ///< Idle time, as a fraction of the time that the stages are busy.
    double modelFlops = 0;     ///< Operations in a whole step, without recomputation.
    double denseWeights = 0;   ///< How many weights one GPU multiplies by, outside the routed experts.
    double expertWeights = 0;
    double memoryTrafficBytes = 0; ///< The least that passes through a GPU's memory in a step.
    double memoryBytes = 0;
    bool fits = false;
};

/// The tokens that a tensor-parallel group works on at once.
inline double tokensPerMicroBatch(const Job& job)
{
    return 1.0 * job.microBatch * job.sequence / job.context;
}

/// The layout must divide. Refuses a system that lacks the job's precision.
StepWork workOf(const Job& job, int gpus, const SystemPart& system, const StepConstants& constants = {});

} // namespace fabricscape
