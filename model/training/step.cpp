#include "model/training/step.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"
#include "model/training/model_config.h"

namespace fabricscape {
namespace {

/// Weights, gradients and activations are BF16; the optimizer keeps three FP32 numbers a weight.
constexpr double valueBytes = 2;
constexpr double optimizerBytes = 12;
/// A layer keeps this many bytes a token for each unit of its width, with attention that stores no scores.
constexpr double activationBytes = 34;
/// Narrow matrices use a GPU less well: at this width they reach half its efficiency. Fitted to measured steps.
constexpr double halfEfficiencyWidth = 600;

double tokensPerGpu(const Job& job)
{
    return 1.0 * job.microBatch * job.sequence / job.context;
}

int virtualStagesOf(const Job& job)
{
    return job.pipeline > 1 ? job.virtualStages : 1;
}

} // namespace

StepWork workOf(const Job& job, int gpus, const SystemPart& system)
{
    const ModelShape& model = job.model;
    const ParameterCounts parameters = countParameters(model);
    const int replicas = gpus / (job.tensor * job.context * job.pipeline);
    StepWork work{job.batch / replicas / job.microBatch, 1.0 * divideUp(model.layers, job.pipeline)};
    const double stageShare = work.layersPerStage / model.layers;

    // A weight costs 2 operations forward and 4 backward; attention is causal, so it looks back half a sequence.
    const double attentionFlops =
        3.0 * model.layers * job.sequence * model.heads * (2 * model.headSize + model.rotarySize);
    const double tokenFlops = 6 * parameters.perToken + attentionFlops;
    const double repeated = job.recompute == Recompute::Full        ? tokenFlops / 3
                            : job.recompute == Recompute::Selective ? attentionFlops / 3
                                                                    : 0;
    const double secondsPerFlop =
        tokensPerGpu(job) * stageShare / job.tensor /
        (system.tflops * 1e12 * system.computeEfficiency * model.hidden / (model.hidden + halfEfficiencyWidth));
    work.microBatchS = (tokenFlops + repeated) * secondsPerFlop;
    work.attentionS = attentionFlops * secondsPerFlop;
    work.bubbleShare = (job.pipeline - 1.0) / virtualStagesOf(job) / work.microBatches;
    work.modelFlops = tokenFlops * job.batch * job.sequence;

    work.denseBytes = valueBytes * (parameters.total - parameters.inExperts) * stageShare / job.tensor;
    work.expertBytes = valueBytes * parameters.inExperts * stageShare / job.tensor / job.expert;
    const double whole = work.denseBytes + work.expertBytes;
    const double sharded = (work.denseBytes + work.expertBytes * job.expert) / replicas / job.context;
    const double inFlight = std::min<double>(
        work.microBatches, job.pipeline + (virtualStagesOf(job) > 1 ? (job.pipeline - 1.0) / job.virtualStages : 0));
    const double unitBytes = tokensPerGpu(job) * model.hidden / job.tensor;
    const double activations = job.recompute == Recompute::Full
                                   ? unitBytes * (valueBytes * work.layersPerStage * inFlight + activationBytes)
                                   : unitBytes * activationBytes * work.layersPerStage * inFlight;
    work.memoryBytes = (job.zero >= 3 ? sharded : whole) + (job.zero >= 2 ? sharded : whole) +
                       (job.zero >= 1 ? sharded : whole) * optimizerBytes / valueBytes + activations;
    work.fits = work.memoryBytes <= system.memoryGb * 1e9;
    return work;
}

double memoryTrafficOf(const Job& job, const StepWork& work)
{
    return work.microBatches *
           (3 * (work.denseBytes + work.expertBytes) +
            2 * activationBytes * tokensPerGpu(job) * job.model.hidden / job.tensor * work.layersPerStage);
}

StepModel::StepModel(const Cluster& cluster, const Damage& damage, std::vector<GpuId> gpus, const RunOptions& options)
    : m_cluster(cluster), m_damage(damage), m_gpus(std::move(gpus)), m_options(options),
      m_network(buildLiveNetwork(cluster, damage))
{
    const auto systemOf = [&](GpuId gpu) { return &cluster.fabric.systemOf(cluster.fabric.gpus[gpu].server); };
    m_system = systemOf(std::ranges::min(m_gpus, {}, [&](GpuId gpu) { return systemOf(gpu)->tflops; }));
    if (m_system->tflops <= 0)
        refuse("{} has no TFLOPS figure, so a training step cannot be timed", m_system->name);
}

std::shared_ptr<const Traffic> StepModel::run(const Demands& demands, Algorithm algorithm) const
{
    return std::make_shared<const Traffic>(runDemands(m_cluster, m_network, m_damage, demands, algorithm, m_options));
}

void StepModel::addPhases(const Job& job, const Layout& layout, Step& step) const
{
    const Fabric& fabric = m_cluster.fabric;
    const ModelShape& model = job.model;
    const StepWork& work = step.work;
    // Gives the bytes that a GPU sends.
    const auto add = [&](Demands& demands, Collective collective, std::initializer_list<Axis> axes, double bytes) {
        const Grouped<GpuId> groups = layout.groups(m_gpus, axes);
        for (std::size_t group = 0; group < groups.groupCount(); ++group)
            addCollective(demands, fabric, {collective, plainAlgorithmOf(collective)}, groups[group], bytes);
        return bytes * busFactor(collective, static_cast<int>(groups[0].size()));
    };
    const auto phase = [&](Axis axis, Collective collective, double bytes, double times) {
        Demands demands;
        if (layout.degree(axis) > 1 && times > 0) {
            const double sent = add(demands, collective, {axis}, bytes);
            step.phases[indexOf(axis)] = {
                .traffic = run(demands, plainAlgorithmOf(collective)), .times = times, .bytesPerGpu = sent * times};
        }
    };
    const double activation = tokensPerGpu(job) * model.hidden * valueBytes;
    const double passes = (job.recompute == Recompute::Full ? 3 : 2) * work.layersPerStage * work.microBatches;
    const double keysAndValues = model.latentKv > 0
                                     ? model.latentKv + model.rotarySize
                                     : 2.0 * model.headSize * std::max(1.0, 1.0 * model.kvHeads / job.tensor);
    std::vector<std::function<void()>> phases;
    phases.emplace_back([&] { phase(Axis::Tensor, Collective::AllReduce, activation, 2 * passes); });
    // Keys and values are gathered in each pass, and their gradients scattered once.
    phases.emplace_back([&] {
        phase(Axis::Context, Collective::AllGather, valueBytes * job.microBatch * job.sequence * keysAndValues,
              passes + work.layersPerStage * work.microBatches);
    });
    phases.emplace_back([&] {
        phase(Axis::Expert, Collective::AllToAll, activation / job.tensor * model.expertsPerToken,
              2 * passes * expertLayersOf(model) / model.layers);
    });

    phases.emplace_back([&] {
        if (job.pipeline == 1)
            return;
        Demands demands{.ranks = m_gpus};
        for (int rank = 0; rank < gpus(); ++rank) {
            // With virtual stages, the last stage hands on to the first.
            const bool isLast = layout.coordinate(rank, Axis::Pipeline) == job.pipeline - 1;
            const GpuId next = m_gpus[rank + (isLast ? 1 - job.pipeline : 1) * layout.stride(Axis::Pipeline)];
            if (!isLast || job.virtualStages > 1) {
                addTransfer(demands, fabric, m_gpus[rank], next, activation / job.tensor);
                addTransfer(demands, fabric, next, m_gpus[rank], activation / job.tensor);
            }
        }
        const double times = 1.0 * job.virtualStages * work.microBatches;
        step.phases[indexOf(Axis::Pipeline)] = {.traffic = run(demands, Algorithm::Direct),
                                                .times = times,
                                                .bytesPerGpu = (job.pipeline > 2 || job.virtualStages > 1 ? 2 : 1) *
                                                               times * activation / job.tensor};
    });

    // ZeRO 1 and 2 scatter gradients and gather weights, which is an all-reduce's traffic; stage 3 gathers once more.
    phases.emplace_back([&] {
        Demands demands;
        const double times = job.zero == 3 ? 1.5 : 1;
        const double sent =
            job.expert == 1
                ? add(demands, Collective::AllReduce, {Axis::Context, Axis::Data}, work.denseBytes + work.expertBytes)
                : add(demands, Collective::AllReduce, {Axis::Context, Axis::Expert, Axis::Data}, work.denseBytes) +
                      add(demands, Collective::AllReduce, {Axis::Context, Axis::Data}, work.expertBytes);
        demands.ranks = m_gpus;
        if (sent > 0)
            step.phases[indexOf(Axis::Data)] = {
                .traffic = run(demands, Algorithm::Ring), .times = times, .bytesPerGpu = sent * times};
    });
    inParallel(phases.size(), [&](std::size_t index) { phases[phases.size() - 1 - index](); });
}

Step StepModel::time(const Job& job, const ByAxis<double>& stretch) const
{
    const Layout layout(job, gpus());
    Step step{workOf(job, gpus(), *m_system), gpus(), layout.degree(Axis::Data)};
    const StepWork& work = step.work;
    addPhases(job, layout, step);
    // Every GPU waits for the slowest at the end of each micro-batch.
    double speed = 1;
    std::vector<GpuId> cutOff;
    for (const GpuId gpu : m_damage.empty() ? std::span<const GpuId>() : m_gpus) {
        if (m_damage.speedOf(gpu) == 0 ||
            std::ranges::binary_search(m_damage.devices, m_cluster.fabric.gpus[gpu].server))
            cutOff.push_back(gpu);
        else
            speed = std::min(speed, m_damage.speedOf(gpu));
    }
    step.work.microBatchS /= speed;
    step.work.attentionS /= speed;
    step.computeS = work.microBatchS * work.microBatches;
    for (const Axis axis : allOf<Axis>()) {
        Phase& phase = step.phases[indexOf(axis)];
        if (!phase.traffic)
            continue;
        cutOff.insert(cutOff.end(), phase.traffic->cutOff.begin(), phase.traffic->cutOff.end());
        const double onceS = phase.traffic->timeS.value_or(0) * stretch[indexOf(axis)];
        phase.totalS = onceS * phase.times;
        step.scaleUpBytes += phase.traffic->scaleUpBytes * phase.times;
        step.scaleOutBytes += phase.traffic->scaleOutBytes * phase.times;
        // Tensor and expert traffic stand between two multiplications. Context traffic hides behind attention, and
        // pipeline traffic behind the next micro-batch, but for filling and draining. Gradients leave a layer at a
        // time during the last backward pass.
        phase.exposedS =
            axis == Axis::Context    ? std::max(0.0, phase.totalS - work.attentionS * work.microBatches)
            : axis == Axis::Pipeline ? std::max(0.0, phase.totalS - step.computeS) + 2 * (job.pipeline - 1) * onceS
            : axis == Axis::Data ? std::max(phase.totalS / work.layersPerStage, phase.totalS - work.microBatchS * 2 / 3)
                                 : phase.totalS;
        step.exposedS += phase.exposedS;
        step.bubbleS += axis < Axis::Pipeline ? phase.exposedS * work.bubbleShare : 0;
    }
    step.bubbleS += step.computeS * work.bubbleShare;
    sortDistinct(cutOff);
    step.cutOffGpus = cutOff.size();
    if (step.cutOffGpus == 0) {
        step.stepS = step.computeS + step.bubbleS + step.exposedS;
        step.mfu = work.modelFlops / (*step.stepS * gpus() * m_system->tflops * 1e12);
    }
    return step;
}

} // namespace fabricscape
