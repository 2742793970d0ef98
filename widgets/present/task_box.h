#pragma once

#include "model/story/task_answers.h"
#include "widgets/document/editor.h"

#include <QButtonGroup>
#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

namespace fabricscape {

/// What a student has done at one task.
struct TaskResult {
    std::string lesson;
    std::string step;
    std::string question;
    std::vector<std::string> answers; ///< The student's answers, in the order given.
    bool sawHint = false;
    bool isSolved = false;
};

/// One task for a student, with its hint and its check. It lasts as long as its step is on show.
class TaskBox : public QFrame {
    Q_OBJECT

public:
    /// The box keeps `result` up to date, so `result` must outlive it.
    TaskBox(Editor& editor, Scene scene, TaskResult& result);

    bool isDone() const { return m_isDone; }

Q_SIGNALS:
    void replied();
    void solved();

private:
    void addAnswering(QVBoxLayout& layout);
    void watchClicks();
    void showGoals();
    void check();
    void checkClick(const Item& item);
    /// Records an answer and replies to it. The answer is right if `whyWrong` is empty.
    void judge(const std::string& answer, const std::string& whyWrong);
    void say(const QString& words, const char* look);
    void reveal(const Solution& solution);

    Editor& m_editor;
    Scene m_scene;
    TaskResult& m_result;
    std::optional<Solution> m_solution; ///< Empty while it is being worked out.
    std::function<void()> m_waiting;    ///< Checks an answer that was given before the solution was ready.
    bool m_isDone = false;
    QLabel* m_question;
    QLabel* m_reply;
    QLabel* m_explanation;
    QLabel* m_unit = nullptr;
    QLabel* m_goals = nullptr;
    QLineEdit* m_number = nullptr;
    QButtonGroup m_choices;
    std::vector<QLabel*> m_choiceLabels;
    QWidget* m_buttons;
};

} // namespace fabricscape
