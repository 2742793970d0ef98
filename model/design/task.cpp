#include "model/design/task.h"

namespace fabricscape {

void visitFields(FieldVisitor& fields, TaskChoice& choice)
{
    fields.text({"text"}, choice.text);
    fields.text({"means"}, choice.means);
}

void visitFields(FieldVisitor& fields, Goal& goal)
{
    fields.text({"figure"}, goal.figure);
    fields.optionalNumber({"at_least", Presence::IfSet}, goal.atLeast, {0, 1e18});
    fields.optionalNumber({"at_most", Presence::IfSet}, goal.atMost, {0, 1e18});
}

void visitFields(FieldVisitor& fields, Task& task)
{
    using enum Presence;
    std::optional<double> tolerance = task.tolerance == usualTolerance ? std::nullopt : std::optional(task.tolerance);
    fields.choice({"kind", IfSet}, task.kind);
    fields.text({"question", IfSet}, task.question);
    fields.text({"hint", IfSet}, task.hint);
    fields.text({"explanation", IfSet}, task.explanation);
    fields.text({"figure", IfSet}, task.figure);
    fields.textMap({"settings", IfSet}, task.settings);
    fields.list({"failures", IfSet}, task.failures, mostFailures);
    fields.flag({"ratio", IfSet}, task.isRatio);
    fields.flag({"most", IfSet}, task.wantsMost);
    fields.list({"choices", IfSet}, task.choices, mostChoices);
    fields.optionalNumber({"tolerance", IfSet}, tolerance, {0, 1});
    fields.choice({"thing", IfSet}, task.thing);
    fields.list({"goals", IfSet}, task.goals, mostChoices);
    task.tolerance = tolerance.value_or(usualTolerance);
}

} // namespace fabricscape
