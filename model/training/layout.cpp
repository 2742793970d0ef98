#include "model/training/layout.h"

#include "model/base/quantity.h"
#include "model/base/random.h"
#include "model/traffic/collectives.h"

namespace fabricscape {
namespace {

double modelDegree(const Job& job)
{
    return 1.0 * job.tensor * job.context * job.expert * job.pipeline;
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

std::vector<std::vector<GpuId>> placeJobs(const Fabric& fabric, std::span<const Job> jobs, std::uint64_t seed)
{
    std::vector<bool> taken(fabric.gpus.size());
    std::vector<std::vector<GpuId>> placed;
    for (const Job& job : jobs) {
        if (job.placement == Placement::Racks && trimmed(job.racks).empty())
            refuse("{} is placed on racks, but names none", job.name);
        std::vector<GpuId> gpus = gpusInRacks(fabric, job.placement == Placement::Racks ? job.racks : "");
        std::erase_if(gpus, [&](GpuId gpu) { return taken[gpu.index()]; });
        if (job.placement == Placement::Scattered)
            std::ranges::stable_sort(
                gpus, {}, [&](GpuId gpu) { return mixBits(mixBits(seed + 1) + fabric.gpus[gpu].domain.index()); });
        if (gpus.empty() || job.gpus > std::ssize(gpus))
            refuse("{} needs {}, and {} free for it", job.name, job.gpus > 0 ? counted(job.gpus, "GPU") : "GPUs",
                   counted(gpus.size(), "is", "are"));
        gpus.resize(job.gpus > 0 ? job.gpus : gpus.size());
        if (job.gpus == 0 && job.placement != Placement::Racks)
            if (DomainSplit split = splitByWholeDomains(fabric, gpus);
                whyLayoutFails(job, static_cast<int>(split.whole.size())).empty())
                gpus = std::move(split.whole);
        for (const GpuId gpu : gpus)
            taken[gpu.index()] = true;
        placed.push_back(std::move(gpus));
    }
    return placed;
}

std::string whyLayoutFails(const Job& job, int gpus)
{
    const ModelShape& model = job.model;
    if (std::fmod(gpus, modelDegree(job)) != 0)
        return fmt::format("TP × CP × EP × PP is {}, which does not divide {}", formatCount(modelDegree(job)),
                           counted(gpus, "GPU"));
    if (model.heads % job.tensor != 0)
        return fmt::format("TP {} does not divide the model's {} heads", job.tensor, model.heads);
    if (job.sequence % job.context != 0)
        return fmt::format("CP {} does not divide a sequence of {}", job.context, formatCount(job.sequence));
    if (std::max(1, model.experts) % job.expert != 0)
        return fmt::format("EP {} does not divide the model's {}", job.expert, counted(model.experts, "expert"));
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
    job.expert = nearestDivisor(std::gcd(replicas, std::max(1, job.model.experts)), job.expert);
    job.virtualStages = std::min(job.virtualStages, (job.model.layers - 1) / job.pipeline + 1);
    job.batch = replicas * std::max(1, static_cast<int>(std::lround(1.0 * job.batch / replicas)));
    job.microBatch = nearestDivisor(job.batch / replicas, job.microBatch);
    return job;
}

std::string describeLayout(const Job& job, int gpus)
{
    std::string text;
    for (const auto& [name, degree] :
         {std::pair("TP", job.tensor), {"CP", job.context}, {"EP", job.expert}, {"PP", job.pipeline}})
        if (degree > 1)
            text += fmt::format("{} {}, ", name, degree);
    return text + "DP " + formatCount(gpus / modelDegree(job));
}

Layout::Layout(const Job& job, int gpus)
{
    if (const std::string why = whyLayoutFails(job, gpus); !why.empty()) {
        const Job near = nearestLayout(job, gpus);
        refuse("{}. The nearest layout that divides is {}, with a batch of {}, micro-batches of {} and {}", why,
               describeLayout(near, gpus), formatCount(near.batch), near.microBatch,
               counted(near.virtualStages, "virtual stage"));
    }
    m_degrees = {job.tensor, job.context, job.expert, job.pipeline, static_cast<int>(gpus / modelDegree(job))};
    int next = 1;
    for (const Axis axis : parseOrder(job.order)) {
        m_strides[indexOf(axis)] = next;
        next *= degree(axis);
    }
}

std::vector<int> Layout::groupOf(int rank, std::initializer_list<Axis> axes) const
{
    std::vector<int> ranks{rank};
    for (const Axis axis : axes) {
        std::vector<int> wider;
        for (const int member : ranks)
            for (int place = 0; place < degree(axis); ++place)
                wider.push_back(member + (place - coordinate(member, axis)) * stride(axis));
        ranks = std::move(wider);
    }
    return ranks;
}

Grouped<GpuId> Layout::groups(std::span<const GpuId> gpus, std::initializer_list<Axis> axes) const
{
    Grouped<GpuId> all;
    for (int rank = 0; rank < std::ssize(gpus); ++rank) {
        if (std::ranges::any_of(axes, [&](Axis axis) { return coordinate(rank, axis) > 0; }))
            continue;
        for (const int member : groupOf(rank, axes))
            all.append(gpus[member]);
        all.closeGroup();
        std::ranges::sort(all[all.groupCount() - 1]);
    }
    return all;
}

std::vector<Job> fittedJobs(std::span<const Job> jobs, int gpus)
{
    std::vector<Job> fitted;
    for (Job job : jobs) {
        const int offered = job.gpus > 0 ? std::min(job.gpus, gpus) : gpus;
        if (offered == 0)
            break;
        const std::int64_t copy = std::int64_t{job.tensor} * job.context * job.pipeline * job.expert;
        const int taken = copy > offered ? offered : static_cast<int>(offered / copy * copy);
        const std::int64_t unit = std::max<std::int64_t>(1, taken / copy * job.expert * job.microBatch);
        job.batch = static_cast<int>(std::clamp<std::int64_t>(std::llround(1.0 * job.batch / unit) * unit, unit,
                                                              std::max<std::int64_t>(unit, 100'000'000 / unit * unit)));
        job.gpus = job.gpus == 0 && taken == gpus ? 0 : taken;
        job.placement = job.placement == Placement::Racks ? Placement::Packed : job.placement;
        fitted.push_back(nearestLayout(job, taken));
        gpus -= taken;
    }
    return fitted;
}

} // namespace fabricscape
