#include "model/workload/workload.h"

#include "model/base/mapped.h"
#include "model/base/overloaded.h"
#include "model/traffic/rerouting.h"

namespace fabricscape {
namespace {

Run runOfTraffic(std::shared_ptr<const Traffic> traffic)
{
    return {.timeS = traffic->timeS,
            .phases = {{std::nullopt, traffic, traffic->scaleOutBytes, traffic->timeS.value_or(0)}},
            .gpus = traffic->ranks,
            .cutOffGpus = traffic->cutOff.size(),
            .spares = traffic->spares,
            .scaleUpBytes = traffic->scaleUpBytes,
            .scaleOutBytes = traffic->scaleOutBytes};
}

Run runOfStep(const Job& job, const Step& step)
{
    Run run{.timeS = step.stepS,
            .gpus = step.gpus,
            .cutOffGpus = step.cutOffGpus,
            .spares = step.spares,
            .scaleUpBytes = step.scaleUpBytes,
            .scaleOutBytes = step.scaleOutBytes,
            .computeBytesPerGpu = step.work.memoryTrafficBytes,
            .workPerGpu = 1.0 * job.batch * job.sequence / step.gpus,
            .job = job};
    for (const Axis axis : allOf<Axis>())
        if (const Phase& phase = step.phases[indexOf(axis)]; phase.traffic)
            run.phases.push_back({axis, phase.traffic, phase.traffic->scaleOutBytes * phase.times, phase.exposedS});
    return run;
}

} // namespace

Workload chooseWorkload(const CollectiveWorkload& collective, std::vector<Job> jobs, std::string_view jobName)
{
    const Job* named = findByName(jobs, jobName);
    if (!named)
        return collective;
    const std::size_t followed = named - jobs.data();
    return TrainingJobs{std::move(jobs), followed, collective.options()};
}

RunOptions optionsOf(const Workload& workload)
{
    return std::visit(Overloaded{[](const CollectiveWorkload& collective) { return collective.options(); },
                                 [](const auto& other) { return other.options; }},
                      workload);
}

Workload routedBy(Workload workload, Routing routing)
{
    std::visit(Overloaded{[&](CollectiveWorkload& collective) { collective.routing.routing = routing; },
                          [&](auto& other) { other.options.routing.routing = routing; }},
               workload);
    return workload;
}

std::optional<Axis> Run::heaviestAxis() const
{
    return phases.empty() ? std::nullopt : std::ranges::max(phases, {}, &RunPhase::scaleOutBytes).axis;
}

Run runWorkload(const Cluster& cluster, const Workload& workload, const Damage& damage, const Run* healthy)
{
    const auto runCollective = [&](CollectiveWorkload collective) {
        if (healthy) {
            if (auto rerouted = reroute(cluster, healthy->phases.front().traffic, damage))
                return runOfTraffic(std::move(rerouted));
            collective.algorithm = healthy->phases.front().traffic->algorithm;
        }
        return runOfTraffic(std::make_shared<const Traffic>(simulate(cluster, collective, damage)));
    };
    const auto runFlows = [&](const ListedFlows& listed) {
        const auto outcome =
            std::make_shared<const FlowsOutcome>(simulateFlows(cluster, *listed.flows, listed.options, damage));
        Run run = runOfTraffic({outcome, &outcome->traffic});
        run.flows = outcome;
        return run;
    };
    const auto runTraining = [&](const TrainingJobs& training) {
        std::vector<JobOutcome> outcomes = runJobs(cluster, damage, training.jobs, training.options,
                                                   healthy ? *healthy->outcomes : std::span<const JobOutcome>());
        return followJob({.outcomes = std::make_shared<const std::vector<JobOutcome>>(std::move(outcomes))}, training);
    };
    return std::visit(Overloaded{runCollective, runFlows, runTraining}, workload);
}

Run followJob(const Run& run, const TrainingJobs& training)
{
    const JobOutcome& outcome = run.outcomes->at(training.followed);
    Run followed = runOfStep(training.jobs[training.followed], outcome.alone);
    followed.outcome = &outcome;
    followed.outcomes = run.outcomes;
    return followed;
}

double retimedS(const Run& healthy, const std::function<double(const Traffic&)>& phaseS)
{
    const Step* step = healthy.step();
    if (!step)
        return phaseS(*healthy.phases.front().traffic);
    ByAxis<double> onceS{};
    for (const RunPhase& phase : healthy.phases)
        onceS[indexOf(*phase.axis)] = phaseS(*phase.traffic);
    return scheduleOf(*healthy.job, step->work, loadsOf(*healthy.job, step->gpus, step->work), onceS).stepS();
}

std::optional<Workload> confinedTo(const Fabric& fabric, const Workload& workload, std::span<const RackId> racks)
{
    if (racks.empty() || std::holds_alternative<ListedFlows>(workload))
        return std::nullopt;
    const std::string ranges =
        formatRackRanges(rangesOf(mapped(racks, [&](RackId rack) { return fabric.racks[rack].number; })));
    const std::vector<GpuId> gpus = gpusInRacks(fabric, ranges);
    if (const auto* training = std::get_if<TrainingJobs>(&workload)) {
        std::vector<Job> jobs = fittedJobs({&training->jobs[training->followed], 1}, static_cast<int>(gpus.size()),
                                           fabric.domains[fabric.gpus[gpus.front()].domain].gpus);
        if (jobs.empty())
            return std::nullopt;
        jobs.front().placement = Placement::Racks;
        jobs.front().racks = ranges;
        return TrainingJobs{std::move(jobs), 0, training->options};
    }
    CollectiveWorkload collective = std::get<CollectiveWorkload>(workload);
    collective.racks = ranges;
    collective.gpus = static_cast<int>(gpus.size() - gpus.size() % std::max(1, collective.groupSize));
    return collective;
}

Demands demandsOfPhase(const Fabric& fabric, const Workload& workload, const Run& healthy, const RunPhase& phase)
{
    const auto ofCollective = [&](const CollectiveWorkload& collective) {
        return demandsOf(fabric, collective, phase.traffic->algorithm);
    };
    const auto ofFlows = [&](const ListedFlows& listed) { return demandsOfFlows(fabric, *listed.flows); };
    const auto ofTraining = [&](const TrainingJobs& training) {
        const Step& step = *healthy.step();
        const AxisLoad load = loadsOf(*healthy.job, step.gpus, step.work)[indexOf(*phase.axis)];
        return demandsAlong(*phase.axis, load, fabric, *healthy.job, healthy.outcome->gpus, training.options.ideal)
            .demands;
    };
    return std::visit(Overloaded{ofCollective, ofFlows, ofTraining}, workload);
}

Reruns prepareReruns(const Cluster& cluster, const Workload& workload, const Run& healthy)
{
    const RunOptions options = optionsOf(workload);
    const auto ofCollective = [&](const CollectiveWorkload& collective) -> Reruns {
        const std::shared_ptr<const Traffic> whole = healthy.phases.front().traffic;
        const auto demands = std::make_shared<const Demands>(demandsOf(cluster.fabric, collective, whole->algorithm));
        return {demands->ranks, [=, &cluster](const Damage& damage) {
                    if (auto rerouted = reroute(cluster, whole, damage))
                        return runOfTraffic(std::move(rerouted));
                    return runOfTraffic(std::make_shared<const Traffic>(runDemands(
                        cluster, sharedLiveNetwork(cluster, damage), damage, *demands, whole->algorithm, options)));
                }};
    };
    const auto ofFlows = [&](const ListedFlows& listed) -> Reruns {
        std::vector<GpuId> gpus;
        for (const Flow& flow : *listed.flows)
            gpus.insert(gpus.end(), {flow.from, flow.to});
        return {gpus, [&cluster, listed](const Damage& damage) { return runWorkload(cluster, listed, damage); }};
    };
    const auto ofTraining = [&](const TrainingJobs&) -> Reruns {
        const std::vector<GpuId>& gpus = healthy.outcome->gpus;
        const Damage none;
        const auto demands = std::make_shared<const ByAxis<AxisDemands>>(
            StepModel(cluster, none, gpus, options).demandsOf(*healthy.job));
        return {gpus, [&cluster, options, demands, healthy](const Damage& damage) {
                    StepModel model(cluster, damage, healthy.outcome->gpus, options);
                    model.startFrom(healthy.step());
                    model.useDemands(*demands);
                    return runOfStep(*healthy.job, model.time(*healthy.job));
                }};
    };
    return std::visit(Overloaded{ofCollective, ofFlows, ofTraining}, workload);
}

} // namespace fabricscape
