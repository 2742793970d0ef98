#include "widgets/scene/results.h"

#include "model/base/error.h"

namespace fabricscape {
namespace {

/// Enough to fill the window's list after links between the same two racks are put together.
constexpr std::size_t hotSpotsKept = 2000;

template <class Value>
std::shared_ptr<const Value> share(Value value)
{
    return std::make_shared<const Value>(std::move(value));
}

void analyzeDamage(Results& results)
{
    const Inputs& inputs = results.inputs;
    const Fabric& fabric = results.cluster->fabric;
    std::vector<Failure> failures = inputs.degraded;
    for (const Item& item : inputs.failures)
        for (std::string& name : stillPresent(*results.cluster, item).names)
            failures.push_back({std::move(name)});
    results.damage = share(damageFrom(*results.cluster, failures, inputs.randomFailures, inputs.seed));
    results.jobs = results.healthyJobs;
    if (results.jobs) {
        if (!results.damage->empty())
            results.jobs = share(runJobs(*results.cluster, *results.damage, fabric.design->jobs, inputs.workload));
        return;
    }
    results.traffic =
        results.damage->empty()
            ? results.healthy
            : share(simulate(*results.cluster, pinnedTo(inputs.workload, *results.healthy), *results.damage));
    results.impact =
        assessImpact(fabric, inputs.workload, *results.damage, *results.healthy, *results.traffic, hotSpotsKept);
}

void analyzeWorkload(Results& results)
{
    const Inputs& inputs = results.inputs;
    const bool showsJob = inputs.job && *inputs.job < inputs.design->jobs.size();
    results.healthyJobs =
        showsJob ? share(runJobs(*results.cluster, {}, inputs.design->jobs, inputs.workload)) : nullptr;
    if (!showsJob)
        results.healthy = share(simulate(*results.cluster, inputs.workload));
}

/// A stopped job shows a phase that is cut off, whichever is asked for.
std::shared_ptr<const Traffic> trafficOfPhase(const Cluster& cluster, const Step& step, std::optional<Axis> axis)
{
    for (const Phase& phase : step.phases)
        if (phase.traffic && !phase.traffic->timeS)
            return phase.traffic;
    if (axis && step.phases[indexOf(*axis)].traffic)
        return step.phases[indexOf(*axis)].traffic;
    const std::size_t links = cluster.fabric.links.size();
    return share(Traffic{.bytes = IdVector<LinkId, LinkBytes>(links),
                         .busyS = IdVector<LinkId, float>(links),
                         .scaleUpBusyS = IdVector<GpuId, float>(cluster.fabric.gpus.size()),
                         .timeS = 0});
}

void showPhase(Results& results)
{
    if (!results.jobs)
        return;
    const Step& step = *results.step();
    const Step& healthy = *results.healthyStep();
    results.healthy = trafficOfPhase(*results.cluster, healthy, results.inputs.phase);
    results.traffic =
        results.damage->empty() ? results.healthy : trafficOfPhase(*results.cluster, step, results.inputs.phase);
    results.impact = assessImpact(results.cluster->fabric, results.inputs.workload, *results.damage, *results.healthy,
                                  *results.traffic, hotSpotsKept);
    results.impact.status = statusOf(step.stepS, healthy.stepS);
    results.impact.slowdown = results.impact.status == Status::Slowed ? *step.stepS / *healthy.stepS - 1 : 0;
    results.impact.sentence = describeStep(results.inputs.design->jobs[*results.inputs.job], step,
                                           results.damage->empty() ? nullptr : &healthy);
}

std::shared_ptr<Results> analyzeStages(const Inputs& inputs, const Results* previous,
                                       const std::function<bool()>& abandoned)
{
    const auto results = previous ? std::make_shared<Results>(*previous) : std::make_shared<Results>();
    const Inputs before = std::exchange(results->inputs, inputs);
    results->error.clear();
    bool redo = false;
    const auto stage = [&](bool changed, auto work) {
        redo = redo || changed;
        if (redo && !(abandoned && abandoned()))
            work();
    };
    stage(!previous || before.design != inputs.design, [&] { results->cluster = share(buildCluster(inputs.design)); });
    stage(before.workload != inputs.workload || before.job != inputs.job, [&] { analyzeWorkload(*results); });
    stage(before.failures != inputs.failures || before.degraded != inputs.degraded ||
              before.randomFailures != inputs.randomFailures || before.seed != inputs.seed,
          [&] { analyzeDamage(*results); });
    results->onlyPhaseChanged = !redo && before.options == inputs.options && before.phase != inputs.phase;
    stage(before.phase != inputs.phase, [&] { showPhase(*results); });
    stage(before.options != inputs.options, [&] {
        results->floor = share(buildFloorScene(*results, previous));
        results->topology = share(buildTopologyScene(*results));
    });
    return abandoned && abandoned() ? nullptr : results;
}

} // namespace

std::shared_ptr<const Results> analyze(const Inputs& inputs, const Results* previous,
                                       const std::function<bool()>& abandoned)
{
    try {
        return analyzeStages(inputs, previous, abandoned);
    } catch (const InputError& error) {
        const Inputs plain{.design = inputs.design,
                           .workload = {.collective = inputs.workload.collective,
                                        .bytes = inputs.workload.bytes,
                                        .routing = inputs.workload.routing},
                           .options = inputs.options};
        const bool isPlainer =
            inputs.job || plain.workload != inputs.workload || !inputs.degraded.empty() || inputs.randomFailures > 0;
        const auto results =
            std::make_shared<Results>(*analyze(isPlainer ? plain : Inputs{std::make_shared<const Design>()}, previous));
        results->onlyPhaseChanged = false;
        results->error = capitalized(error.what()) + ".";
        return results;
    }
}

} // namespace fabricscape
