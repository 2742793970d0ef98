#include "widgets/paint/shown_snapshot.h"

#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/options/like_failures.h"
#include "model/report/differences.h"
#include "model/report/plain_words.h"
#include "model/story/staging.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

/// Returns the traffic of one phase. For a stopped run it returns a phase that is cut off, whichever was asked for.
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
                            shown.findings.identity(), shown.options(), shown.settings.inPlainWords(),
                            shown.settings.audience.hidesPrices);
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

/// Returns simpler settings to try after a refusal. The first step drops the job, the capture and the collective's
/// details. The next switches to all-reduce, which is the cheapest to route.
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

/// Analyzes one design, without the options shown beside it.
ShownSnapshot showAlone(const std::shared_ptr<const Design>& design, const ShowSettings& settings,
                        const ShownSnapshot& previous)
{
    ShownSnapshot shown = previous;
    shown.settings = settings;
    shown.original = design;
    shown.second.reset();
    shown.first.reset();
    shown.error.clear();
    try {
        static_cast<Snapshot&>(shown) = analyze(
            {.design = design,
             .workload = chooseWorkload(settings.collective, jobsByPhase(*design, settings.buildPhase), settings.job),
             .failures = settings.failures,
             .withUptime = true,
             .hidesPrices = settings.audience.hidesPrices,
             .capture = settings.capture,
             .buildPhase = settings.buildPhase},
            previous);
    } catch (const InputError& error) {
        const ShowSettings plain = plainerThan(settings);
        shown = plain != settings
                    ? showAlone(design, plain, previous)
                    : showAlone(std::make_shared<const Design>(), {.audience = settings.audience}, previous);
        shown.error = asSentence(error.what());
        return shown;
    }
    showPhase(shown);
    addPattern(shown);
    sumForPainting(shown);
    addTimeLapse(shown);
    return shown;
}

/// Analyzes the design with `settings.changes` applied. If those cannot be built, it falls back to the previous
/// changes, and then to none.
ShownSnapshot showChanged(const std::shared_ptr<const Design>& design, const ShowSettings& settings,
                          const ShownSnapshot& previous)
{
    if (settings.changes.empty())
        return showAlone(design, settings, previous);
    ShowSettings asked = settings;
    Derived<Trial> changed = previous.changed;
    try {
        changed.update(std::tuple(design, settings.changes, settings.collective, settings.job), [&] {
            return changedDesign(design, settings.collective, settings.job, settings.changes, allShipped());
        });
        asked.collective = changed->collective;
        ShownSnapshot shown = showAlone({changed, &changed->design}, asked, previous);
        if (!shown.error.empty())
            throw InputError(shown.error);
        shown.original = design;
        shown.changed = changed;
        shown.settings.collective = settings.collective;
        return shown;
    } catch (const InputError& error) {
        asked = settings;
        asked.changes = previous.settings.changes == settings.changes ? Settings() : previous.settings.changes;
        ShownSnapshot shown = showChanged(design, asked, previous);
        shown.error = asSentence(error.what());
        return shown;
    }
}

/// Refuses an option that cannot be built.
ShownSnapshot showOption(ShownSnapshot& open, const Option& option,
                         const std::shared_ptr<const ShownSnapshot>& previous)
{
    const ShowSettings& own = open.settings;
    Question question = questionOf(open);
    if (!option.design && changesAny(option.settings, SettingGroup::Drawing)) {
        open.basis.update(std::tuple(open.request.design), [&] { return withBasis(question, *open.cluster).basis; });
        question.basis = *open.basis;
    }
    ShownSnapshot start = previous ? *previous : ShownSnapshot();
    start.optionName = option.name;
    start.trial.update(std::tuple(question.design, option, own.collective, own.job),
                       [&] { return trialOf(question, option, allShipped()); });
    const std::shared_ptr<const Design> design(start.trial, &start.trial->design);
    const Snapshot built =
        analyze({.design = design, .hidesPrices = own.audience.hidesPrices, .buildPhase = own.buildPhase}, start);
    start.finished = built.finished;
    start.cluster = built.cluster;
    if (start.trial->isRedrawn)
        requireSound(*start.finished);
    ShowSettings settings{.collective = start.trial->collective,
                          .job = own.job,
                          .phase = own.phase,
                          .buildPhase = own.buildPhase,
                          .options = own.options,
                          .withPattern = own.withPattern,
                          .audience = own.audience,
                          .timeLapseSeed = own.timeLapseSeed,
                          .isPlainScene = own.isPlainScene};
    settings.options.callouts.clear();
    if (!option.design)
        settings.failures =
            likeFailures(*open.cluster, *open.failures, *start.cluster).value_or(std::vector<Failure>());
    return showAlone(design, settings, start);
}

void addOptions(ShownSnapshot& shown, const ShownSnapshot& previous)
{
    if (!shown.settings.option)
        return;
    std::vector<ShownSnapshot> others{showOption(shown, *shown.settings.option, previous.second)};
    if (shown.settings.against)
        others.push_back(showOption(shown, *shown.settings.against, previous.first));
    for (const ShownSnapshot& other : others)
        shown.scale = shown.scale.united(other.scale);
    for (ShownSnapshot& other : others) {
        other.scale = shown.scale;
        (shown.second ? shown.first : shown.second) = std::make_shared<const ShownSnapshot>(std::move(other));
    }
}

} // namespace

void ShowSettings::showSideBySide(const Option& first, const Option& second)
{
    const Option& other = second.changesNothing() ? first : second;
    option = other.changesNothing() ? std::nullopt : std::optional(other);
    against = first.changesNothing() || second.changesNothing() ? std::nullopt : std::optional(first);
}

std::string ShownSnapshot::forAudience(const std::string& usersText) const
{
    return settings.audience.hidesPrices ? withoutPrices(usersText) : usersText;
}

std::string ShownSnapshot::worded(const std::string& ourText) const
{
    return settings.inPlainWords() ? plainly(ourText) : ourText;
}

std::string ShownSnapshot::titleOfSide(bool isLeft) const
{
    const ShownSnapshot& side = isLeft ? left() : right();
    return fmt::format("{}: {} · {}{}", isLeft ? "First" : "Second",
                       forAudience(&side == this ? design().name : side.optionName),
                       !settings.inPlainWords() ? describeTraits(side)
                       : side.run->timeS        ? formatSeconds(*side.run->timeS)
                                                : "stopped",
                       side.failures->empty() && !failures->empty() ? ", with nothing broken" : "");
}

Question questionOf(const ShownSnapshot& snapshot)
{
    const ShowSettings& settings = snapshot.settings;
    return {.design = snapshot.request.design,
            .collective = settings.collective,
            .job = settings.job,
            .hidesPrices = settings.audience.hidesPrices,
            .buildPhase = settings.buildPhase};
}

Question withBasis(Question question, const Cluster& cluster)
{
    question.basis = basisOf(*question.design, cluster.whole(), shippedCatalog());
    return question;
}

std::vector<Option> optionsOnList(const Question& question, const ShowSettings& settings)
{
    std::vector<Option> options = listedOptions(question);
    for (const std::optional<Option>& shown : {settings.against, settings.option})
        if (shown && !findByName(options, shown->name))
            options.push_back(*shown);
    return options;
}

std::shared_ptr<const ShownSnapshot> show(const std::shared_ptr<const Design>& design, const ShowSettings& settings,
                                          const ShownSnapshot& previous)
{
    ShownSnapshot shown = showChanged(design, settings, previous);
    // If the option cannot be built, fall back to the previous option, and then to none.
    for (const ShowSettings& asked : {ShowSettings(shown.settings), previous.settings, ShowSettings()}) {
        try {
            shown.settings.option = asked.option;
            shown.settings.against = asked.against;
            addOptions(shown, previous);
            break;
        } catch (const InputError& error) {
            shown.error = shown.error.empty() ? asSentence(error.what()) : shown.error;
        }
    }
    return std::make_shared<const ShownSnapshot>(std::move(shown));
}

} // namespace fabricscape
