#include "model/training/advice.h"

#include "model/traffic/fair_share.h"

namespace fabricscape {
namespace {

/// No measured step had fewer, so the model cannot say how much efficiency shorter pieces would lose.
constexpr int fewestTokensPerGpu = 2048;

/// Adds a layout that divides and fits, with the least recomputation that makes it fit.
void addIfItFits(std::vector<Suggestion>& candidates, const StepModel& model, Job job)
{
    if (!whyLayoutFails(job, model.gpus()).empty())
        return;
    for (const Recompute recompute : {Recompute::None, Recompute::Full}) {
        job.recompute = recompute;
        const StepWork work = workOf(job, model.gpus(), model.system());
        // No layout beats its computing, its bubble, and its tensor traffic at scale-up's full speed.
        const double tensorS = 8.0 * (job.tensor - 1) / job.tensor * work.layersPerStage * job.microBatch *
                               job.sequence / job.context * job.model.hidden * 2 / (model.system().scaleUpGbs * 1e9);
        if (work.fits)
            return candidates.push_back(
                {job, (work.microBatchS + tensorS) * work.microBatches * (1 + work.bubbleShare)});
    }
}

/// Each has a step time that it cannot beat, and the shortest comes first.
std::vector<Suggestion> candidateLayouts(const StepModel& model, Job job)
{
    std::vector<Suggestion> candidates;
    for (job.tensor = 1; job.tensor <= 64; job.tensor *= 2)
        for (job.context = 1; job.context == 1 || job.sequence / job.context >= fewestTokensPerGpu; job.context *= 2)
            for (job.expert = 1; job.expert <= std::max(1, job.model.experts); job.expert *= 2)
                for (job.pipeline = 1; job.pipeline <= std::min(job.model.layers, 128); ++job.pipeline) {
                    job.virtualStages = job.pipeline > 1 ? std::min(8, (job.model.layers - 1) / job.pipeline + 1) : 1;
                    addIfItFits(candidates, model, job);
                }
    std::ranges::stable_sort(candidates, {}, &Suggestion::stepS);
    return candidates;
}

/// A phase is one flow, whose weights are the shares of each link's time that it takes when alone.
void addPhaseFlow(SharingProblem& problem, const Traffic& traffic, double size)
{
    for (const LinkId link : traffic.bytes.ids())
        for (const std::uint32_t way : {0, 1})
            if (traffic.bytes[link][way] > 0)
                problem.usages.append(
                    {2 * link.index() + way, static_cast<float>(traffic.utilization(link) * traffic.bytes[link][way] /
                                                                std::ranges::max(traffic.bytes[link]))});
    // It never runs faster than alone.
    problem.usages.append({static_cast<std::uint32_t>(problem.capacities.size())});
    problem.capacities.push_back(1);
    problem.usages.closeGroup();
    problem.sizes.push_back(size);
}

double stretchAmong(const Traffic& own, const std::vector<const Traffic*>& others)
{
    constexpr double unending = 1e9;
    SharingProblem problem{std::vector<double>(2 * own.bytes.size(), 1)};
    addPhaseFlow(problem, own, 1);
    for (const Traffic* other : others)
        addPhaseFlow(problem, *other, unending);
    const double stretch = finishTimes(problem).front();
    return stretch > 1 + 1e-5 ? stretch : 1;
}

/// Notes the spares that a job leaves, or else what a part-filled domain among its GPUs costs it.
void weighWholeDomains(const Cluster& cluster, const Job& job, const RunOptions& options, JobOutcome& outcome)
{
    const Fabric& fabric = cluster.fabric;
    if (job.gpus == 0 && job.placement != Placement::Racks && outcome.gpus.size() < fabric.gpus.size())
        if (DomainSplit all = splitByWholeDomains(fabric, gpusInRacks(fabric, ""));
            all.whole.size() == outcome.gpus.size())
            outcome.alone.spares = std::move(all.spares);
    std::vector<GpuId> whole = nearestWholeDomains(fabric, outcome.gpus);
    if (whole.empty() || !outcome.alone.stepS)
        return;
    // Whole domains that hold whole copies of the model keep the layout as it is, so that only the size differs.
    const std::int64_t copy = std::int64_t{job.tensor} * job.context * job.expert * job.pipeline;
    const std::int64_t stride = std::lcm<std::int64_t>(copy, fabric.domains[fabric.gpus[whole.front()].domain].gpus);
    whole.resize(std::ssize(whole) / stride * stride);
    if (whole.empty())
        return;
    const auto gpus = static_cast<int>(whole.size());
    Job resized = job;
    resized.batch = static_cast<int>(std::int64_t{job.batch} * gpus / outcome.alone.gpus);
    const Damage none;
    if (const Step step = StepModel(cluster, none, std::move(whole), options).time(nearestLayout(resized, gpus));
        step.stepS)
        outcome.alone.onWholeDomains = {gpus, step.mfu};
}

} // namespace

std::vector<Suggestion> suggestLayouts(const StepModel& model, const Job& job, std::size_t count)
{
    std::vector<Suggestion> best;
    for (const Suggestion& candidate : candidateLayouts(model, job)) {
        if (best.size() == count && candidate.stepS >= best.back().stepS)
            break;
        if (const Step step = model.time(candidate.job); step.stepS)
            best.push_back({candidate.job, *step.stepS, step.mfu});
        std::ranges::stable_sort(best, {}, &Suggestion::stepS);
        best.resize(std::min(best.size(), count));
    }
    return best;
}

std::optional<NetworkNeed> leastNetwork(const Cluster& cluster, const std::vector<GpuId>& gpus, const Job& job,
                                        const RunOptions& options, double share)
{
    const Fabric& fabric = cluster.fabric;
    const int topTier = static_cast<int>(cluster.bill.network(Network::Compute).linksByTier.size()) - 1;
    std::optional<NetworkNeed> need;
    for (double speed = 1.0 / 8; speed <= 4 && !need; speed *= 2) {
        for (int thinning = 1; thinning <= (topTier > 0 ? 16 : 1); thinning *= 2) {
            Damage scaled;
            for (const LinkId link : fabric.links.ids())
                scaled.remaining.add(static_cast<float>(speed / (fabric.tierOf(link) == topTier ? thinning : 1)));
            const StepModel model(cluster, scaled, gpus, options);
            const Step step = model.time(job);
            if (!step.stepS || step.exposedS > share * *step.stepS)
                break;
            need = {speed *
                        (model.system().adapterGbps > 0 ? model.system().adapterGbps : model.system().torusLinkGbps()),
                    thinning, step.exposedS / *step.stepS};
        }
    }
    return need;
}

std::vector<JobOutcome> runJobs(const Cluster& cluster, const Damage& damage, std::span<const Job> jobs,
                                const RunOptions& options)
{
    const std::vector<std::vector<GpuId>> placed = placeJobs(cluster.fabric, jobs, options.routing.seed);
    std::vector<JobOutcome> outcomes;
    std::vector<const Traffic*> heaviest;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        outcomes.push_back({StepModel(cluster, damage, placed[index], options).time(jobs[index]), {}, placed[index]});
        const Step& step = outcomes.back().alone;
        const Phase& phase = *std::ranges::max_element(step.phases, {}, [](const Phase& each) {
            return each.traffic ? each.traffic->scaleOutBytes * each.times : -1;
        });
        heaviest.push_back(step.stepS ? phase.traffic.get() : nullptr);
        if (damage.empty())
            weighWholeDomains(cluster, jobs[index], options, outcomes.back());
    }
    for (std::size_t index = 0; index < jobs.size() && jobs.size() > 1; ++index) {
        std::vector<const Traffic*> others = heaviest;
        others[index] = nullptr;
        std::erase(others, nullptr);
        ByAxis<double> stretch{};
        std::ranges::transform(outcomes[index].alone.phases, stretch.begin(), [&](const Phase& phase) {
            return phase.traffic ? stretchAmong(*phase.traffic, others) : 1;
        });
        outcomes[index].sharedStepS =
            StepModel(cluster, damage, placed[index], options).time(jobs[index], stretch).stepS;
    }
    return outcomes;
}

std::optional<RunCost> costOfRun(const Cluster& cluster, const Job& job, const Step& step)
{
    if (!step.stepS || job.tokens <= 0)
        return std::nullopt;
    const double days = job.tokens / job.batch / job.sequence * *step.stepS / 86400;
    const std::optional<double> hourUsd = cluster.bill.usdPerGpuHour;
    return RunCost{days, hourUsd ? std::optional(*hourUsd * 24 * days * step.gpus) : std::nullopt};
}

} // namespace fabricscape
