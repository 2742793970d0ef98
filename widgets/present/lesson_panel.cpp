#include "widgets/present/lesson_panel.h"

#include "model/base/mapped.h"
#include "model/exchange/csv_writer.h"
#include "model/options/option_names.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/files/design_files.h"
#include "widgets/files/disk.h"
#include "widgets/present/task_box.h"
#include "widgets/views/break_buttons.h"

#include <QPointer>
#include <QScrollArea>
#include <QScrollBar>
#include <fmt/ranges.h>
#include <list>

namespace fabricscape {
namespace {

void writeResults(const std::list<TaskResult>& results, const Sink& sink)
{
    CsvWriter csv(sink, "lesson,step,question,result,tries,saw_hint,answers");
    for (const TaskResult& result : results)
        csv.row(result.lesson, result.step, result.question,
                result.isSolved          ? "right"
                : result.answers.empty() ? "not tried"
                                         : "wrong",
                result.answers.size(), result.sawHint ? "yes" : "no",
                fmt::format("{}", fmt::join(result.answers, "; ")));
    csv.finish();
}

/// The shipped lesson after the one of that title; empty if there is none.
QString lessonAfter(const std::string& title)
{
    static const std::vector<std::string> titles = mapped(lessonNames(), lessonTitle);
    return lessonNames().value(std::ranges::find(titles, title) - titles.begin() + 1);
}

class LessonPanel : public QFrame {
public:
    LessonPanel(ScenePlayer& player, std::function<void(const QString&)> open)
        : m_player(player), m_editor(player.editor()), m_open(std::move(open))
    {
        setProperty("look", "panel");
        setFixedWidth(400);
        m_caption->setObjectName("lessonText");
        m_progress = new PaintedButton("Progress", 8,
                                       [this](QPainter& painter, const QRectF& area) { paintProgress(painter, area); });
        m_progress->setEnabled(false);
        auto* content = new QWidget;
        QVBoxLayout* words = column(content, 0, 10);
        words->setContentsMargins(0, 0, 6, 0);
        for (QLabel* label : {m_title, m_caption, m_try})
            words->addWidget(label);
        words->addLayout(m_stepParts);
        words->addStretch();
        m_scroll = qobject_cast<QScrollArea*>(scrolling(content));
        m_back = button(
            "Back", [this] { m_player.step(-1); }, "lesson");
        m_next = button(
            "Next", [this] { goOn(); }, "lesson");
        QVBoxLayout* layout = column(this, 14, 8);
        layout->addWidget(m_place);
        layout->addWidget(m_progress);
        layout->addWidget(m_scroll, 1);
        layout->addLayout(rowOf({m_back, m_next}, 8));
        layout->addLayout(rowOf({button(
                                     "Reset this step", [this] { m_player.step(0); }, "link"),
                                 nullptr,
                                 button(
                                     "Save my results…", [this] { saveResults(); }, "link"),
                                 nullptr,
                                 button(
                                     "Leave the lesson", [this] { leave(); }, "link")}));
        for (const auto signal : {&ScenePlayer::currentChanged, &ScenePlayer::presentingChanged})
            connect(&player, signal, this, &LessonPanel::startStep);
        connect(&m_editor.analysis(), &Analysis::snapshotChanged, this, &LessonPanel::showWords);
        connect(&m_editor.analysis(), &Analysis::staleChanged, this, &LessonPanel::showWords);
        hide();
    }

private:
    TaskResult& resultOf(const Scene& scene)
    {
        const std::string& lesson = m_editor.design().name;
        const auto found = std::ranges::find_if(
            m_results, [&](const TaskResult& each) { return each.lesson == lesson && each.step == scene.name; });
        return found != m_results.end() ? *found
                                        : m_results.emplace_back(TaskResult{lesson, scene.name, scene.task.question});
    }

    /// Paints one segment per step: green if it is done, and otherwise highlighted if it is the current one.
    void paintProgress(QPainter& painter, const QRectF& area)
    {
        const std::vector<Scene>& scenes = m_player.scenes();
        const double pitchPx = (area.width() + 3) / std::max<std::size_t>(1, scenes.size());
        for (double leftPx = area.x(); const Scene& scene : scenes) {
            const bool isSolved = scene.task.exists() ? resultOf(scene).isSolved : &scene < m_player.current();
            fillRounded(painter, {leftPx, area.y() + 1, std::max(1.0, pitchPx - 3), 6},
                        isSolved                       ? theme().good
                        : &scene == m_player.current() ? theme().accent
                                                       : theme().border,
                        3);
            leftPx += pitchPx;
        }
    }

    void startStep()
    {
        // Delete the old task now, not later, so that it does not judge what the new step shows.
        delete m_task;
        clearLayout(m_stepParts);
        m_controls.clear();
        m_hasStepParts = false;
        setVisible(m_player.isStudying());
        const Scene* scene = m_player.current();
        if (!m_player.isStudying() || !scene)
            return;
        const std::vector<Scene>& scenes = m_player.scenes();
        for (const Scene& each : scenes)
            if (each.task.exists())
                resultOf(each);
        m_place->setText(
            qText(fmt::format("Step {} of {} · {}", scene - scenes.data() + 1, scenes.size(), m_editor.design().name)));
        m_title->setText(qText(scene->name));
        m_caption->clear();
        m_caption->setMinimumHeight(0);
        m_try->hide();
        m_back->setEnabled(scene != &scenes.front());
        const bool isLast = scene == &scenes.back();
        m_next->setText(!isLast ? "Next" : lessonAfter(m_editor.design().name).isEmpty() ? "Finish" : "Next lesson");
        setLook(m_next, scene->task.exists() && !resultOf(*scene).isSolved ? "lesson" : "lesson-primary");
        m_scroll->verticalScrollBar()->setValue(0);
        m_progress->update();
        showWords();
    }

    /// Fills in the step's words, but only once its own snapshot has arrived, so they never show another step's
    /// figures.
    void showWords()
    {
        const Scene* scene = m_player.current();
        if (!m_player.isStudying() || !scene || (!m_hasStepParts && m_editor.analysis().isStale()))
            return;
        const ShownSnapshot& snapshot = m_editor.snapshot();
        // What an answer reveals must not change the words that led up to the question.
        if (!m_task || !m_task->isDone() || !scene->controls.empty())
            m_caption->setText(isMadeOfWords(scene->view)
                                   ? QString()
                                   : fillCaption(scene->caption, snapshot.right()).replace("\n", "\n\n"));
        // The caption never shrinks, so that the controls under it stay in place.
        m_caption->setMinimumHeight(std::max(
            m_caption->minimumHeight(), scene->controls.empty() ? 0 : m_caption->heightForWidth(m_caption->width())));
        m_try->setText("Try: " + fillCaption(scene->tryThis, snapshot.right()));
        m_try->setHidden(scene->tryThis.empty());
        if (!std::exchange(m_hasStepParts, true))
            addStepParts(*scene);
        for (const auto& [control, tabs] : m_controls) {
            const std::string value =
                valueOfSetting(snapshot, snapshot.settings.changes, snapshot.settings.collective, control.setting);
            if (QAbstractButton* tab =
                    tabs->button(static_cast<int>(std::ranges::find(control.values, value) - control.values.begin())))
                tab->setChecked(true);
        }
    }

    void addStepParts(const Scene& scene)
    {
        for (const Variation& control : controlsOf(scene))
            addControl(control);
        if (hasBreakControl(scene)) {
            m_stepParts->addWidget(plainLabel("Break one of these:", "lesson"));
            m_stepParts->addLayout(rowOf(
                {makeBreakButtons(m_editor), button(
                                                 "Repair", [this] { m_editor.analysis().setFailures({}); }, "small")}));
        }
        if (!scene.task.exists())
            return;
        m_task = new TaskBox(m_editor, scene, resultOf(scene));
        m_stepParts->addWidget(m_task);
        connect(m_task, &TaskBox::solved, this, [this] {
            setLook(m_next, "lesson-primary");
            m_progress->update();
        });
        // Scroll to the reply after a delay, since it has its place only once the layout has run.
        connect(m_task, &TaskBox::replied, this, [this] {
            QTimer::singleShot(50, this, [this] {
                m_scroll->verticalScrollBar()->setValue(m_scroll->verticalScrollBar()->maximum());
            });
        });
    }

    void addControl(const Variation& control)
    {
        constexpr qsizetype lettersInARow = 36;
        constexpr qsizetype lettersOfPadding = 3;
        const Setting& setting = settingNamed(control.setting);
        auto* holder = new QWidget;
        auto* tabs = new QButtonGroup(holder);
        QVBoxLayout* rows = column(holder, 0, 4);
        rows->addWidget(plainLabel(qText(titleOfControl(setting)), "title"));
        QHBoxLayout* row = nullptr;
        for (qsizetype letters = 0; const std::string& value : control.values) {
            const QString words = qText(describeValue(setting, value, shippedCatalog()));
            QPushButton* tab = button(
                words,
                [this, name = control.setting, value] {
                    m_editor.analysis().set(&ShowSettings::changes,
                                            overlaid(m_editor.analysis().settings().changes, {{name, value}}));
                    m_editor.fitWhenShown();
                },
                "choice");
            tab->setCheckable(true);
            tab->setAccessibleName(qText(titleOfControl(setting)) + " " + words);
            tabs->addButton(tab, static_cast<int>(tabs->buttons().size()));
            letters += words.size() + lettersOfPadding;
            if (!row || letters > lettersInARow) {
                rows->addLayout(row = rowOf({}, 4));
                letters = words.size() + lettersOfPadding;
            }
            row->addWidget(tab);
        }
        m_stepParts->addWidget(holder);
        m_controls.emplace_back(control, tabs);
    }

    void goOn()
    {
        if (m_player.current() != &m_player.scenes().back())
            return m_player.step(1);
        if (const QString next = lessonAfter(m_editor.design().name); !next.isEmpty())
            return m_open(lessonPrefix + next);
        std::vector<std::string> unsolved;
        for (const TaskResult& result : m_results)
            if (!result.isSolved && result.lesson == m_editor.design().name)
                unsolved.push_back(inQuotes(result.step));
        m_editor.notice(qText(fmt::format("That is the end. {} “Save my results” keeps the record.",
                                          unsolved.empty() ? "You have solved every task of this lesson."
                                                           : "Still unsolved: " + listedBriefly(unsolved, 3) + ".")));
    }

    void leave()
    {
        m_player.setStudying(false);
        m_player.leave();
        m_editor.fitWhenShown();
    }

    void saveResults()
    {
        const QString path = askWhereToSave(this, "Save my results", "My results", {"CSV (*.csv)"});
        if (!path.isEmpty() &&
            m_editor.attempt([&] { writeFile(path, [&](const Sink& sink) { writeResults(m_results, sink); }); }))
            m_editor.notice("Wrote " + path + ".");
    }

    ScenePlayer& m_player;
    Editor& m_editor;
    std::function<void(const QString&)> m_open;
    std::list<TaskResult> m_results; ///< A list, since each TaskBox keeps a reference to its result.
    QLabel* m_place = wrappedLabel({}, "muted");
    QLabel* m_title = wrappedLabel({}, "lesson-title");
    QLabel* m_caption = wrappedLabel({}, "lesson");
    QLabel* m_try = wrappedLabel({}, "lesson-accent");
    QVBoxLayout* m_stepParts = column(nullptr, 0, 8);
    bool m_hasStepParts = false;
    std::vector<std::pair<Variation, QButtonGroup*>> m_controls;
    QPointer<TaskBox> m_task;
    QWidget* m_progress = nullptr;
    QScrollArea* m_scroll = nullptr;
    QPushButton* m_back = nullptr;
    QPushButton* m_next = nullptr;
};

} // namespace

QWidget* makeLessonPanel(ScenePlayer& scenePlayer, std::function<void(const QString&)> open)
{
    return new LessonPanel(scenePlayer, std::move(open));
}

} // namespace fabricscape
