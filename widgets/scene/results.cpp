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
    results.traffic =
        results.damage->empty() ? results.healthy : share(simulate(fabric, inputs.workload, *results.damage));
    results.impact =
        assessImpact(fabric, inputs.workload, *results.damage, *results.healthy, *results.traffic, hotSpotsKept);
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
    stage(before.workload != inputs.workload,
          [&] { results->healthy = share(simulate(results->cluster->fabric, inputs.workload)); });
    stage(before.failures != inputs.failures || before.degraded != inputs.degraded ||
              before.randomFailures != inputs.randomFailures || before.seed != inputs.seed,
          [&] { analyzeDamage(*results); });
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
            plain.workload != inputs.workload || !inputs.degraded.empty() || inputs.randomFailures > 0;
        const auto results =
            std::make_shared<Results>(*analyze(isPlainer ? plain : Inputs{std::make_shared<const Design>()}, previous));
        results->error = capitalized(error.what()) + ".";
        return results;
    }
}

} // namespace fabricscape
