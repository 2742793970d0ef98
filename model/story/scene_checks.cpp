#include "model/story/scene_checks.h"

#include "model/story/task_answers.h"

namespace fabricscape {
namespace {

Problem problemOf(const Scene& scene, const std::string& fault)
{
    return {Severity::Warning, ProblemKind::FaultyScene,
            fmt::format("In the scene {}: {}", inQuotes(scene.name), fault), "Choose Present > This scene > Edit.",
            scene.name};
}

} // namespace

std::vector<MistypedFigure> findMistypedFigures(const Scene& scene)
{
    std::vector<MistypedFigure> mistyped;
    for (const std::string* words :
         {&scene.caption, &scene.tryThis, &scene.notes, &scene.task.question, &scene.task.hint})
        std::ranges::move(findMistypedFigures(*words), std::back_inserter(mistyped));
    std::ranges::move(findMistypedFigures(scene.task.explanation, explanationWords), std::back_inserter(mistyped));
    return mistyped;
}

std::vector<Problem> findMistypedScenes(const Design& design)
{
    std::vector<Problem> problems;
    for (const Scene& scene : design.scenes)
        for (const MistypedFigure& mistyped : findMistypedFigures(scene))
            problems.push_back(problemOf(scene, describeMistyped(mistyped)));
    return problems;
}

std::vector<Problem> findUnplayableScenes(const std::shared_ptr<const Design>& design, const Shipped& shipped)
{
    std::vector<Problem> problems;
    for (const Scene& scene : design->scenes) {
        try {
            if (!scene.settings.empty())
                stageScene(design, scene, shipped);
            if (scene.task.exists())
                solveTask(design, scene, shipped);
            if (scene.task.kind == TaskKind::Goal)
                describeWayToGoal(design, scene, shipped);
        } catch (const InputError& error) {
            problems.push_back(problemOf(scene, asSentence(error.what())));
        }
    }
    return problems;
}

} // namespace fabricscape
