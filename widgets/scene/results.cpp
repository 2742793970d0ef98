#include "widgets/scene/results.h"

#include "model/base/error.h"
#include "model/base/progress.h"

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
    std::vector<Failure> failures = inputs.failures;
    for (Failure& failure : failures)
        std::erase_if(failure.names, [&](const std::string& name) { return !findTarget(*results.cluster, name); });
    results.damage = share(damageFrom(*results.cluster, failures));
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
}

void judgeCollective(Results& results)
{
    if (!results.jobs)
        results.impact = assessImpact(*results.cluster, results.inputs.workload, *results.damage, *results.healthy,
                                      *results.traffic, hotSpotsKept);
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
    results.impact = assessImpact(*results.cluster, results.inputs.workload, *results.damage, *results.healthy,
                                  *results.traffic, hotSpotsKept);
    judgeStep(results.impact, *results.cluster, results.inputs.design->jobs[*results.inputs.job], *results.damage,
              healthy, step);
}

std::shared_ptr<Results> analyzeStages(const Inputs& inputs, const Results& previous)
{
    auto results = std::make_shared<Results>(previous);
    const Inputs& before = previous.inputs;
    results->inputs = inputs;
    results->error.clear();
    bool redo = !previous.climate;
    const auto stage = [&](bool changed, auto work) {
        checkCancelled();
        redo = redo || changed;
        if (redo)
            work();
    };
    const bool isEdited =
        before.design != inputs.design || previous.cluster->bill.pricesAreHidden != inputs.audience.hidesPrices;
    if (isEdited) {
        Cluster built = buildCluster(inputs.design, previous.cluster.get());
        if (inputs.audience.hidesPrices)
            hidePrices(built);
        results->cluster = share(std::move(built));
    }
    const Cluster& cluster = *results->cluster;
    const bool routesAnew = redo || before.workload != inputs.workload || before.job != inputs.job ||
                            (isEdited && (!sameForTraffic(*before.design, *inputs.design) ||
                                          (inputs.job && before.design->jobs != inputs.design->jobs)));
    together({[&] {
                  if (routesAnew)
                      analyzeWorkload(*results);
              },
              [&] {
                  if (isEdited || !previous.climate)
                      results->climate = share(assessClimate(cluster, buildLiveNetwork(cluster, {})));
              }});
    stage(routesAnew || before.failures != inputs.failures, [&] { analyzeDamage(*results); });
    stage(isEdited, [&] { judgeCollective(*results); });
    if (isEdited || !previous.findings || before.capture != inputs.capture)
        results->findings = share(inputs.capture                     ? compareWiring(cluster.fabric, *inputs.capture)
                                  : cluster.design().guesses.empty() ? std::vector<Finding>()
                                                                     : findOddities(cluster.fabric));
    const bool looksOtherwise = before.capture != inputs.capture || before.options != inputs.options ||
                                before.audience != inputs.audience || before.leastScale != inputs.leastScale;
    results->onlyPhaseChanged = !redo && !looksOtherwise && before.phase != inputs.phase;
    stage(before.phase != inputs.phase, [&] { showPhase(*results); });
    stage(looksOtherwise, [&] {
        together({[&] { results->floor = share(buildFloorScene(*results, previous.floor ? &previous : nullptr)); },
                  [&] { results->topology = share(buildTopologyScene(*results)); },
                  [&] { results->loadDistribution = loadDistribution(*results->traffic); }});
    });
    return results;
}

} // namespace

std::shared_ptr<const Results> analyze(const Inputs& inputs, const Results* previous)
{
    try {
        return analyzeStages(inputs, previous ? *previous : Results());
    } catch (const InputError& error) {
        // First without the job and the choices that may not fit, then with the cheapest collective, then nothing.
        Inputs plain = inputs;
        plain.job.reset();
        plain.capture.reset();
        plain.workload = {.collective = inputs.workload.collective,
                          .bytes = inputs.workload.bytes,
                          .routing = inputs.workload.routing};
        if (!inputs.job && !inputs.capture && plain.workload == inputs.workload)
            plain.workload.collective = Collective::AllReduce;
        const bool isPlainer = inputs.job || inputs.capture || plain.workload != inputs.workload;
        const auto results = std::make_shared<Results>(*analyze(
            isPlainer ? plain : Inputs{.design = std::make_shared<const Design>(), .audience = inputs.audience},
            previous));
        results->onlyPhaseChanged = false;
        results->error = capitalized(error.what()) + ".";
        return results;
    }
}

std::shared_ptr<const Results> analyze(const Inputs& inputs, std::shared_ptr<const Cluster> cluster)
{
    const Results built{.inputs = inputs, .cluster = std::move(cluster)};
    return analyze(inputs, &built);
}

} // namespace fabricscape
