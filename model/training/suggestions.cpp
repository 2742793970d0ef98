#include "model/training/suggestions.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"

namespace fabricscape {
namespace {

/// No measured step had fewer tokens per GPU, so the model cannot say how much efficiency shorter pieces would lose.
constexpr int fewestTokensPerGpu = 2048;
constexpr int mostTensor = 64;
constexpr int mostStages = 128;
constexpr int mostVirtualStages = 8;
constexpr int largestMicroBatch = 8;

/// Ranks layouts without routing them, from the GPUs' own links.
class LayoutSearch {
public:
    /// `domains` maps each domain size to the number of such domains on offer.
    LayoutSearch(const SystemPart& system, std::map<int, int> domains, int mostGpus)
        : m_system(system), m_domains(std::move(domains)), m_mostGpus(mostGpus)
    {
    }

    /// Returns the candidate layouts with estimated step times, fastest first.
    std::vector<Suggestion> rank(Job job)
    {
        const bool hasExperts = job.model.experts > 0;
        job.expertTensor = hasExperts ? std::max(1, job.expertTensor) : 0;
        for (job.tensor = 1; job.tensor <= mostTensor; job.tensor *= 2)
            for (job.context = 1; job.context == 1 || job.sequence / job.context >= fewestTokensPerGpu;
                 job.context *= 2)
                for (job.expert = 1; job.expert <= std::clamp(job.model.experts, 1, 4096); ++job.expert)
                    if (std::max(1, job.model.experts) % job.expert == 0)
                        tryDepths(job);
        std::ranges::stable_sort(m_found, {}, &Suggestion::stepS);
        return std::move(m_found);
    }

    double leastMemoryBytes() const { return m_leastMemoryBytes; }

private:
    void tryDepths(Job job)
    {
        checkCancelled();
        for (job.pipeline = 1; job.pipeline <= std::min(job.model.layers, mostStages); ++job.pipeline) {
            job.virtualStages =
                job.pipeline > 1 ? std::min(mostVirtualStages, (job.model.layers - 1) / job.pipeline + 1) : 1;
            tryMicroBatches(job, false);
            tryMicroBatches(job, true);
        }
    }

    /// With `partsGroups`, tries only GPU counts so large that the groups cannot all stay inside their domains.
    void tryMicroBatches(Job job, bool partsGroups)
    {
        std::int64_t whole = 0;
        std::int64_t all = 0;
        for (const auto& [size, count] : m_domains) {
            whole += std::int64_t{count} * usableInDomain(job, 0, size);
            all += std::int64_t{count} * size;
        }
        if (partsGroups && whole == all)
            return;
        Suggestion best{.stepS = HUGE_VAL};
        for (job.microBatch = 1; job.microBatch <= largestMicroBatch; job.microBatch *= 2)
            if (const int gpus = gpusFor(job, partsGroups ? all : whole); !partsGroups || gpus > whole)
                best = std::ranges::min(best, estimate(job, gpus, partsGroups), {}, &Suggestion::stepS);
        if (std::isfinite(best.stepS))
            m_found.push_back(std::move(best));
    }

    /// Returns the most GPUs, up to `room`, that the batch divides among; 0 if not even one copy of the model fits.
    int gpusFor(const Job& job, std::int64_t room) const
    {
        const std::int64_t replica = std::int64_t{job.tensor} * job.context * job.pipeline;
        const std::int64_t mostReplicas = std::min<std::int64_t>(room, m_mostGpus) / replica;
        const std::int64_t experts = std::int64_t{std::max(1, job.expertTensor)} * job.expert * job.pipeline;
        const std::int64_t pieces = job.batch % job.microBatch == 0 ? job.batch / job.microBatch : 0;
        std::int64_t best = 0;
        for (std::int64_t divisor = 1; divisor * divisor <= pieces && divisor <= mostReplicas; ++divisor)
            for (const std::int64_t replicas : {divisor, pieces / divisor})
                if (pieces % divisor == 0 && replicas <= mostReplicas && replicas * replica % experts == 0)
                    best = std::max(best, replicas);
        return static_cast<int>(best * replica);
    }

    /// Estimates the sending time of a group of `ranks` ranks spaced `stride` apart. Each GPU sends `inside` bytes over
    /// scale-up, and each domain sends `crossing` bytes over the network.
    double sendingS(double ranks, double stride, double domain, double inside, double crossing) const
    {
        const double inDomain = std::clamp(std::floor(domain / stride), 1.0, ranks);
        const double insideS = inDomain > 1 ? inside / (m_system.scaleUpGbs * 1e9 * m_system.scaleUpEfficiency) : 0;
        const double networkGbs = m_system.adapterGbpsPerGpu() / 8 * m_system.adapterEfficiency * inDomain;
        return ranks < 2 ? 0 : std::max(insideS, inDomain < ranks ? crossing / (networkGbs * 1e9) : 0);
    }

    double domainGpus() const { return m_system.adapters() > 0 ? m_domains.rbegin()->first : HUGE_VAL; }

    ByAxis<double> estimateOnceS(const Job& job, int gpus, const ByAxis<AxisLoad>& loads, bool partsGroups) const
    {
        const auto ringS = [&](double ranks, double stride, double bytes) {
            return sendingS(ranks, stride, domainGpus(), bytes * (ranks - 1) / ranks, bytes * (ranks - 1) / ranks);
        };
        const auto& [tensor, context, expert, pipeline, data] = loads;
        const int shared = expertTensorOf(job, gpus);
        const double stageGpus = 1.0 * gpus / job.pipeline;
        // If groups are split across domains, the smallest piece sets the pace.
        const double reach = partsGroups ? std::gcd(m_domains.rbegin()->first, job.expert * shared) : domainGpus();
        const double inDomain = std::clamp(std::floor(reach / shared), 1.0, 1.0 * job.expert);
        const ExpertChoice choice = expertChoiceOf(job.model);
        const auto copies = [&](double ranks) {
            return job.expert / ranks * chanceOfPicking(choice, static_cast<int>(ranks * choice.experts / job.expert));
        };
        const double gathers = job.zero == 0 ? 2 : 1;
        return {2 * (ringS(job.tensor, 1, tensor.bytes[0]) + ringS(shared, 1, tensor.bytes[1])),
                ringS(job.context, job.tensor, context.bytes[0]),
                job.expert == 1 ? 0
                                : sendingS(job.expert, shared, reach, expert.bytes[1] * copies(1),
                                           expert.bytes[1] * copies(inDomain) * (1 - inDomain / job.expert) * inDomain),
                sendingS(job.pipeline, stageGpus, domainGpus(), 2 * pipeline.bytes[0], 2 * pipeline.bytes[0]),
                gathers * (ringS(stageGpus / job.tensor, job.tensor, data.bytes[0]) +
                           ringS(stageGpus / shared / job.expert, 1.0 * shared * job.expert, data.bytes[1]))};
    }

    /// Estimates the step with the least recomputation that fits in memory. The time is infinite if the layout does not
    /// divide or fit.
    Suggestion estimate(Job job, int gpus, bool partsGroups)
    {
        if (gpus == 0 || !whyLayoutFails(job, gpus).empty())
            return {.stepS = HUGE_VAL};
        for (const Recompute recompute : {Recompute::None, Recompute::Selective, Recompute::Full}) {
            job.recompute = recompute;
            const StepWork work = workOf(job, gpus, m_system);
            m_leastMemoryBytes = std::min(m_leastMemoryBytes, work.memoryBytes);
            if (!work.fits)
                continue;
            const ByAxis<AxisLoad> loads = loadsOf(job, gpus, work);
            const double stepS = scheduleOf(job, work, loads, estimateOnceS(job, gpus, loads, partsGroups)).stepS();
            return {std::move(job), gpus, stepS};
        }
        return {.stepS = HUGE_VAL};
    }

    const SystemPart& m_system;
    std::map<int, int> m_domains;
    int m_mostGpus;
    std::vector<Suggestion> m_found;
    double m_leastMemoryBytes = HUGE_VAL;
};

} // namespace

std::vector<Suggestion> suggestLayouts(const Cluster& cluster, const Job& job, const RunOptions& options,
                                       std::size_t count)
{
    // The estimates leave out latency and oversubscription, so more layouts are routed than are given back.
    constexpr std::size_t mostRouted = 24;
    constexpr double routedLinksBudget = 2e7;
    const Fabric& fabric = cluster.fabric;
    const std::vector<GpuId> offered = gpusInRacks(fabric, job.placement == Placement::Racks ? job.racks : "");
    const std::vector<GpuId> own = placeJobs(fabric, {&job, 1}, options.routing.seed).front().gpus;
    std::map<int, int> domains;
    for (const std::span<const GpuId> domain : splitIntoDomains(fabric, offered))
        ++domains[static_cast<int>(domain.size())];
    const SystemPart& system = fabric.systemOf(own.front());
    LayoutSearch search(system, domains, job.gpus > 0 ? job.gpus : static_cast<int>(offered.size()));
    std::vector<Suggestion> found = search.rank(job);
    if (found.empty())
        refuse("no layout fits in memory: the leanest needs {} per GPU, and {} has {}. Try ZeRO stage 3, a lower "
               "precision, "
               "or a larger batch, which lets more GPUs share the model",
               formatBytes(search.leastMemoryBytes()), system.name, formatBytes(system.memoryGb * 1e9));

    const auto affordable = static_cast<std::size_t>(routedLinksBudget / (1.0 + fabric.links.size()));
    found.resize(std::min(found.size(), std::max(count, std::min(affordable, mostRouted))));
    const Damage none;
    for (Suggestion& each : found) {
        each.job.gpus = each.gpus;
        const Step step =
            StepModel(cluster, none, placeJobs(fabric, {&each.job, 1}, options.routing.seed).front().gpus, options)
                .time(each.job);
        each.job.gpus = std::cmp_equal(each.gpus, offered.size()) ? job.gpus : each.gpus;
        each.stepS = step.stepS.value_or(HUGE_VAL);
        each.mfu = step.mfu;
    }
    std::erase_if(found, [](const Suggestion& each) { return std::isinf(each.stepS); });
    if (found.empty())
        refuse("no layout can run, since the GPUs cannot all reach each other");
    std::ranges::stable_sort(found, {}, &Suggestion::stepS);
    found.resize(std::min(found.size(), count));
    return found;
}

Job usualLayout(Job job, int gpus, const SystemPart& system)
{
    constexpr int widestTensor = 8;
    constexpr int mostExpertGpus = 64;
    constexpr int mostVirtualStages = 4;
    constexpr double largeModelWidth = 8192;
    constexpr double mostShareOfMemory = 0.75; // It leaves room for a longer sequence or a larger micro-batch.
    const bool hasExperts = job.model.experts > 0;
    job.gpus = gpus;
    job.context = job.microBatch = job.zero = 1;
    job.expertTensor = 0;
    job.tensor = hasExperts ? 1 : job.model.hidden >= largeModelWidth ? widestTensor : widestTensor / 2;
    job.expert = hasExperts ? std::min({job.model.experts, mostExpertGpus, gpus}) : 1;
    job.batch = std::max(gpus / 2, 4 * gpus / job.tensor);
    Job fitted = job;
    for (job.pipeline = 1; job.pipeline <= job.model.layers && job.pipeline <= gpus; job.pipeline *= 2) {
        job.virtualStages = job.pipeline == 1 ? 1 : std::clamp(job.model.layers / job.pipeline, 1, mostVirtualStages);
        for (const Recompute recompute : {Recompute::None, Recompute::Selective}) {
            job.recompute = recompute;
            fitted = fittedJobs({&job, 1}, gpus).front();
            fitted.placement = job.placement;
            if (system.tflopsAt(job.precision) == 0 ||
                workOf(fitted, fitted.gpus, system).memoryBytes <= mostShareOfMemory * system.memoryGb * 1e9)
                return fitted;
        }
    }
    return fitted;
}

} // namespace fabricscape
