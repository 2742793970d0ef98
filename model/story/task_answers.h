#pragma once

#include "model/analysis/item.h"
#include "model/story/captions.h"
#include "model/story/staging.h"

namespace fabricscape {

/// What an explanation may use beside the live figures: the answer, and the task's figure before its change.
constexpr auto explanationWords = namesInOrder("answer", "before");

/// What the model makes of a task.
struct Solution {
    double number = 0; ///< The answer to a Number task, in `unit`.
    Unit unit = Unit::Count;
    std::vector<bool> isRight; ///< By choice. Choices that tie are all right.
    /// The figure that each choice leads to. Empty for choices that are numbers.
    std::vector<std::string> outcomes;
    Settings shownAfter;     ///< The changes to show once the answer is right.
    std::string before;      ///< The task's figure before its change, or the starting figure of its first goal.
    std::string explanation; ///< Empty for a goal, whose figures the student sets; see `explainGoal`.
};

/// Refuses a task that is incomplete, or whose figure is unknown in this design.
Solution solveTask(const std::shared_ptr<const Design>& design, const Scene& scene, const Shipped& shipped,
                   bool hidesPrices = false);

/// The scene as it is shown once its task has been answered.
Scene revealed(Scene scene, const Solution& solution);

/// Reads "900" or "900 GB/s". Refuses another unit, and what is no number.
double readAnswer(std::string_view typed, Unit unit);
bool isNearEnough(double answer, const Solution& solution, const Task& task);

/// Returns the kind of thing that the item is; empty for anything that no task asks for.
std::optional<Thing> thingOf(const Cluster& cluster, const Item& item);
/// "a scale-up switch".
std::string describeThing(Thing thing);

struct GoalStanding {
    std::string words; ///< "Cost of the network: $4.1M (goal: at most $5M)".
    bool isMet = false;
};

/// Returns one standing per goal, plus an unmet one if the job does not fit in memory.
std::vector<GoalStanding> judgeGoals(const Task& task, const Snapshot& snapshot);

/// The task's explanation, for the snapshot in which the student has reached its goals.
std::string explainGoal(const Task& task, const Solution& solution, const Snapshot& reached);
/// "for example, optics=lpo": settings of the scene's controls that meet its goals. Refuses a goal that is met at the
/// start, or that no settings meet. It builds and runs up to 64 combinations.
std::string describeWayToGoal(const std::shared_ptr<const Design>& design, const Scene& scene, const Shipped& shipped);

} // namespace fabricscape
