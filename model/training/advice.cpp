#include "model/training/advice.h"

#include "model/traffic/fair_share.h"

namespace fabricscape {
namespace {

/// A phase is one flow, whose weights are the shares of each link's time that it takes when alone.
void addPhaseFlow(SharingProblem& problem, const Traffic& traffic, double size)
{
    for (const LinkId link : traffic.bytes.ids())
        for (const std::uint32_t way : {0, 1})
            if (traffic.bytes[link][way] > 0)
                problem.usages.append(
                    {2 * link.index() + way, static_cast<float>(traffic.utilization(link) * traffic.bytes[link][way] /
                                                                std::ranges::max(traffic.bytes[link]))});
    // An extra capacity of 1 keeps the phase from running faster than it does alone.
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

/// Notes what a part-filled domain among a job's GPUs costs it.
void weighWholeDomains(const Cluster& cluster, const Job& job, const RunOptions& options, JobOutcome& outcome)
{
    const Fabric& fabric = cluster.fabric;
    std::vector<GpuId> whole = nearestWholeDomains(fabric, outcome.gpus);
    if (whole.empty() || !outcome.alone.stepS)
        return;
    // Whole domains that hold whole copies of the model keep the layout as it is, so that only the size differs.
    const std::int64_t copy = gpusPerCopy(job, outcome.alone.gpus);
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
                                const RunOptions& options, std::span<const JobOutcome> healthy)
{
    const std::vector<PlacedJob> placed = placeJobs(cluster.fabric, jobs, options.routing.seed);
    std::vector<JobOutcome> outcomes;
    std::vector<const Traffic*> heaviest;
    const auto modelOf = [&](std::size_t index) {
        StepModel model(cluster, damage, placed[index].gpus, options);
        model.startFrom(healthy.empty() ? nullptr : &healthy[index].alone);
        return model;
    };
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        outcomes.push_back({modelOf(index).time(jobs[index]), {}, placed[index].gpus});
        Step& step = outcomes.back().alone;
        step.spares = placed[index].spares;
        const Job& job = jobs[index];
        step.partsExpertGroups =
            expertShareOnNetwork(step) > 0.0 && step.spares.empty() &&
            job.expert * expertTensorOf(job, step.gpus) <= cluster.bill.scaleUp.largestDomainGpus &&
            usableInDomain(job, step.gpus, cluster.bill.scaleUp.largestDomainGpus) <
                cluster.bill.scaleUp.largestDomainGpus;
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
        outcomes[index].sharedStepS = modelOf(index).time(jobs[index], stretch).stepS;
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
