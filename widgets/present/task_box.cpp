#include "widgets/present/task_box.h"

#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"
#include "widgets/files/design_files.h"
#include "widgets/paint/slides/shot.h"

#include <QEvent>
#include <QRadioButton>

namespace fabricscape {

TaskBox::TaskBox(Editor& editor, Scene scene, TaskResult& result)
    : m_editor(editor), m_scene(std::move(scene)), m_result(result), m_question(wrappedLabel({}, "lesson-strong")),
      m_reply(wrappedLabel({})), m_explanation(wrappedLabel({}, "lesson")), m_buttons(new QWidget)
{
    setProperty("look", "task");
    m_reply->setObjectName("reply");
    m_explanation->setObjectName("explanation");
    QVBoxLayout* layout = column(this, 10, 6);
    layout->addWidget(plainLabel(result.isSolved ? "Your turn. You have solved this before." : "Your turn", "accent"));
    layout->addWidget(m_question);
    addAnswering(*layout);
    QHBoxLayout* buttons = rowOf({nullptr});
    if (!m_scene.task.hint.empty())
        buttons->insertWidget(0, button("Hint", [this] {
                                  m_result.sawHint = m_result.sawHint || !m_result.isSolved;
                                  say(fillCaption(m_scene.task.hint, m_editor.snapshot()), "lesson-accent");
                              }));
    if (m_scene.task.kind != TaskKind::Click)
        buttons->insertWidget(0, button(
                                     "Check", [this] { check(); }, "primary"));
    buttons->setContentsMargins(0, 0, 0, 0);
    m_buttons->setLayout(buttons);
    layout->addWidget(m_buttons);
    for (QLabel* label : {m_reply, m_explanation}) {
        layout->addWidget(label);
        label->hide();
    }
    // The question is filled in once, so its figures do not change as the student experiments.
    m_question->setText(fillCaption(m_scene.task.question, editor.snapshot()));
    m_result.question = m_question->text().toStdString();
    const auto solve = [design = editor.snapshot().original, asked = m_scene,
                        hides = editor.snapshot().settings.audience.hidesPrices] {
        return solveTask(design, asked, allShipped(), hides);
    };
    const auto take = [this](const Solution& solution) {
        m_solution = solution;
        if (m_unit)
            m_unit->setText(qText(symbolOf(solution.unit)));
        if (m_goals)
            showGoals();
        if (m_waiting)
            std::exchange(m_waiting, {})();
    };
    inBackground(this, solve, take, [this](const QString& why) {
        say("This task has no answer. " + why, "warning");
        m_buttons->hide();
    });
}

void TaskBox::addAnswering(QVBoxLayout& layout)
{
    const Task& task = m_scene.task;
    if (task.kind == TaskKind::Click)
        watchClicks();
    if (task.kind == TaskKind::Goal) {
        layout.addWidget(m_goals = wrappedLabel({}, "lesson"));
        connect(&m_editor.analysis(), &Analysis::snapshotChanged, this, &TaskBox::showGoals);
    }
    if (task.kind == TaskKind::Number) {
        m_number = new QLineEdit;
        m_number->setObjectName("answer");
        m_number->setAccessibleName("Your answer");
        m_number->setMaximumWidth(150);
        connect(m_number, &QLineEdit::returnPressed, this, &TaskBox::check);
        layout.addLayout(rowOf({m_number, m_unit = plainLabel({}, "lesson"), nullptr}));
    }
    for (int index = 0; task.kind == TaskKind::Choice && index < std::ssize(task.choices); ++index) {
        // A radio button cannot wrap its words, so they stand beside it.
        auto* radio = new QRadioButton;
        QLabel* words = m_choiceLabels.emplace_back(wrappedLabel(qText(task.choices[index].text), "lesson"));
        radio->setAccessibleName(words->text());
        m_choices.addButton(radio, index);
        filterEvents(radio, words, [radio](QObject*, const QEvent* event) {
            if (event->type() == QEvent::MouseButtonPress)
                radio->click();
            return false;
        });
        QHBoxLayout* row = rowOf({radio, words}, 0);
        row->setStretch(1, 1);
        layout.addLayout(row);
    }
}

void TaskBox::watchClicks()
{
    connect(&m_editor.selection(), &Selection::changed, this, [this] { checkClick(m_editor.selection().item()); });
    // In the Inside view, a click on a GPU selects nothing. It starts a trace, which the task has no use for.
    const auto takeGpu = [this] {
        const std::string gpu = m_editor.navigation().inside().traceFrom;
        if (gpu.empty() || gpu == m_scene.inside.traceFrom || m_isDone)
            return;
        m_editor.navigation().setTool(ToolKind::Pan);
        m_editor.navigation().setInside(m_scene.inside);
        checkClick({ItemKind::Devices, {gpu}});
    };
    connect(&m_editor.navigation(), &Navigation::insideChanged, this, takeGpu, Qt::QueuedConnection);
}

void TaskBox::showGoals()
{
    if (!m_solution)
        return;
    // Clear a "wrong" reply about earlier settings, which could contradict the updated goals.
    if (m_reply->text().startsWith("✗"))
        m_reply->clear();
    QStringList lines;
    for (const GoalStanding& goal : judgeGoals(m_scene.task, m_editor.snapshot()))
        lines << (goal.isMet ? "✓ " : "✗ ") + qText(goal.words);
    m_goals->setText(lines.join('\n'));
}

void TaskBox::checkClick(const Item& item)
{
    if (item.empty() || m_isDone)
        return;
    if (!m_solution) {
        m_waiting = [this, item] { checkClick(item); };
        return;
    }
    const std::optional<Thing> thing = thingOf(*m_editor.snapshot().cluster, item);
    const std::string clicked = thing ? describeThing(*thing) : "something else";
    judge(clicked, thing == m_scene.task.thing ? "" : fmt::format("That is {}. Try again.", clicked));
}

void TaskBox::check()
{
    if (m_isDone)
        return;
    if (!m_solution) {
        m_waiting = [this] { check(); };
        return;
    }
    const Task& task = m_scene.task;
    if (task.kind == TaskKind::Goal) {
        const bool isMet = !m_editor.analysis().isStale() &&
                           std::ranges::all_of(judgeGoals(task, m_editor.snapshot()), &GoalStanding::isMet);
        Settings chosen;
        for (const Variation& control : controlsOf(m_scene))
            chosen[control.setting] = valueOfSetting(m_editor.snapshot(), m_editor.snapshot().settings.changes,
                                                     m_editor.snapshot().settings.collective, control.setting);
        judge(spellSettings(chosen), isMet ? "" : "Not yet. Change something, and check again.");
    } else if (task.kind == TaskKind::Choice) {
        const int chosen = m_choices.checkedId();
        chosen < 0 ? say("Choose one first.", "lesson-accent")
                   : judge(task.choices[chosen].text, m_solution->isRight[chosen] ? "" : "Not that one. Try again.");
    } else {
        try {
            const double number = readAnswer(m_number->text().toStdString(), m_solution->unit);
            judge(fmt::to_string(number),
                  isNearEnough(number, *m_solution, task)
                      ? ""
                      : fmt::format("That is too {}. Try again.", number < m_solution->number ? "low" : "high"));
        } catch (const InputError& error) {
            say(qText(asSentence(error.what())), "lesson-accent");
        }
    }
}

void TaskBox::judge(const std::string& answer, const std::string& whyWrong)
{
    if (!m_result.isSolved)
        m_result.answers.push_back(answer);
    if (!whyWrong.empty())
        return say("✗ " + qText(whyWrong), "lesson-wrong");
    m_result.isSolved = m_isDone = true;
    reveal(m_solution.value());
    say("✓ Right.", "lesson-right");
    Q_EMIT solved();
}

void TaskBox::say(const QString& words, const char* look)
{
    m_reply->setText(words);
    setLook(m_reply, look);
    m_reply->show();
    Q_EMIT replied();
}

void TaskBox::reveal(const Solution& solution)
{
    m_buttons->hide();
    for (QAbstractButton* choice : m_choices.buttons())
        choice->setEnabled(choice->isChecked());
    for (std::size_t index = 0; index < solution.outcomes.size(); ++index)
        m_choiceLabels[index]->setText(qText(m_scene.task.choices[index].text + ": " + solution.outcomes[index]));
    m_explanation->setText(m_scene.task.kind == TaskKind::Goal
                               ? qText(explainGoal(m_scene.task, solution, m_editor.snapshot()))
                               : qText(solution.explanation));
    m_explanation->setHidden(m_explanation->text().isEmpty());
    if (const Scene after = revealed(m_scene, solution); after != m_scene) {
        ShowSettings settings = m_editor.analysis().settings();
        settings.changes = after.settings;
        settings.failures = after.failures;
        m_editor.analysis().setSettings(settings);
        m_editor.fitWhenShown();
    }
}

} // namespace fabricscape
