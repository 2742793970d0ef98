#pragma once

#include <vector>

namespace fabricscape {

/// When each stage of a pipeline works on each micro-batch, in the usual order: after a warm-up, one forward pass and
/// one backward pass take turns. Time is counted in forward passes through one slice, and a backward pass takes two.
struct PipelinePlan {
    struct Pass {
        int microBatch = 0;
        int slice = 0; ///< Which of the stage's virtual stages.
        bool isBackward = false;
        int start = 0;

        int end() const { return start + (isBackward ? 2 : 1); }
    };

    std::vector<std::vector<Pass>> stages; ///< Each stage's passes, in time order.
    int length = 0;
};

PipelinePlan planPipeline(int stages, int slicesPerStage, int microBatches);

} // namespace fabricscape
