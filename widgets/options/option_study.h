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

    /// The options that the last search tried.
    const std::vector<OptionRow>& tried() const { return m_tried; }

    /// Whether the user has canceled, and rows are still missing.
    bool isStopped() const { return m_isStopped && !std::ranges::all_of(m_rows, &OptionRow::isDone); }

    void resume();
    /// Starts a search for a better network, and saves the few results that are worth a look as options.
    void findBetterNetwork(double within);

Q_SIGNALS:
    void changed();

private:
    /// Holds the rows that worker threads have finished, until the GUI thread collects them.
    struct Inbox;
    using Key = std::pair<Settings, const Design*>;

    void follow();
    void list();
    void takeInbox();
    void endTask();
    /// Starts a background task. `work` is given a sink for its rows, and `done` is given the result of `work`.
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
    std::optional<double> m_searchWithin; ///< The `within` of a search that has been requested but has not started yet.
    bool m_isSearching = false;
    bool m_hasBasis = false;
    bool m_isActive = false;
    bool m_isStopped = false;
};

} // namespace fabricscape
