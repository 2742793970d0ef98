#include "model/training/layout.h"

#include "model/base/quantity.h"
#include <cmath>
#include <numeric>
#include <utility>

namespace fabricscape {
namespace {

bool divides(double part, int whole)
{
    return std::fmod(whole, part) == 0;
}

double unfoldedDegree(const Job& job)
{
    return 1.0 * job.tensor * job.context * job.expert * job.pipeline;
}

bool isFolded(const Job& job, int gpus)
{
    return expertTensorOf(job, gpus) != job.tensor || !divides(unfoldedDegree(job), gpus);
}

/// The divisor of `whole` nearest to `wanted` by ratio, and no more than `most`.
int nearestDivisor(int whole, int wanted, int most = std::numeric_limits<int>::max())
{
    int best = 1;
    for (int divisor = 2; divisor <= std::min({whole, most, 2 * wanted + 1}); ++divisor)
        if (whole % divisor == 0 &&
            std::abs(std::log(1.0 * divisor / wanted)) < std::abs(std::log(1.0 * best / wanted)))
            best = divisor;
    return best;
}

std::vector<Axis> parseOrder(const std::string& text)
{
    std::vector<Axis> order;
    for (const std::string_view word : splitAt(text, "-, \t\n\v\f\r")) {
        const Axis axis = within("the order", [&] { return parseEnum<Axis>(word); });
        if (std::ranges::count(order, axis) > 0)
            refuse("the order names {} twice", nameOf(axis));
        order.push_back(axis);
    }
    for (const Axis axis : {Axis::Tensor, Axis::Context, Axis::Expert, Axis::Data, Axis::Pipeline})
        if (std::ranges::count(order, axis) == 0)
            order.push_back(axis);
    return order;
}

} // namespace

int expertTensorOf(const Job& job, int gpus)
{
    if (job.model.experts == 0)
        return job.tensor;
    return job.expertTensor > 0 ? job.expertTensor : divides(unfoldedDegree(job), gpus) ? job.tensor : 1;
}

std::int64_t gpusPerCopy(const Job& job, int gpus)
{
    const std::int64_t attention = std::int64_t{job.tensor} * job.context;
    const std::int64_t experts = std::int64_t{expertTensorOf(job, gpus)} * job.expert;
    return job.pipeline * (isFolded(job, gpus) ? std::lcm(attention, experts) : attention * job.expert);
}

std::string whyLayoutFails(const Job& job, int gpus)
{
    const ModelShape& model = job.model;
    if (const double degree = 1.0 * job.tensor * job.context * job.pipeline; !divides(degree, gpus))
        return fmt::format("TP × CP × PP is {}, which does not divide {}", formatCount(degree), counted(gpus, "GPU"));
    if (std::max(1, model.experts) % job.expert != 0)
        return fmt::format("EP {} does not divide the model's {}", job.expert, counted(model.experts, "expert"));
    if (const double degree = 1.0 * expertTensorOf(job, gpus) * job.expert * job.pipeline; !divides(degree, gpus))
        return fmt::format("{}EP × PP is {}, which does not divide {}",
                           expertTensorOf(job, gpus) > 1 ? "expert TP × " : "", formatCount(degree),
                           counted(gpus, "GPU"));
    if (model.heads % job.tensor != 0)
        return fmt::format("TP {} does not divide the model's {} heads", job.tensor, model.heads);
    if (job.sequence % job.context != 0)
        return fmt::format("CP {} does not divide a sequence of {}", job.context, formatCount(job.sequence));
    if (job.pipeline > model.layers || (job.pipeline > 1 && job.pipeline * (job.virtualStages - 1) >= model.layers))
        return fmt::format("{} stages of {} each are more than the model's {} layers fill", job.pipeline,
                           counted(job.virtualStages, "part"), model.layers);
    if (const std::int64_t replicas = gpus / (job.tensor * job.context * job.pipeline);
        job.batch % (replicas * job.microBatch) != 0)
        return fmt::format("a batch of {} does not divide among {} in micro-batches of {}", formatCount(job.batch),
                           counted(replicas, "copy of the model", "copies of the model"), job.microBatch);
    return {};
}

Job nearestLayout(Job job, int gpus)
{
    job.tensor = nearestDivisor(std::gcd(gpus, job.model.heads), job.tensor);
    job.pipeline = nearestDivisor(gpus / job.tensor, job.pipeline, job.model.layers);
    job.context = nearestDivisor(std::gcd(gpus / job.tensor / job.pipeline, job.sequence), job.context);
    const int replicas = gpus / job.tensor / job.pipeline / job.context;
    job.expert = nearestDivisor(std::gcd(gpus / job.pipeline, std::max(1, job.model.experts)), job.expert);
    if (job.expertTensor > 0)
        job.expertTensor = nearestDivisor(gpus / job.pipeline / job.expert, job.expertTensor);
    job.virtualStages = std::min(job.virtualStages, (job.model.layers - 1) / job.pipeline + 1);
    job.batch = replicas * std::max(1, static_cast<int>(std::lround(1.0 * job.batch / replicas)));
    job.microBatch = nearestDivisor(job.batch / replicas, job.microBatch);
    return job;
}

int dataDegreeOf(const Job& job, int gpus)
{
    return static_cast<int>(gpus / (isFolded(job, gpus) ? 1.0 * expertTensorOf(job, gpus) * job.expert * job.pipeline
                                                        : unfoldedDegree(job)));
}

std::string describeLayout(const Job& job, int gpus)
{
    std::string text;
    for (const auto& [name, degree] :
         {std::pair("TP", job.tensor), {"CP", job.context}, {"EP", job.expert}, {"PP", job.pipeline}})
        if (degree > 1)
            text += fmt::format("{} {}, ", name, degree);
    if (const int shared = expertTensorOf(job, gpus); shared != job.tensor)
        text += fmt::format("expert TP {}, ", shared);
    return text + "DP " + formatCount(dataDegreeOf(job, gpus));
}

void requireLayout(const Job& job, int gpus)
{
    if (const std::string why = whyLayoutFails(job, gpus); !why.empty()) {
        const Job near = nearestLayout(job, gpus);
        refuse("{}. The nearest layout that divides is {}, with a batch of {}, micro-batches of {} and {}", why,
               describeLayout(near, gpus), formatCount(near.batch), near.microBatch,
               counted(near.virtualStages, "virtual stage"));
    }
}

Layout::Layout(const Job& job, int gpus)
{
    requireLayout(job, gpus);
    const int data = dataDegreeOf(job, gpus);
    auto& [attention, experts] = m_grids;
    attention.degrees = {job.tensor, job.context, job.expert, job.pipeline, data};
    experts.degrees = {job.tensor, job.context, job.expert, 1, data};
    std::vector<Axis> order = parseOrder(job.order);
    const auto setStrides = [&](Grid& grid) {
        int next = 1;
        for (const Axis axis : order)
            grid.strides[indexOf(axis)] = std::exchange(next, next * grid.degrees[indexOf(axis)]);
    };
    if (isFolded(job, gpus))
        attention.degrees = {job.tensor, job.context, 1, job.pipeline,
                             gpus / (job.tensor * job.context * job.pipeline)};
    setStrides(attention);
    if (isFolded(job, gpus)) {
        experts.degrees = {expertTensorOf(job, gpus), 1, job.expert, 1, data};
        order = parseOrder({});
    }
    setStrides(experts);
}

int Layout::placeOf(int rank, LayerPart part) const
{
    const int stride = stageStride();
    return part == LayerPart::Attention
               ? rank
               : rank % stride + rank / stride / degree(Axis::Pipeline, LayerPart::Attention) * stride;
}

std::vector<int> Layout::groupOf(int rank, std::initializer_list<Axis> axes, LayerPart part) const
{
    const Grid& grid = m_grids[indexOf(part)];
    std::vector<int> places{placeOf(rank, part)};
    for (const Axis axis : axes) {
        const int stride = grid.strides[indexOf(axis)];
        std::vector<int> wider;
        for (const int member : places)
            for (int along = 0; along < degree(axis, part); ++along)
                wider.push_back(member + (along - member / stride % degree(axis, part)) * stride);
        places = std::move(wider);
    }
    if (part == LayerPart::Experts)
        for (const int stride = stageStride(); int& place : places)
            place = place % stride +
                    (place / stride * degree(Axis::Pipeline, LayerPart::Attention) + stageOf(rank)) * stride;
    return places;
}

Grouped<GpuId> Layout::groups(std::span<const GpuId> gpus, std::initializer_list<Axis> axes, LayerPart part) const
{
    Grouped<GpuId> all;
    std::vector<bool> isGrouped(gpus.size());
    for (int rank = 0; rank < std::ssize(gpus); ++rank) {
        if (isGrouped[rank])
            continue;
        for (const int member : groupOf(rank, axes, part)) {
            isGrouped[member] = true;
            all.append(gpus[member]);
        }
        all.closeGroup();
        std::ranges::sort(all[all.groupCount() - 1]);
    }
    return all;
}

} // namespace fabricscape
