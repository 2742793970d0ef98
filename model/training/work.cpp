#include "model/training/work.h"

#include "model/base/arithmetic.h"
#include "model/training/parameters.h"
#include <cmath>

namespace fabricscape {
namespace {

constexpr double bf16Bytes = bytesOf(Precision::Bf16);
/// The optimizer keeps three FP32 numbers for each weight.
constexpr double optimizerBytes = 12;

/// These estimates hold for all precisions. Attention runs in BF16, at this share of a large multiplication's
/// efficiency.
constexpr double attentionEfficiency = 0.75;
/// Tensor parallelism cuts matrices into slices, and one of this width reaches half the efficiency.
constexpr double halfEfficiencyWidth = 250;
/// How often norms, activations and the loss move their values through memory, forward and back.
constexpr double memoryPasses = 9;
/// An H100's ratio, used for a system that gives no memory bandwidth.
constexpr double usualBytesPerFlop = 3.35 / 989;

/// How many values one token has in each part of an average layer.
struct LayerWidths {
    double attention = 0;   ///< Queries, keys, values and their output.
    double feedForward = 0; ///< Summed over the feed-forwards that the token goes through.
    double routed = 0;      ///< The copies of the token that go to its experts.

    explicit LayerWidths(const ModelShape& model)
    {
        const double expertShare = 1.0 * model.expertLayers() / model.layers;
        const int kvHeads = model.latentKv > 0 ? model.heads : model.kvHeads;
        attention = (1.0 * model.heads + kvHeads) * (model.headSize + model.rotarySize + model.valueHeadSize());
        feedForward =
            std::lerp(model.ffn, model.sharedFfn + 1.0 * model.expertsPerToken * model.expertFfn, expertShare);
        routed = expertShare * model.expertsPerToken * model.hidden;
    }
};

int virtualStagesOf(const Job& job)
{
    return job.pipeline > 1 ? job.virtualStages : 1;
}

/// The bytes that a layer keeps per token for the backward pass. The inputs of multiplications are kept in the job's
/// precision, unless selective recomputation computes them again.
double keptBytesOf(const Job& job, Recompute recompute)
{
    const ModelShape& model = job.model;
    const LayerWidths widths(model);
    if (recompute == Recompute::Full)
        return bf16Bytes * model.hidden;
    const double outputs = 2.0 * model.hidden + widths.attention + (model.hasTwoMatrices ? 1 : 2) * widths.feedForward;
    const double inputs = recompute == Recompute::None ? 2.0 * model.hidden + widths.feedForward : 0;
    return bf16Bytes * outputs + bytesOf(job.precision) * (inputs + widths.routed);
}

void addMemory(StepWork& work, const Job& job, int gpus, const SystemPart& system)
{
    const double stageGpus = 1.0 * gpus / job.pipeline;
    const double whole = work.denseWeights + work.expertWeights;
    const double sharded =
        (work.denseWeights * job.tensor + work.expertWeights * expertTensorOf(job, gpus) * job.expert) / stageGpus;
    const double inFlight = std::min<double>(
        work.microBatches, job.pipeline + (virtualStagesOf(job) > 1 ? (job.pipeline - 1.0) / job.virtualStages : 0));
    const double tokens = tokensPerMicroBatch(job) / job.tensor;
    const double layerBytes = tokens * keptBytesOf(job, Recompute::None);
    const double activations = tokens * keptBytesOf(job, job.recompute) * work.layersPerStage * inFlight +
                               (job.recompute == Recompute::None ? 0 : layerBytes);
    work.memoryBytes = (job.zero >= 3 ? sharded : whole) * bytesOf(job.precision) +
                       (job.zero >= 2 ? sharded : whole) * bf16Bytes +
                       (job.zero >= 1 ? sharded : whole) * optimizerBytes + activations;
    work.fits = work.memoryBytes <= system.memoryGb * 1e9;
    // For each micro-batch, the weights pass three times and the activations twice.
    work.memoryTrafficBytes =
        work.microBatches * (3 * whole * bytesOf(job.precision) + 2 * layerBytes * work.layersPerStage);
}

/// A weight costs 2 operations forward and 4 backward for each token.
void addTimes(StepWork& work, const Job& job, int gpus, const SystemPart& system, const StepConstants& constants)
{
    const ModelShape& model = job.model;
    const ParameterCounts parameters = countParameters(model);
    const LayerWidths widths(model);
    const double tokens = tokensPerMicroBatch(job) / job.tensor;
    const double bf16Rate = system.tflops * 1e12 * system.computeEfficiency;
    const double rate = system.tflopsAt(job.precision) * 1e12 * system.computeEfficiency *
                        std::array{1.0, constants.fp8Efficiency, constants.fp4Efficiency}[indexOf(job.precision)];
    const double valueS =
        bf16Bytes / (1e12 * (system.memoryTbs > 0 ? system.memoryTbs : system.tflops * usualBytesPerFlop));

    const double denseS = 6 * tokens * parameters.densePerToken / model.layers / rate *
                          (1 + halfEfficiencyWidth * job.tensor / model.hidden);
    const double tokensPerExpert = tokens * std::max(1, model.expertsPerToken) * expertTensorOf(job, gpus) *
                                   job.expert / std::max(1, model.experts);
    const double expertRate = rate * (job.precision == Precision::Bf16 ? 1 : constants.lowPrecisionExpertEfficiency) /
                              (1 + constants.halfEfficiencyTokens / tokensPerExpert);
    const double expertsS =
        (1 + (job.expert > 1 ? job.imbalance : 0)) * tokens *
        (6 * parameters.expertPerToken / model.layers / expertRate + constants.routingPasses * widths.routed * valueS);
    const double attentionS =
        tokens * attentionFlopsOf(model, job.sequence) / model.layers / bf16Rate / attentionEfficiency;
    const double memoryS =
        memoryPasses * tokens * valueS *
        (4.0 * model.hidden + widths.attention + (model.hasTwoMatrices ? 2 : 3) * widths.feedForward);
    // The forward pass is a third of the work, and norms and activations are half of its memory traffic.
    const double layerS =
        (denseS + expertsS + attentionS + memoryS) * (job.recompute == Recompute::Full ? 4.0 / 3 : 1) +
        (job.recompute == Recompute::Selective ? memoryS / 6 : 0);
    const double outputS =
        tokens * (6 * parameters.outputPerToken / bf16Rate + memoryPasses * model.vocabulary * valueS);
    // The output's stage gets the fewest layers.
    const int lastLayers = model.layers / job.pipeline;
    work.microBatchS = std::max(work.layersPerStage * layerS, lastLayers * layerS + outputS);
    work.attentionS = work.layersPerStage * attentionS;
}

} // namespace

StepWork workOf(const Job& job, int gpus, const SystemPart& system, const StepConstants& constants)
{
    if (system.tflopsAt(job.precision) <= 0)
        refuse("{} cannot compute in {}", system.name, titleOf(job.precision));
    const ModelShape& model = job.model;
    const ParameterCounts parameters = countParameters(model);
    const int replicas = gpus / (job.tensor * job.context * job.pipeline);
    StepWork work{job.batch / replicas / job.microBatch, 1.0 * divideUp(model.layers, job.pipeline)};
    const double stageShare = work.layersPerStage / model.layers;
    work.bubbleShare = (job.pipeline - 1.0) / virtualStagesOf(job) / work.microBatches;
    work.modelFlops = (6 * parameters.perToken() + attentionFlopsOf(model, job.sequence)) * job.batch * job.sequence;
    work.denseWeights = (parameters.total - parameters.inExperts) * stageShare / job.tensor;
    work.expertWeights = parameters.inExperts * stageShare / expertTensorOf(job, gpus) / job.expert;
    addTimes(work, job, gpus, system, constants);
    addMemory(work, job, gpus, system);
    return work;
}

} // namespace fabricscape
