#pragma once

#include "model/design/scene.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QWidget>

namespace fabricscape {

/// The fields of a scene that make it a step of a lesson. It shows only those that the kind of task needs.
class TaskForm : public QWidget {
public:
    /// `edited` runs after each of the user's changes.
    TaskForm(const Scene& scene, std::function<void()> edited);

    /// Writes the task, the controls and the settings into `scene`. Refuses, naming the field, if one cannot be parsed.
    void collect(Scene& scene) const;

private:
    struct ChoiceRow {
        QLineEdit* text;
        QLineEdit* means;
    };

    struct GoalRow {
        QComboBox* figure;
        QLineEdit* atLeast;
        QLineEdit* atMost;
    };

    QLineEdit* makeLine(const QString& name, const std::string& text, const QString& example);
    QComboBox* makeFigureBox(const QString& name, const std::string& figure);
    QCheckBox* makeCheckBox(const QString& text, bool isChecked);
    /// Adds a row that is shown only for `kinds` of task, or always if `kinds` is empty.
    void addRow(const QString& label, const QList<QWidget*>& fields, std::vector<TaskKind> kinds = {});
    void addTaskRows(const Task& task);
    void addChoicesAndGoals(const Task& task);
    void addControlRows(const Scene& scene);
    void showRows();
    Task collectTask(const Task& before) const;

    std::function<void()> m_edited;
    QFormLayout* m_layout;
    std::vector<std::vector<TaskKind>> m_kindsOfRows;
    QComboBox* m_kind = nullptr;
    QLineEdit* m_question = nullptr;
    QComboBox* m_figure = nullptr;
    QLineEdit* m_change = nullptr;
    QLineEdit* m_failures = nullptr;
    QCheckBox* m_isRatio = nullptr;
    QCheckBox* m_wantsMost = nullptr;
    QLineEdit* m_tolerance = nullptr;
    QComboBox* m_thing = nullptr;
    std::vector<ChoiceRow> m_choices;
    std::vector<GoalRow> m_goals;
    QLineEdit* m_hint = nullptr;
    QLineEdit* m_explanation = nullptr;
    QLineEdit* m_controls = nullptr;
    QLineEdit* m_settings = nullptr;
};

} // namespace fabricscape
