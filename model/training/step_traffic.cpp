#include "model/training/step_traffic.h"

#include "model/traffic/algorithm_choice.h"
#include <numeric>

namespace fabricscape {
namespace {

/// All the groups of both parts run the algorithm that suits the first group of the part that sends more.
AxisDemands collectivesOf(Collective collective, const std::array<Grouped<GpuId>, 2>& groups, const AxisLoad& load,
                          const Fabric& fabric, bool isIdeal)
{
    std::array<double, 2> sent{};
    for (const std::size_t part : {0, 1})
        if (groups[part].groupCount() > 0)
            sent[part] = load.bytes[part] * busFactor(collective, static_cast<int>(groups[part][0].size()));
    const std::size_t larger = sent[1] > sent[0] ? 1 : 0;
    AxisDemands all{.bytesPerGpu = sent[0] + sent[1]};
    if (all.bytesPerGpu == 0)
        return all;
    all.algorithm = chooseAlgorithm(fabric, collective, groups[larger][0], load.bytes[larger], isIdeal);
    for (const std::size_t part : {0, 1})
        for (std::size_t group = 0; group < groups[part].groupCount(); ++group)
            addCollective(all.demands, fabric, {collective, all.algorithm, 0, false, isIdeal}, groups[part][group],
                          load.bytes[part]);
    return all;
}

AxisDemands handOversOf(const Fabric& fabric, const Job& job, const Layout& layout, std::span<const GpuId> gpus,
                        double bytes)
{
    AxisDemands all{.bytesPerGpu = (job.pipeline > 2 || job.virtualStages > 1 ? 2 : 1) * bytes};
    all.demands.shape = TrafficShape::Chain;
    for (int rank = 0; rank < std::ssize(gpus); ++rank) {
        // With virtual stages, the last stage hands on to the first.
        const bool isLast = layout.stageOf(rank) == job.pipeline - 1;
        const GpuId next = gpus[rank + (isLast ? 1 - job.pipeline : 1) * layout.stageStride()];
        if (!isLast || job.virtualStages > 1) {
            addTransfer(all.demands, fabric, gpus[rank], next, bytes);
            addTransfer(all.demands, fabric, next, gpus[rank], bytes);
        }
    }
    return all;
}

} // namespace

ExpertChoice expertChoiceOf(const ModelShape& model)
{
    const int experts = std::max(1, model.experts);
    const int picked = std::clamp(model.expertsPerToken, 1, experts);
    const bool isLimited = 0 < model.groupsPerToken && model.groupsPerToken < model.expertGroups &&
                           picked <= experts / model.expertGroups * model.groupsPerToken;
    return isLimited ? ExpertChoice{experts, picked, model.expertGroups, model.groupsPerToken}
                     : ExpertChoice{experts, picked};
}

ByAxis<AxisLoad> loadsOf(const Job& job, int gpus, const StepWork& work)
{
    const ModelShape& model = job.model;
    const double sumBytes = bytesOf(Precision::Bf16);
    const double meanBytes = std::midpoint(sumBytes, bytesOf(job.precision));
    const double values = tokensPerMicroBatch(job) * model.hidden;
    const double layerRuns = work.layersPerStage * work.microBatches;
    const double passes = (job.recompute == Recompute::Full ? 3 : 2) * layerRuns;
    const double expertShare = 1.0 * model.expertLayers() / model.layers;
    const int expertTensor = expertTensorOf(job, gpus);
    // The busiest GPU sets the pace, so every GPU is assumed to send as much as the busiest receives.
    const double routedValues = values / job.tensor * (1 + (job.expert > 1 ? job.imbalance : 0));
    ByAxis<AxisLoad> loads;

    // A layer all-reduces the outputs of its attention and its feed-forward. The output of routed experts is reduced
    // among the experts' own GPUs.
    const double withOwnFeedForward = model.sharedFfn > 0 ? 1 : 1 - expertShare;
    if (job.tensor > 1 || expertTensor > 1)
        loads[indexOf(Axis::Tensor)] = {
            2 * passes,
            {meanBytes * values * (1 + withOwnFeedForward) / 2,
             meanBytes * routedValues * model.expertsPerToken * expertTensor * expertShare / 2}};

    // Keys and values are gathered in each pass, and their gradients scattered once.
    const double keysAndValues =
        model.latentKv > 0 ? model.latentKv + model.rotarySize
                           : (model.headSize + model.valueHeadSize()) * std::max(1.0, 1.0 * model.kvHeads / job.tensor);
    if (job.context > 1)
        loads[indexOf(Axis::Context)] = {passes + layerRuns,
                                         {sumBytes * job.microBatch * job.sequence * keysAndValues}};
    if (job.expert > 1)
        loads[indexOf(Axis::Expert)] = {2 * passes * expertShare, {0, meanBytes * routedValues}};
    if (job.pipeline > 1)
        loads[indexOf(Axis::Pipeline)] = {1.0 * job.virtualStages * work.microBatches,
                                          {sumBytes * values / job.tensor}};

    // Without sharding, gradients are summed once. ZeRO 1 and 2 scatter them and gather the weights. ZeRO 3 keeps
    // neither whole, so it gathers the weights for both passes of every micro-batch, and scatters after each.
    const double weightBytes = job.zero == 0  ? sumBytes
                               : job.zero < 3 ? meanBytes
                                              : (sumBytes + 2 * bytesOf(job.precision)) / 3;
    if (gpus > job.tensor * job.pipeline || job.tensor > expertTensor * job.expert)
        loads[indexOf(Axis::Data)] = {job.zero == 0  ? 1
                                      : job.zero < 3 ? 2
                                                     : 3.0 * work.microBatches,
                                      {weightBytes * work.denseWeights, weightBytes * work.expertWeights}};
    return loads;
}

AxisDemands demandsAlong(Axis axis, const AxisLoad& load, const Fabric& fabric, const Job& job,
                         std::span<const GpuId> gpus, bool isIdeal)
{
    const Layout layout(job, static_cast<int>(gpus.size()));
    const auto groupsOf = [&](std::initializer_list<Axis> axes, LayerPart part) {
        return load.bytes[indexOf(part)] > 0 ? layout.groups(gpus, axes, part) : Grouped<GpuId>();
    };
    AxisDemands all;
    if (axis == Axis::Pipeline) {
        all = handOversOf(fabric, job, layout, gpus, load.bytes.front());
    } else if (axis == Axis::Expert) {
        const Grouped<GpuId> groups = groupsOf({axis}, LayerPart::Experts);
        for (std::size_t group = 0; group < groups.groupCount(); ++group)
            all.bytesPerGpu +=
                addDispatch(all.demands, fabric, expertChoiceOf(job.model), groups[group], load.bytes.back()) /
                groups.groupCount();
    } else if (axis == Axis::Data) {
        all = collectivesOf(job.zero == 0 ? Collective::AllReduce : Collective::AllGather,
                            {groupsOf({Axis::Context, Axis::Expert, Axis::Data}, LayerPart::Attention),
                             groupsOf({Axis::Context, Axis::Data}, LayerPart::Experts)},
                            load, fabric, isIdeal);
    } else {
        all = collectivesOf(axis == Axis::Tensor ? Collective::AllReduce : Collective::AllGather,
                            {groupsOf({axis}, LayerPart::Attention), groupsOf({axis}, LayerPart::Experts)}, load,
                            fabric, isIdeal);
    }
    all.demands.ranks.assign(gpus.begin(), gpus.end());
    return all;
}

} // namespace fabricscape
