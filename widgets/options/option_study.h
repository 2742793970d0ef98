#pragma once

#include "model/options/option_figures.h"
#include "widgets/document/editor.h"
#include "widgets/document/tasks.h"

#include <QPointer>
#include <QTimer>

namespace fabricscape {

/// Keeps the list of the design's options filled in, for as long as it is active. A row is worked out once, and again
/// only when the design or its workload changes.
class OptionStudy : public QObject {
    Q_OBJECT

public:
    OptionStudy(Editor& editor, Tasks& tasks, QObject* parent);

    void setActive(bool active);

    const std::vector<OptionRow>& rows() const { return m_rows; }

    /// What the last search looked at.
    const std::vector<OptionRow>& tried() const { return m_tried; }

    /// Whether the user has cancelled, and rows are still missing.
    bool isStopped() const { return m_isStopped && !std::ranges::all_of(m_rows, &OptionRow::isDone); }

    void resume();
    /// Saves the few that are worth a look as options.
    void findBetterNetwork(double within);

Q_SIGNALS:
    void changed();

private:
    /// Rows on their way from the threads that made them.
    struct Inbox;
    using Key = std::pair<Settings, const Design*>;

    void follow();
    void list();
    void takeInbox();
    void endTask();
    /// `work` gets the sink for its rows, and `done` what it gives.
    template <class Work, class Done>
    void run(const QString& title, const Work& work, const Done& done);

    Editor& m_editor;
    Tasks& m_tasks;
    std::optional<Question> m_question;
    std::map<Key, OptionRow> m_known;
    std::vector<OptionRow> m_rows;
    std::vector<OptionRow> m_tried;
    std::shared_ptr<Inbox> m_inbox;
    QPointer<QObject> m_task;
    QTimer m_collecting;
    std::optional<double> m_searchWithin; ///< Set from when a search is asked for until it starts.
    bool m_isSearching = false;
    bool m_hasBasis = false;
    bool m_isActive = false;
    bool m_isStopped = false;
};

} // namespace fabricscape
