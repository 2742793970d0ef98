#include "widgets/paint/shown_snapshot.h"

#include "model/design/rack_load.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

/// A stopped run shows a phase that is cut off, whichever is asked for.
std::shared_ptr<const Traffic> trafficOfPhase(const Fabric& fabric, const Run& run, std::optional<Axis> axis)
{
    for (const RunPhase& phase : run.phases)
        if (!phase.traffic->timeS)
            return phase.traffic;
    for (const RunPhase& phase : run.phases)
        if (!phase.axis || phase.axis == axis)
            return phase.traffic;
    return std::make_shared<const Traffic>(Traffic{.bytes = IdVector<LinkId, LinkBytes>(fabric.links.size()),
                                                   .busyS = IdVector<LinkId, float>(fabric.links.size()),
                                                   .scaleUpBusyS = IdVector<GpuId, float>(fabric.gpus.size()),
                                                   .timeS = 0});
}

void showPhase(ShownSnapshot& shown)
{
    const Fabric& fabric = shown.cluster->fabric;
    const std::optional<Axis> phase = shown.settings.phase;
    shown.healthyTraffic.update(std::tuple(shown.healthy.identity(), phase),
                                [&] { return trafficOfPhase(fabric, *shown.healthy, phase); });
    shown.traffic.update(std::tuple(shown.run.identity(), phase, shown.healthyTraffic.identity()),
                         [&]() -> std::shared_ptr<const Traffic> {
                             return shown.damage->empty() ? shown.healthyTraffic
                                                          : trafficOfPhase(fabric, *shown.run, phase);
                         });
    shown.hotSpots.update(std::tuple(shown.traffic.identity()), [&] {
        return shown.traffic == shown.impact->traffic ? shown.impact->hotSpots
                                                      : findHotSpots(*shown.healthyTraffic, *shown.traffic);
    });
}

void addPattern(ShownSnapshot& shown)
{
    if (!shown.settings.withPattern && !shown.options().overlaysPattern) {
        shown.pattern = {};
        return;
    }
    const Fabric& fabric = shown.cluster->fabric;
    const std::optional<Axis> axis = shown.patternAxis();
    const GpuId followed(shown.options().followedGpu);
    shown.pattern.update(std::tuple(shown.healthy.identity(), axis, followed), [&] {
        for (const RunPhase& phase : shown.healthy->phases)
            if (!phase.axis || phase.axis == axis)
                return readPattern(fabric, demandsOfPhase(fabric, shown.workload(), *shown.healthy, phase), followed);
        return TrafficPattern();
    });
}

void sumForPainting(ShownSnapshot& shown)
{
    const std::shared_ptr<const std::string> plan = shown.design().floorPlan.imageBase64;
    shown.floorPlan.update(std::tuple(plan), [&] {
        return QImage::fromData(QByteArray::fromBase64(plan ? QByteArray::fromStdString(*plan) : QByteArray()))
            .convertToFormat(QImage::Format_ARGB32_Premultiplied);
    });
    const std::tuple inputs(shown.cluster.identity(), shown.traffic.identity(), shown.failures.identity(),
                            shown.findings.identity(), shown.options());
    together({[&] { shown.floor.update(inputs, [&] { return buildFloorScene(shown); }); },
              [&] { shown.topology.update(inputs, [&] { return buildTopologyScene(shown); }); },
              [&] {
                  shown.loadDistribution.update(std::tuple(shown.traffic.identity()),
                                                [&] { return loadDistribution(*shown.traffic); });
              }});
    shown.scale = shown.floor->scale;
}

void addTimeLapse(ShownSnapshot& shown)
{
    try {
        if (const std::optional<std::uint64_t> seed = shown.settings.timeLapseSeed)
            return shown.timeLapse.update(std::tuple(shown.uptime.identity(), seed),
                                          [&] { return playFailures(*shown.cluster, *shown.uptime, *seed); });
    } catch (const InputError& error) {
        shown.error = asSentence(error.what());
    }
    shown.settings.timeLapseSeed.reset();
    shown.timeLapse = {};
}

/// First without the job and the choices that may not fit, and then with the collective that is cheapest to route.
ShowSettings plainerThan(const ShowSettings& settings)
{
    ShowSettings plain = settings;
    plain.job.clear();
    plain.capture.reset();
    plain.collective = {.collective = settings.collective.collective,
                        .bytes = settings.collective.bytes,
                        .routing = settings.collective.routing};
    if (plain == settings)
        plain.collective.collective = Collective::AllReduce;
    return plain;
}

/// One design by itself. `jobs` are those that `settings` may name.
ShownSnapshot showAlone(const std::shared_ptr<const Design>& design, const std::vector<Job>& jobs,
                        const ShowSettings& settings, const ShownSnapshot& previous)
{
    ShownSnapshot shown = previous;
    shown.settings = settings;
    shown.second.reset();
    shown.error.clear();
    try {
        static_cast<Snapshot&>(shown) = analyze({.design = design,
                                                 .workload = chooseWorkload(settings.collective, jobs, settings.job),
                                                 .failures = settings.failures,
                                                 .withUptime = true,
                                                 .hidesPrices = settings.audience.hidesPrices,
                                                 .capture = settings.capture},
                                                previous);
    } catch (const InputError& error) {
        const ShowSettings plain = plainerThan(settings);
        shown = plain != settings
                    ? showAlone(design, jobs, plain, previous)
                    : showAlone(std::make_shared<const Design>(), {}, {.audience = settings.audience}, previous);
        shown.error = asSentence(error.what());
        return shown;
    }
    showPhase(shown);
    addPattern(shown);
    sumForPainting(shown);
    addTimeLapse(shown);
    return shown;
}

/// Refuses a what-if that cannot be built.
void addSecond(ShownSnapshot& shown, const ShownSnapshot& previous)
{
    const ShowSettings& own = shown.settings;
    if (own.whatIf)
        shown.whatIfDesign.update(std::tuple(shown.request.design, *own.whatIf), [&] {
            return designOfVariant(*shown.cluster, shown.design(), *own.whatIf, shippedCatalog());
        });
    else
        shown.whatIfDesign = {};
    const std::shared_ptr<const Design> design = own.whatIf ? shown.whatIfDesign : own.baseline;
    if (!design)
        return;
    ShowSettings settings{.collective = own.collective,
                          .job = own.job,
                          .phase = own.phase,
                          .options = own.options,
                          .withPattern = own.withPattern,
                          .audience = own.audience,
                          .timeLapseSeed = own.timeLapseSeed};
    settings.collective.routing.routing = startingWorkload(*design).routing.routing;
    settings.options.callouts.clear();
    ShownSnapshot second = showAlone(design, fittedJobs(shown.design().jobs, *design), settings,
                                     previous.second ? *previous.second : ShownSnapshot());
    if (own.whatIf && !sameDrawing(*design, shown.design()))
        requireSound(*second.cluster);
    shown.scale = second.scale = shown.scale.united(second.scale);
    shown.second = std::make_shared<const ShownSnapshot>(std::move(second));
}

} // namespace

std::shared_ptr<const ShownSnapshot> show(const std::shared_ptr<const Design>& design, const ShowSettings& settings,
                                          const ShownSnapshot& previous)
{
    ShownSnapshot shown = showAlone(design, design->jobs, settings, previous);
    // A what-if that cannot be built gives way to the one before it, and that to none.
    for (const std::optional<Variant>& whatIf :
         {shown.settings.whatIf, previous.settings.whatIf, std::optional<Variant>()}) {
        try {
            shown.settings.whatIf = whatIf;
            addSecond(shown, previous);
            break;
        } catch (const InputError& error) {
            shown.error = asSentence(error.what());
        }
    }
    return std::make_shared<const ShownSnapshot>(std::move(shown));
}

} // namespace fabricscape
