#include "model/training/pipeline_plan.h"

#include <algorithm>

namespace fabricscape {
namespace {

using Pass = PipelinePlan::Pass;

/// Micro-batches go through each slice in rounds, with as many per round as there are stages. The first round also
/// takes the remainder.
std::vector<Pass> orderOnStage(int stage, int stages, int slices, int microBatches)
{
    const int firstRound = std::min(microBatches, stages + microBatches % stages);
    std::vector<Pass> forward;
    for (int from = 0, to = firstRound; from < microBatches; from = to, to += stages)
        for (int slice = 0; slice < slices; ++slice)
            for (int microBatch = from; microBatch < to; ++microBatch)
                forward.push_back({microBatch, slice});
    const int passes = static_cast<int>(forward.size());
    const int stagesAfter = stages - 1 - stage;
    const int warmUp = std::min(passes, slices == 1 ? stagesAfter : 2 * stagesAfter + (slices - 1) * firstRound);
    std::vector<Pass> order(forward.begin(), forward.begin() + warmUp);
    for (int index = 0; index < passes; ++index) {
        if (warmUp + index < passes)
            order.push_back(forward[warmUp + index]);
        order.push_back({forward[index].microBatch, slices - 1 - forward[index].slice, true});
    }
    return order;
}

} // namespace

PipelinePlan planPipeline(int stages, int slicesPerStage, int microBatches)
{
    PipelinePlan plan;
    for (int stage = 0; stage < stages; ++stage)
        plan.stages.push_back(orderOnStage(stage, stages, slicesPerStage, microBatches));
    // A micro-batch goes forward through all the slices and back again, one leg at a time.
    const int legs = 2 * stages * slicesPerStage;
    std::vector<int> legsDone(microBatches, 0);
    std::vector<int> readyAt(microBatches, 0);
    std::vector<std::size_t> placed(stages, 0);
    for (bool hasMoved = true; hasMoved;) {
        hasMoved = false;
        for (int stage = 0; stage < stages; ++stage) {
            std::vector<Pass>& passes = plan.stages[stage];
            for (std::size_t& next = placed[stage]; next < passes.size(); ++next) {
                Pass& pass = passes[next];
                const int depth = pass.slice * stages + stage;
                if (legsDone[pass.microBatch] != (pass.isBackward ? legs - 1 - depth : depth))
                    break;
                pass.start = std::max(readyAt[pass.microBatch], next == 0 ? 0 : passes[next - 1].end());
                readyAt[pass.microBatch] = pass.end();
                ++legsDone[pass.microBatch];
                plan.length = std::max(plan.length, pass.end());
                hasMoved = true;
            }
        }
    }
    return plan;
}

} // namespace fabricscape
