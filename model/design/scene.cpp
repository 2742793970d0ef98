#include "model/design/scene.h"
#include "model/design/design.h"

#include <tuple>

namespace fabricscape {

namespace {

constexpr std::size_t mostOfAKind = 1000;

void visitOptions(FieldVisitor& fields, ViewOptions& options)
{
    using enum Presence;
    std::vector<std::string> hidden(options.hiddenLayers.begin(), options.hiddenLayers.end());
    bool hidesScaleUp = !options.showsScaleUp;
    fields.choice({"color_by", IfSet}, options.coloring);
    fields.choice({"camera", IfSet}, options.camera);
    fields.integer({"turn_degrees", IfSet}, options.turnDegrees, {0, 359});
    fields.texts({"hidden_layers", IfSet}, hidden);
    fields.flag({"hides_scale_up", IfSet}, hidesScaleUp);
    fields.flag({"football_field", IfSet}, options.showsField);
    fields.list({"unfolded", IfSet}, options.unfolded, mostOfAKind);
    fields.list({"callouts", IfSet}, options.callouts, mostOfAKind);
    fields.integer({"only_rail", IfSet}, options.onlyRail, {0, 255});
    fields.integer({"only_plane", IfSet}, options.onlyPlane, {0, 255});
    fields.flag({"pattern_overlay", IfSet}, options.overlaysPattern);
    fields.choice({"following", IfSet}, options.following);
    fields.integer({"followed_gpu", IfSet}, options.followedGpu, {0, 1e9});
    options.hiddenLayers = {hidden.begin(), hidden.end()};
    options.showsScaleUp = !hidesScaleUp;
}

void visitChoice(FieldVisitor& fields, Scene& scene)
{
    fields.text({"option", Presence::IfSet}, scene.choice.option);
    fields.text({"against", Presence::IfSet}, scene.choice.against);
    if (scene.view != ViewKind::Options)
        return;
    fields.choice({"across", Presence::Defaulted}, scene.choice.across);
    fields.choice({"up", Presence::Defaulted}, scene.choice.up);
    fields.number({"within", Presence::Defaulted}, scene.choice.within, {0, 100});
}

} // namespace

void visitFields(FieldVisitor& fields, Callout& callout)
{
    fields.text({"target"}, callout.target);
    fields.text({"text", Presence::Required, "Text"}, callout.text);
}

void visitFields(FieldVisitor& fields, Fold& fold)
{
    std::array ends{static_cast<int>(fold.first), static_cast<int>(fold.last)};
    std::vector<double> numbers;
    if (fold.groups)
        for (const Groups& groups : {fold.groups->first, fold.groups->second})
            numbers.insert(numbers.end(), {1.0 * groups.pod, 1.0 * groups.block, 1.0 * groups.unit});
    fields.choice({"role"}, fold.role);
    fields.integer({"first"}, ends[0], {0, 1e9});
    fields.integer({"last"}, ends[1], {0, 1e9});
    fields.numbers({"groups", Presence::IfSet}, numbers, {0, 1e9});
    fold.first = ends[0];
    fold.last = ends[1];
    const auto groupsAt = [&](std::size_t at) {
        return Groups{static_cast<int>(numbers[at]), static_cast<int>(numbers[at + 1]),
                      static_cast<int>(numbers[at + 2])};
    };
    if (numbers.size() == 6)
        fold.groups = {groupsAt(0), groupsAt(3)};
}

void visitFields(FieldVisitor& fields, Opening& opening)
{
    fields.choice({"view", Presence::IfSet}, opening.view);
    fields.choice({"color_by", Presence::IfSet}, opening.coloring);
    fields.choice({"camera", Presence::IfSet}, opening.camera);
}

void visitFields(FieldVisitor& fields, Scene& scene)
{
    using enum Presence;
    fields.text({"name"}, scene.name);
    fields.text({"caption", IfSet}, scene.caption);
    fields.text({"try", IfSet}, scene.tryThis);
    fields.text({"notes", IfSet}, scene.notes);
    fields.flag({"plain_words", IfSet}, scene.isPlain);
    fields.choice({"view", IfSet}, scene.view);
    fields.object({"frame", IfSet}, [&](FieldVisitor& frame) {
        frame.number({"x", IfSet}, scene.frame.xM, {-1e9, 1e9});
        frame.number({"y", IfSet}, scene.frame.yM, {-1e9, 1e9});
        frame.number({"width", IfSet}, scene.frame.widthM, {0, 1e9});
        frame.number({"depth", IfSet}, scene.frame.depthM, {0, 1e9});
    });
    fields.text({"rack_type", IfSet}, scene.rackType);
    fields.text({"page", IfSet}, scene.page);
    visitOptions(fields, scene.options);
    fields.nested({"collective", IfSet}, scene.collective);
    fields.text({"job", IfSet}, scene.job);
    fields.text({"phase", IfSet}, scene.phase);
    fields.integer({"build_phase", IfSet}, scene.buildPhase, {0, limits::buildPhases});
    fields.number({"moment_s", IfSet}, scene.momentS, {0, 1e12});
    fields.flag({"paused", IfSet}, scene.isPaused);
    fields.object({"steps", IfSet}, [&](FieldVisitor& steps) {
        const Presence presence = scene.view == ViewKind::Steps ? Defaulted : IfSet;
        int gpus = presence == Defaulted ? scene.walkthrough.gpus : 0;
        steps.choice({"of", presence}, scene.walkthrough.kind);
        steps.integer({"gpus", presence}, gpus, {2, mostWalkthroughGpus});
        steps.integer({"done", IfSet}, scene.walkthrough.step, {0, 2 * mostWalkthroughGpus});
        steps.flag({"over_network", IfSet}, scene.walkthrough.overNetwork);
        scene.walkthrough.gpus = gpus > 0 ? gpus : scene.walkthrough.gpus;
    });
    fields.text({"focus", IfSet}, scene.inside.focus);
    fields.text({"trace_from", IfSet}, scene.inside.traceFrom);
    fields.text({"trace_to", IfSet}, scene.inside.traceTo);
    fields.list({"failures", IfSet}, scene.failures, mostFailures);
    visitChoice(fields, scene);
    fields.textMap({"settings", IfSet}, scene.settings);
    fields.texts({"controls", IfSet}, scene.controls);
    fields.nested({"task", IfSet}, scene.task);
}

bool isLesson(std::span<const Scene> scenes)
{
    return std::ranges::any_of(scenes,
                               [](const Scene& scene) { return scene.task.exists() || !scene.controls.empty(); });
}

} // namespace fabricscape
