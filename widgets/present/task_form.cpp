#include "widgets/present/task_form.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/story/task_answers.h"
#include "widgets/controls/controls.h"

#include <QMenu>
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

std::string typedIn(const QLineEdit* line)
{
    return line->text().trimmed().toStdString();
}

std::optional<double> numberIn(const QLineEdit* line)
{
    return within(line->accessibleName().toStdString(), [&] {
        return typedIn(line).empty() ? std::nullopt : std::optional(parseBetween(typedIn(line), 0, 1e18));
    });
}

std::string spellFailures(const std::vector<Failure>& failures)
{
    std::vector<std::string> names;
    for (const Failure& failure : failures)
        names.insert(names.end(), failure.names.begin(), failure.names.end());
    return fmt::format("{}", fmt::join(names, ", "));
}

} // namespace

TaskForm::TaskForm(const Scene& scene, std::function<void()> edited)
    : m_edited(std::move(edited)), m_layout(new QFormLayout(this))
{
    m_layout->setContentsMargins(0, 0, 8, 0);
    addTaskRows(scene.task);
    addControlRows(scene);
    showRows();
}

QLineEdit* TaskForm::makeLine(const QString& name, const std::string& text, const QString& example)
{
    auto* line = new QLineEdit(qText(text));
    line->setObjectName(name);
    line->setAccessibleName(name);
    line->setPlaceholderText(example);
    line->setCursorPosition(0);
    connect(line, &QLineEdit::textChanged, this, m_edited);
    return line;
}

QComboBox* TaskForm::makeFigureBox(const QString& name, const std::string& figure)
{
    QComboBox* box = choiceBox(name, {"Choose a figure"}, 0, [this](int) { m_edited(); });
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(22);
    box->setMaxVisibleItems(20);
    for (const LiveFigure& each : knownFigures()) {
        if (each.isNumber)
            box->addItem(
                qText(each.meaning + (each.unit == Unit::Count ? "" : fmt::format(", {}", symbolOf(each.unit)))),
                qText(each.name));
        if (each.isNumber && sameWord(each.name, figure))
            box->setCurrentIndex(box->count() - 1);
    }
    return box;
}

QCheckBox* TaskForm::makeCheckBox(const QString& text, bool isChecked)
{
    auto* box = new QCheckBox(text);
    box->setChecked(isChecked);
    connect(box, &QCheckBox::clicked, this, m_edited);
    return box;
}

void TaskForm::addRow(const QString& label, const QList<QWidget*>& fields, std::vector<TaskKind> kinds)
{
    auto* holder = new QWidget;
    QHBoxLayout* row = rowOf({});
    row->setContentsMargins(0, 0, 0, 0);
    for (QWidget* field : fields)
        row->addWidget(field);
    row->setAlignment(Qt::AlignTop);
    holder->setLayout(row);
    // A remark takes the whole width, where it needs the fewest lines.
    qobject_cast<QLabel*>(fields.front()) ? m_layout->addRow(holder) : m_layout->addRow(label, holder);
    m_kindsOfRows.push_back(std::move(kinds));
}

void TaskForm::addTaskRows(const Task& task)
{
    using enum TaskKind;
    const std::vector anyTask{Choice, Number, Click, Goal};
    m_kind =
        choiceBox("Kind of task", {"No task", "Predict a choice", "Give a number", "Click a thing", "Reach a goal"},
                  static_cast<int>(task.kind), [this](int) {
                      showRows();
                      m_edited();
                  });
    m_kind->setObjectName("Kind of task");
    addRow("Task", {m_kind});
    addRow("Question", {m_question = makeLine("Question", task.question, {})}, anyTask);
    addRow("About", {m_figure = makeFigureBox("Figure", task.figure)}, {Choice, Number});
    addRow("After changing",
           {m_change = makeLine("After changing", spellSettings(task.settings), "Nothing, or such as tp=16")},
           {Choice, Number});
    addRow("After breaking",
           {m_failures = makeLine("After breaking", spellFailures(task.failures), "Nothing, or such as R1-server1")},
           {Choice, Number});
    addRow({}, {m_isRatio = makeCheckBox("Ask by how many times the figure changes", task.isRatio)}, {Choice, Number});
    addRow("May be off by, %", {m_tolerance = makeLine("May be off by", formatShort(100 * task.tolerance), {})},
           {Number});
    // A count has one right answer, unless the teacher types a margin.
    connect(m_figure, &QComboBox::currentIndexChanged, this, [this] {
        const std::vector<LiveFigure>& figures = knownFigures();
        const auto figure =
            std::ranges::find(figures, m_figure->currentData().toString().toStdString(), &LiveFigure::name);
        if (figure != figures.end() && !m_tolerance->isModified())
            m_tolerance->setText(qText(formatShort(figure->unit == Unit::Count ? 0 : 100 * usualTolerance)));
    });
    const std::vector<QString> things =
        mapped(allOf<Thing>(), [](Thing thing) { return qText(capitalized(describeThing(thing))); });
    addRow("To click",
           {m_thing = choiceBox("Thing to click", {things.begin(), things.end()}, static_cast<int>(task.thing),
                                [this](int) { m_edited(); })},
           {Click});
    addChoicesAndGoals(task);
    addRow("Hint", {m_hint = makeLine("Hint", task.hint, {})}, anyTask);
    addRow(
        "Explanation",
        {m_explanation = makeLine("Explanation", task.explanation, "It may use {answer}, {before} and live figures")},
        anyTask);
}

void TaskForm::addChoicesAndGoals(const Task& task)
{
    constexpr std::size_t leastChoiceRows = 4;
    constexpr std::size_t leastGoalRows = 2;
    for (std::size_t index = 0; index < std::max(leastChoiceRows, task.choices.size()); ++index) {
        const TaskChoice choice = index < task.choices.size() ? task.choices[index] : TaskChoice();
        const QString name = QString("Choice %1").arg(index + 1);
        m_choices.push_back(
            {makeLine(name, choice.text, "Its words"), makeLine(name + " means", choice.means, "Means: 2, or tp=8")});
        addRow(name, {m_choices.back().text, m_choices.back().means}, {TaskKind::Choice});
    }
    addRow({},
           {wrappedLabel("Say what each choice means, and the model finds the right one: the number that is nearest to "
                         "the figure, or the settings that make it least.",
                         "muted")},
           {TaskKind::Choice});
    addRow({}, {m_wantsMost = makeCheckBox("The settings should make it greatest", task.wantsMost)},
           {TaskKind::Choice});
    for (std::size_t index = 0; index < std::max(leastGoalRows, task.goals.size()); ++index) {
        const Goal goal = index < task.goals.size() ? task.goals[index] : Goal();
        const QString name = QString("Goal %1").arg(index + 1);
        const auto spelled = [](std::optional<double> limit) { return limit ? fmt::to_string(*limit) : ""; };
        m_goals.push_back({makeFigureBox(name, goal.figure),
                           makeLine(name + " at least", spelled(goal.atLeast), "At least"),
                           makeLine(name + " at most", spelled(goal.atMost), "At most")});
        addRow(name, {m_goals.back().figure}, {TaskKind::Goal});
        addRow({}, {m_goals.back().atLeast, m_goals.back().atMost}, {TaskKind::Goal});
    }
}

void TaskForm::addControlRows(const Scene& scene)
{
    m_controls = makeLine("Controls", fmt::format("{}", fmt::join(scene.controls, " | ")),
                          "None, or such as tp=1,2,4 | planes=1,2");
    auto* add = new QPushButton("Add");
    add->setAutoDefault(false);
    add->setAccessibleName("Add a control");
    auto* menu = new QMenu(add);
    add->setMenu(menu);
    const auto offer = [&](const std::string& title, const std::string& control) {
        menu->addAction(qText(title), this, [this, control] {
            m_controls->setText((typedIn(m_controls).empty() ? "" : m_controls->text() + " | ") + qText(control));
        });
    };
    offer("Break things", breakControl);
    for (const Setting& setting : allSettings())
        if (!setting.usual.empty() && !setting.kind.empty())
            offer(titleOfControl(setting), fmt::format("{}={}", setting.name, fmt::join(setting.usual, ",")));
    addRow("Students may change", {m_controls, add});
    addRow("Show the design with", {m_settings = makeLine("Show the design with", spellSettings(scene.settings),
                                                          "Its own settings, or such as gpus=64")});
    addRow({}, {wrappedLabel("A design with a task or a control opens as a lesson. To try it, choose Learn > Take this "
                             "design as a lesson.",
                             "muted")});
}

void TaskForm::showRows()
{
    const auto kind = static_cast<TaskKind>(m_kind->currentIndex());
    for (int row = 0; const std::vector<TaskKind>& kinds : m_kindsOfRows)
        m_layout->setRowVisible(row++, kinds.empty() || std::ranges::count(kinds, kind) > 0);
}

Task TaskForm::collectTask(const Task& before) const
{
    Task task{static_cast<TaskKind>(m_kind->currentIndex()), typedIn(m_question), typedIn(m_hint),
              typedIn(m_explanation)};
    if (!task.exists())
        return {};
    if (task.kind == TaskKind::Click)
        task.thing = static_cast<Thing>(m_thing->currentIndex());
    for (const GoalRow& row : m_goals)
        if (task.kind == TaskKind::Goal && row.figure->currentIndex() > 0)
            task.goals.push_back(
                {row.figure->currentData().toString().toStdString(), numberIn(row.atLeast), numberIn(row.atMost)});
    if (task.kind == TaskKind::Click || task.kind == TaskKind::Goal)
        return task;
    task.figure = m_figure->currentData().toString().toStdString();
    task.settings = within("after changing", [&] { return readSettings(typedIn(m_change)); });
    // The field holds only names. If it is unchanged, keep the old failures, which may also slow or flap.
    const std::string failing = typedIn(m_failures);
    task.failures =
        failing == spellFailures(before.failures)
            ? before.failures
            : mapped(splitAt(failing, ","), [](std::string_view name) { return Failure{{std::string(name)}}; });
    task.isRatio = m_isRatio->isChecked();
    task.wantsMost = task.kind == TaskKind::Choice && m_wantsMost->isChecked();
    if (task.kind == TaskKind::Number)
        task.tolerance = within("may be off by", [&] { return parseBetween(typedIn(m_tolerance), 0, 100) / 100; });
    for (const ChoiceRow& row : m_choices)
        if (task.kind == TaskKind::Choice && !typedIn(row.text).empty())
            task.choices.push_back({typedIn(row.text), typedIn(row.means)});
    return task;
}

void TaskForm::collect(Scene& scene) const
{
    scene.task = collectTask(scene.task);
    scene.settings = within("show the design with", [&] { return readSettings(typedIn(m_settings)); });
    const std::string controls = typedIn(m_controls);
    scene.controls = mapped(splitAt(controls, "|"), [](std::string_view control) { return std::string(control); });
    within("students may change", [&] { controlsOf(scene); });
}

} // namespace fabricscape
