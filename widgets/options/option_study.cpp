#include "widgets/options/option_study.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/options/network_search.h"
#include "model/options/option_edits.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"

namespace fabricscape {

struct OptionStudy::Inbox {
    std::mutex guard;
    std::vector<OptionRow> rows;
};

OptionStudy::OptionStudy(Editor& editor, Tasks& tasks, QObject* parent)
    : QObject(parent), m_editor(editor), m_tasks(tasks)
{
    constexpr int collectingMs = 150;
    m_collecting.setInterval(collectingMs);
    connect(&m_collecting, &QTimer::timeout, this, [this] {
        takeInbox();
        list();
    });
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &OptionStudy::follow);
}

void OptionStudy::setActive(bool active)
{
    m_isActive = active;
    follow();
}

void OptionStudy::resume()
{
    m_isStopped = false;
    list();
}

void OptionStudy::findBetterNetwork(double within)
{
    if (m_isSearching)
        return;
    m_searchWithin = within;
    endTask();
    resume();
}

void OptionStudy::follow()
{
    if (m_editor.analysis().showsPreview())
        return;
    const Question asked = questionOf(m_editor.snapshot());
    if (m_question && askTheSame(*m_question, asked)) {
        m_question->design = asked.design;
    } else {
        endTask();
        m_question = asked;
        m_known.clear();
        m_tried.clear();
        m_rows.clear();
        m_hasBasis = m_isStopped = false;
    }
    list();
}

void OptionStudy::takeInbox()
{
    if (!m_inbox)
        return;
    const std::scoped_lock lock(m_inbox->guard);
    for (OptionRow& row : std::exchange(m_inbox->rows, {})) {
        if (m_isSearching)
            m_tried.push_back(row);
        const Key key(row.option.settings, row.option.design.get());
        m_known[key] = std::move(row);
    }
}

void OptionStudy::endTask()
{
    takeInbox();
    m_inbox.reset();
    m_collecting.stop();
    m_isSearching = false;
    if (QObject* task = std::exchange(m_task, nullptr)) {
        task->disconnect(this);
        task->deleteLater();
    }
}

template <class Work, class Done>
void OptionStudy::run(const QString& title, const Work& work, const Done& done)
{
    const auto inbox = m_inbox = std::make_shared<Inbox>();
    const RowSink sink = [inbox](std::size_t, const OptionRow& row, const Snapshot*) {
        const std::scoped_lock lock(inbox->guard);
        inbox->rows.push_back(row);
    };
    // A task that was ended may still answer before it is deleted.
    const auto ending = [this, inbox](const auto& then) {
        return [this, inbox, then](const auto& answer) {
            if (m_inbox != inbox)
                return;
            endTask();
            then(answer);
            list();
        };
    };
    const auto stop = [this](const QString& message) {
        m_isStopped = true;
        m_editor.notice(message);
    };
    m_task = m_tasks.run(
        title, [work, sink] { return work(sink); }, ending(done), ending(stop));
    connect(m_task, &QObject::destroyed, this, [this] {
        const bool wasSearching = m_isSearching;
        endTask();
        if (wasSearching)
            m_tried.clear();
        m_isStopped = !wasSearching;
        m_searchWithin.reset();
        list();
    });
    m_collecting.start();
}

void OptionStudy::list()
{
    if (!m_isActive || !m_question)
        return;
    const Question question = *m_question;
    std::vector<Option> missing;
    m_rows.clear();
    for (const Option& option :
         m_hasBasis ? optionsOnList(question, m_editor.snapshot().settings) : std::vector{designAsAnOption()}) {
        const auto known = m_known.find({option.settings, option.design.get()});
        m_rows.emplace_back(known == m_known.end() ? OptionRow() : known->second).option = option;
        if (known == m_known.end())
            missing.push_back(option);
    }
    Q_EMIT changed();
    if (m_task || m_isStopped)
        return;
    if (!m_hasBasis) {
        run(
            "Looking at the design…",
            [question, cluster = m_editor.snapshot().cluster](const RowSink&) {
                return withBasis(question, *cluster).basis;
            },
            [this](const Basis& basis) {
                m_question->basis = basis;
                m_hasBasis = true;
            });
    } else if (!missing.empty() && (!m_searchWithin || !m_rows.front().isDone())) {
        run(
            qText(fmt::format("Weighing {}…", counted(missing.size(), "option"))),
            [question, missing](const RowSink& sink) {
                return weighOptions(question, missing, allShipped(), sink).size();
            },
            [](std::size_t) {});
    } else if (const std::optional<double> within = std::exchange(m_searchWithin, std::nullopt)) {
        m_tried.clear();
        m_isSearching = true;
        run(
            "Trying networks…",
            [question, within](const RowSink& sink) {
                return worthALook(searchNetworks(question, *within, allShipped(), sink), *within);
            },
            [this](const std::vector<OptionRow>& found) {
                m_editor.edit("Find a better network",
                              [&](Design& design) { keepOptions(design, mapped(found, &OptionRow::option)); });
            });
    }
}

} // namespace fabricscape
