#include "widgets/document/analysis.h"

#include "model/design/rack_load.h"
#include "model/reliability/targets.h"
#include "model/report/bill_words.h"

#include <QtConcurrentRun>

namespace fabricscape {
namespace {

/// Whether a failure matches the picked names. One member is enough, so a click on any part of a cut bundle repairs it.
bool covers(const Failure& failed, const std::vector<std::string>& picked)
{
    return failed.names == picked || (picked.size() == 1 && std::ranges::count(failed.names, picked.front()) > 0);
}

bool sameTraffic(const ShowSettings& a, const ShowSettings& b)
{
    return a.collective == b.collective && a.job == b.job && a.buildPhase == b.buildPhase && a.failures == b.failures &&
           a.option == b.option && a.against == b.against && a.changes == b.changes;
}

} // namespace

Analysis::Analysis(const Document& document)
    : m_document(document), m_snapshot(show(document.shown(), {})), m_analyzed(document.shown())
{
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &Analysis::finish);
    connect(&document, &Document::changed, this, [this] {
        m_settings.timeLapseSeed.reset();
        request();
    });
    connect(&document, &Document::opened, this, [this] {
        m_settings = {.collective = startingWorkload(m_document.design()),
                      .options = m_document.design().opening.options(),
                      .audience = m_settings.audience};
        m_isNewDocument = true;
        m_progress->cancel();
        request();
    });
}

Analysis::~Analysis()
{
    m_progress->cancel();
}

void Analysis::setSettings(ShowSettings settings)
{
    if (settings == m_settings)
        return;
    m_settings = std::move(settings);
    request();
}

void Analysis::setRouting(Routing routing)
{
    ShowSettings changed = m_settings;
    changed.collective.routing.routing = routing;
    setSettings(std::move(changed));
}

void Analysis::setFailures(std::vector<Failure> failures)
{
    for (Failure& failure : failures)
        for (std::string& name : failure.names)
            name = stableName(*m_snapshot->cluster, name);
    m_settings.failures = std::move(failures);
    if (m_settings.failures.empty() && m_settings.options.coloring == Coloring::Change)
        m_settings.options.coloring = Coloring::Load;
    // Switch to a coloring that shows traffic, so that the user sees where it is rerouted.
    if (!m_settings.failures.empty() && !m_settings.options.showsTraffic())
        m_settings.options.coloring = Coloring::Load;
    request();
    Q_EMIT failuresChanged();
}

void Analysis::addFailures(const std::vector<Failure>& failures)
{
    std::vector<Failure> all = m_settings.failures;
    for (const Failure& failure : failures)
        std::erase_if(all, [&](const Failure& earlier) { return earlier.names == failure.names; });
    all.insert(all.end(), failures.begin(), failures.end());
    setFailures(std::move(all));
}

bool Analysis::hasFailed(const Item& item) const
{
    return std::ranges::any_of(m_settings.failures,
                               [&](const Failure& failed) { return covers(failed, item.targetNames()); });
}

void Analysis::toggleFailure(const Item& item)
{
    std::vector<Failure> failures = m_settings.failures;
    if (std::erase_if(failures, [&](const Failure& failed) { return covers(failed, item.targetNames()); }) == 0 &&
        item.canFail())
        failures.push_back({.names = item.targetNames(), .label = item.names.size() > 1 ? item.title() : ""});
    setFailures(std::move(failures));
}

void Analysis::request()
{
    Q_EMIT settingsChanged();
    if (!m_running) {
        start();
        Q_EMIT staleChanged(true);
        return;
    }
    m_pending = true;
    const std::shared_ptr<const Design>& design = m_document.shown();
    if (design != m_designUnderway ? design == m_document.settled() : !sameTraffic(m_settings, m_settingsUnderway))
        m_progress->cancel();
}

void Analysis::start()
{
    m_running = true;
    m_pending = false;
    m_designUnderway = m_document.shown();
    m_previewIsUnderway = m_designUnderway != m_document.settled();
    m_settingsUnderway = m_settings;
    m_progress = std::make_shared<Progress>();
    m_watcher.setFuture(QtConcurrent::run([design = m_designUnderway, settings = m_settings, previous = m_snapshot,
                                           progress = m_progress]() -> std::shared_ptr<const ShownSnapshot> {
        const Progress::Scope scope(progress.get());
        try {
            return show(design, settings, *previous);
        } catch (const Cancelled&) {
            return nullptr;
        }
    }));
}

void Analysis::finish()
{
    const std::shared_ptr<const ShownSnapshot> made = m_progress->isCancelled() ? nullptr : m_watcher.result();
    if (made) {
        m_analyzed = m_designUnderway;
        m_showsPreview = m_previewIsUnderway;
    }
    // If the analysis refused the settings, adopt the ones it fell back to, so that the controls match what is shown.
    if (made && !made->error.empty() && !m_pending && showsDocument() && made->original == m_analyzed) {
        m_settings = made->settings;
        Q_EMIT settingsChanged();
    }
    m_running = false;
    if (m_pending)
        start();
    if (made)
        publish(made);
    if (!m_running)
        Q_EMIT staleChanged(false);
}

void Analysis::publish(std::shared_ptr<const ShownSnapshot> snapshot)
{
    const std::shared_ptr<const ShownSnapshot> before = std::exchange(m_snapshot, std::move(snapshot));
    const bool isNewDocument = std::exchange(m_isNewDocument, false);
    if (isNewDocument)
        m_settled = m_beforeLastEdit = nullptr;
    if (m_settled && m_settled->request.design != m_snapshot->request.design)
        m_beforeLastEdit = m_settled;
    else if (m_beforeLastEdit == m_settled) // A preview was canceled.
        m_beforeLastEdit = nullptr;
    if (m_beforeLastEdit && (!sameTraffic(m_beforeLastEdit->settings, m_snapshot->settings) ||
                             m_beforeLastEdit->settings.audience != m_snapshot->settings.audience))
        m_beforeLastEdit = nullptr;
    if (showsDocument())
        m_settled = m_snapshot;

    ShowSettings inOldPhase = m_snapshot->settings;
    inOldPhase.phase = before->settings.phase;
    const bool isNextPhase = m_snapshot->settings != inOldPhase && inOldPhase == before->settings &&
                             m_snapshot->cluster == before->cluster && m_snapshot->error.empty();
    if (isNextPhase)
        Q_EMIT phaseChanged();
    else
        Q_EMIT snapshotChanged(isNewDocument);
}

} // namespace fabricscape
