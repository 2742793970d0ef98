#include "model/training/schedule.h"

namespace fabricscape {
namespace {

/// Overlapped traffic is cut into pieces that take turns with computing, which hides this share of it. In published
/// runs that saves 9% of a step for tensor traffic, and about 10% for expert traffic.
constexpr double hiddenByOverlap = 0.6;

} // namespace

Schedule scheduleOf(const Job& job, const StepWork& work, const ByAxis<AxisLoad>& loads, const ByAxis<double>& onceS)
{
    Schedule schedule{.computeS = work.microBatchS * work.microBatches};
    const auto totalS = [&](Axis axis) { return onceS[indexOf(axis)] * loads[indexOf(axis)].times; };
    const auto overlapped = [&](double seconds) {
        return seconds - std::min(hiddenByOverlap * seconds, schedule.computeS);
    };
    auto& [tensorS, contextS, expertS, pipelineS, dataS] = schedule.exposedS;

    tensorS = job.exposesTensor ? totalS(Axis::Tensor) : overlapped(totalS(Axis::Tensor));
    expertS = job.overlapsExperts && work.microBatches > 1 ? overlapped(totalS(Axis::Expert)) : totalS(Axis::Expert);
    // Context traffic hides behind attention. Pipeline traffic hides behind the next micro-batch, except while the
    // pipeline fills and drains.
    contextS = std::max(0.0, totalS(Axis::Context) - work.attentionS * work.microBatches);
    pipelineS = std::max(0.0, totalS(Axis::Pipeline) - schedule.computeS) +
                2 * (job.pipeline - 1) * onceS[indexOf(Axis::Pipeline)];
    // Gradients leave a layer at a time during the last backward pass, and sharded weights arrive a layer ahead of the
    // next forward pass. ZeRO 3 does so in every pass. One layer's traffic is always left.
    const double hidingS = job.zero == 3 ? schedule.computeS : work.microBatchS * (job.zero == 0 ? 2.0 / 3 : 1);
    const double layerRuns = work.layersPerStage * (job.zero == 3 ? work.microBatches : 1);
    dataS = std::max(totalS(Axis::Data) / layerRuns, totalS(Axis::Data) - hidingS);
    schedule.bubbleS = (schedule.computeS + tensorS + contextS + expertS) * work.bubbleShare;
    return schedule;
}

double likelyErrorOf(const Job& job, const SystemPart& system)
{
    // `unmeasuredError` is an estimate: about the spread of the efficiencies among the systems that were measured.
    constexpr double denseError = 0.07;
    constexpr double expertError = 0.12;
    constexpr double unmeasuredError = 0.25;
    return !system.hasMeasuredSteps ? unmeasuredError : job.model.experts > 0 ? expertError : denseError;
}

} // namespace fabricscape
