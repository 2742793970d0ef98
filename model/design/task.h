#pragma once

#include "model/design/option.h"
#include "model/design/scenario.h"

namespace fabricscape {

enum class TaskKind : std::uint8_t { None, Choice, Number, Click, Goal };

constexpr auto enumNames(TaskKind)
{
    return namesInOrder("none", "choice", "number", "click", "goal");
}

/// What a student may be asked to click.
enum class Thing : std::uint8_t {
    Gpu,
    Server,
    Rack,
    ScaleUpSwitch,
    ScaleUpLink,
    Transceiver,
    Cable,
    Leaf,
    Spine,
    Core
};

constexpr auto enumNames(Thing)
{
    return namesInOrder("gpu", "server", "rack", "scale-up-switch", "scale-up-link", "transceiver", "cable", "leaf",
                        "spine", "core");
}

struct TaskChoice {
    std::string text;
    /// What the choice stands for, which decides how it is judged. A number is right if it is the nearest to the task's
    /// figure. Settings such as "tp=8" are right if they minimize that figure. The name of a figure is right if that
    /// figure is the smallest.
    std::string means;

    bool operator==(const TaskChoice&) const = default;
};

/// Limits on a live figure, in that figure's unit.
struct Goal {
    std::string figure;
    std::optional<double> atLeast;
    std::optional<double> atMost;

    bool operator==(const Goal&) const = default;
};

constexpr std::size_t mostChoices = 8;
constexpr double usualTolerance = 0.05;

/// A question for a student. It holds no answer: that is worked out from the design each time.
struct Task {
    TaskKind kind = TaskKind::None;
    std::string question;
    std::string hint;
    std::string explanation; ///< Its live figures are taken after `settings` and `failures` are applied.
    std::string figure;      ///< The live figure that a choice or a number is about.
    /// A change whose outcome the student predicts. It is shown once the answer is right.
    Settings settings;
    std::vector<Failure> failures;
    bool isRatio = false;   ///< The answer is the figure after the change, divided by the figure before it.
    bool wantsMost = false; ///< The right choice maximizes the figure instead of minimizing it.
    std::vector<TaskChoice> choices;
    double tolerance = usualTolerance; ///< How far off a number may be, as a share of the answer.
    Thing thing = Thing::Gpu;
    std::vector<Goal> goals;

    bool exists() const { return kind != TaskKind::None; }

    bool operator==(const Task&) const = default;
};

void visitFields(FieldVisitor& fields, TaskChoice& choice);
void visitFields(FieldVisitor& fields, Goal& goal);
void visitFields(FieldVisitor& fields, Task& task);

} // namespace fabricscape
