#include "model/story/task_answers.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/reliability/targets.h"

namespace fabricscape {
namespace {

const LiveFigure& numberNamed(const std::vector<LiveFigure>& figures, std::string_view name)
{
    if (trimmed(name).empty())
        refuse("choose the figure that the question is about");
    const auto found =
        std::ranges::find_if(figures, [&](const LiveFigure& figure) { return sameWord(figure.name, name); });
    if (found == figures.end() || !found->isNumber)
        refuse("{} is no live figure with a number", inQuotes(name));
    return *found;
}

LiveFigure knownNumber(const Snapshot& snapshot, std::string_view name)
{
    const std::vector<LiveFigure> figures = liveFigures(snapshot, false);
    const LiveFigure& figure = numberNamed(figures, name);
    if (!figure.value)
        refuse("the figure {} has no value in this scene{}", inQuotes(name),
               snapshot.run->timeS ? "" : ", because the work stops");
    return figure;
}

enum class Meaning : std::uint8_t { Number, Settings, Figure };

Meaning meaningOf(const TaskChoice& choice)
{
    const std::string_view means = trimmed(choice.means);
    if (means.empty())
        refuse("the choice {} needs a number, settings or a figure to be judged by", inQuotes(choice.text));
    return means.find('=') != std::string_view::npos                      ? Meaning::Settings
           : std::isdigit(static_cast<unsigned char>(means.front())) != 0 ? Meaning::Number
                                                                          : Meaning::Figure;
}

/// Returns, for each score, whether it is the lowest or tied for it.
std::vector<bool> lowestOf(const std::vector<double>& scores)
{
    const double lowest = std::ranges::min(scores);
    return mapped(scores, [&](double score) { return score <= lowest + 1e-9 * std::abs(lowest); });
}

class TaskSolver {
public:
    TaskSolver(const std::shared_ptr<const Design>& design, const Scene& scene, const Shipped& shipped,
               bool hidesPrices)
        : m_design(design), m_scene(scene), m_task(scene.task), m_shipped(shipped), m_hidesPrices(hidesPrices),
          m_solution{.shownAfter = m_task.settings}
    {
    }

    Solution solve()
    {
        if (m_task.question.empty())
            refuse("a task needs a question");
        if (m_task.kind == TaskKind::Goal) {
            checkGoals();
            return {.before = numberNamed(liveFigures(staged({}), false), m_task.goals.front().figure).text};
        }
        if (m_task.kind == TaskKind::Number)
            findNumber();
        if (m_task.kind == TaskKind::Choice)
            judgeChoices();
        CaptionFiller filler(staged(m_solution.shownAfter), false);
        filler.add({.name = "answer", .text = m_answer});
        filler.add({.name = "before", .text = m_solution.before});
        m_solution.explanation = filler.fill(m_task.explanation);
        return m_solution;
    }

private:
    Snapshot staged(const Settings& changes) const
    {
        Snapshot snapshot = stageScene(m_design, m_scene, m_shipped, changes, m_task.failures, m_hidesPrices);
        for (const Failure& failure : m_task.failures)
            for (const std::string& name : failure.names)
                if (!findTarget(*snapshot.cluster, name))
                    refuse("the design has no part {} to break. Point at a part to see its name, such as R1-server1",
                           inQuotes(name));
        return snapshot;
    }

    void checkGoals() const
    {
        if (m_task.goals.empty() || m_scene.controls.empty())
            refuse("a goal needs a limit on a figure, and a control with which to reach it");
        for (const Goal& goal : m_task.goals)
            if (numberNamed(knownFigures(), goal.figure); !goal.atLeast && !goal.atMost)
                refuse("the goal on {} has no limit", inQuotes(goal.figure));
    }

    void findNumber()
    {
        const LiveFigure before =
            knownNumber(stageScene(m_design, m_scene, m_shipped, {}, {}, m_hidesPrices), m_task.figure);
        const LiveFigure after = knownNumber(staged(m_task.settings), m_task.figure);
        if (m_task.isRatio && before.value == 0.0)
            refuse("the figure {} is 0 before the change, so there is no ratio", inQuotes(m_task.figure));
        m_solution.number = after.value.value() / (m_task.isRatio ? before.value.value() : 1);
        m_solution.unit = m_task.isRatio ? Unit::Times : after.unit;
        m_answer = m_task.isRatio ? formatIn(Unit::Times, m_solution.number) : after.text;
        m_solution.before = before.text;
    }

    void judgeChoices()
    {
        const std::vector<TaskChoice>& choices = m_task.choices;
        if (choices.size() < 2)
            refuse("a choice needs two answers or more");
        const Meaning meaning = meaningOf(choices.front());
        if (std::ranges::count(choices, meaning, meaningOf) != std::ssize(choices))
            refuse("the choices must all be judged alike: by numbers, by settings or by figures");
        if (meaning == Meaning::Number)
            findNumber();
        m_solution.isRight =
            lowestOf(mapped(choices, [&](const TaskChoice& choice) { return scoreOf(choice, meaning); }));
        if (std::ranges::count(m_solution.isRight, false) == 0)
            refuse("the model cannot tell the choices apart");
        const auto right = std::ranges::find(m_solution.isRight, true) - m_solution.isRight.begin();
        if (meaning != Meaning::Number)
            m_answer = m_solution.outcomes[right];
        if (meaning == Meaning::Settings)
            m_solution.shownAfter = overlaid(m_task.settings, readSettings(choices[right].means));
    }

    /// The right choice is the one with the lowest score.
    double scoreOf(const TaskChoice& choice, Meaning meaning)
    {
        if (meaning == Meaning::Number) {
            // Between positive numbers, nearness is by ratio, so that 3 is as far from 1 as from 9.
            const double guess = parseNumber(choice.means);
            const bool byRatio =
                m_solution.number > 0 &&
                std::ranges::all_of(m_task.choices, [](const TaskChoice& each) { return parseNumber(each.means) > 0; });
            return std::abs(byRatio ? std::log(guess / m_solution.number) : guess - m_solution.number);
        }
        const bool changes = meaning == Meaning::Settings;
        const Snapshot snapshot = staged(overlaid(m_task.settings, changes ? readSettings(choice.means) : Settings()));
        if (changes && (!snapshot.run->timeS || (snapshot.run->step() && !snapshot.run->step()->work.fits))) {
            m_solution.outcomes.emplace_back(snapshot.run->timeS ? "does not fit in memory" : "stops");
            return HUGE_VAL;
        }
        const LiveFigure figure = knownNumber(snapshot, changes ? m_task.figure : choice.means);
        m_solution.outcomes.push_back(figure.text);
        return (m_task.wantsMost ? -1 : 1) * figure.value.value();
    }

    const std::shared_ptr<const Design>& m_design;
    const Scene& m_scene;
    const Task& m_task;
    const Shipped& m_shipped;
    bool m_hidesPrices;
    Solution m_solution;
    std::string m_answer;
};

} // namespace

Solution solveTask(const std::shared_ptr<const Design>& design, const Scene& scene, const Shipped& shipped,
                   bool hidesPrices)
{
    return TaskSolver(design, scene, shipped, hidesPrices).solve();
}

Scene revealed(Scene scene, const Solution& solution)
{
    scene.settings = overlaid(scene.settings, solution.shownAfter);
    scene.failures.insert(scene.failures.end(), scene.task.failures.begin(), scene.task.failures.end());
    return scene;
}

double readAnswer(std::string_view typed, Unit unit)
{
    const std::string text = lowercase(trimmed(typed));
    const std::size_t first = text.starts_with('$') && unit == Unit::MillionUsd ? 1 : 0;
    const std::size_t end = text.find_last_of("0123456789") + 1;
    if (end <= first)
        refuse("type a number");
    const std::string_view written = trimmed(std::string_view(text).substr(end));
    const bool isItsUnit = unit == Unit::Count || lowercase(symbolOf(unit)).starts_with(written) ||
                           (unit == Unit::Times && (written == "x" || written == "×"));
    if (!isItsUnit)
        refuse("give the number in {}", symbolOf(unit));
    return parseNumber(text.substr(first, end - first));
}

bool isNearEnough(double answer, const Solution& solution, const Task& task)
{
    return std::abs(answer - solution.number) <= (task.tolerance + 1e-9) * std::abs(solution.number);
}

std::optional<Thing> thingOf(const Cluster& cluster, const Item& item)
{
    const std::optional<Target> target = item.empty() ? std::nullopt : findTarget(cluster, item.names.front());
    if (!target)
        return std::nullopt;
    switch (target->kind) {
    case TargetKind::Gpu: return Thing::Gpu;
    case TargetKind::Server: return Thing::Server;
    case TargetKind::Rack: return Thing::Rack;
    case TargetKind::ScaleUpChip:
    case TargetKind::ScaleUpTray: return Thing::ScaleUpSwitch;
    case TargetKind::ScaleUpLink: return Thing::ScaleUpLink;
    case TargetKind::Transceiver: return Thing::Transceiver;
    case TargetKind::Link: return Thing::Cable;
    case TargetKind::Switch: {
        const Role role = cluster.fabric.devices[target->devices.front()].role;
        return role == Role::Leaf ? Thing::Leaf : role == Role::Spine ? Thing::Spine : Thing::Core;
    }
    default: return std::nullopt;
    }
}

std::string describeThing(Thing thing)
{
    return std::string(namesInOrder("a GPU", "a server", "a rack", "a scale-up switch", "a scale-up link",
                                    "a transceiver", "a network cable", "a leaf switch", "a spine switch",
                                    "a core switch")[indexOf(thing)]);
}

std::vector<GoalStanding> judgeGoals(const Task& task, const Snapshot& snapshot)
{
    const std::vector<LiveFigure> figures = liveFigures(snapshot, false);
    std::vector<GoalStanding> standings;
    for (const Goal& goal : task.goals) {
        const LiveFigure& figure = numberNamed(figures, goal.figure);
        if (figure.unit == Unit::MillionUsd && snapshot.cluster->bill.pricesAreHidden) {
            standings.push_back({fmt::format("{}: prices are hidden", figure.meaning), false});
            continue;
        }
        std::vector<std::string> limits;
        if (goal.atLeast)
            limits.push_back("at least " + formatIn(figure.unit, *goal.atLeast));
        if (goal.atMost)
            limits.push_back("at most " + formatIn(figure.unit, *goal.atMost));
        standings.push_back(
            {fmt::format("{}: {} (goal: {})", figure.meaning,
                         figure.value ? formatIn(figure.unit, *figure.value) : "not known", listed(limits, "and")),
             figure.value && *figure.value >= goal.atLeast.value_or(0) &&
                 *figure.value <= goal.atMost.value_or(HUGE_VAL)});
    }
    if (const Step* step = snapshot.run->step(); step && !step->work.fits)
        standings.push_back({"The job does not fit in the GPUs' memory", false});
    return standings;
}

std::string explainGoal(const Task& task, const Solution& solution, const Snapshot& reached)
{
    CaptionFiller filler(reached, false);
    filler.add({.name = "answer", .text = numberNamed(filler.figures(), task.goals.front().figure).text});
    filler.add({.name = "before", .text = solution.before});
    return filler.fill(task.explanation);
}

std::string describeWayToGoal(const std::shared_ptr<const Design>& design, const Scene& scene, const Shipped& shipped)
{
    constexpr double mostTried = 64;
    const std::vector<GoalStanding> start = judgeGoals(scene.task, stageScene(design, scene, shipped));
    const std::string standing = listed(mapped(start, &GoalStanding::words), "and");
    if (std::ranges::all_of(start, &GoalStanding::isMet))
        refuse("the goal is met before the student changes anything. {}", standing);
    const std::vector<Variation> controls = controlsOf(scene);
    if (hasBreakControl(scene) || countCombinations(controls) > mostTried)
        return "not searched for, as the controls allow too much";
    for (const Option& option : everyCombination(controls, shipped.parts)) {
        try {
            if (std::ranges::all_of(judgeGoals(scene.task, stageScene(design, scene, shipped, option.settings)),
                                    &GoalStanding::isMet))
                return "for example, " + spellSettings(option.settings);
        } catch (const InputError&) {
            continue; // It cannot be built, so it is no way to the goal.
        }
    }
    refuse("no setting of the controls reaches the goal. At the start: {}", standing);
}

} // namespace fabricscape
