#include "widgets/document/analysis.h"

#include "model/bill/summary.h"
#include "model/design/rack_load.h"

#include <QtConcurrentRun>

namespace fabricscape {
namespace {

/// A failed item is the same as a picked one if it covers all of it: a cut bundle is repaired by a click on any part.
bool covers(const Failure& failed, const std::vector<std::string>& picked)
{
    return failed.names == picked || (picked.size() == 1 && std::ranges::count(failed.names, picked.front()) > 0);
}

} // namespace

Analysis::Analysis(Document& document) : m_document(document), m_inputs{document.shown()}, m_results(analyze(m_inputs))
{
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &Analysis::finish);
    connect(&document, &Document::changed, this, &Analysis::request);
    connect(&document, &Document::opened, this, [this] {
        m_inputs = {.workload = startingWorkload(m_document.design()), .audience = m_inputs.audience};
        m_isNewDocument = true;
        m_progress->cancel();
        request();
    });
}

Analysis::~Analysis()
{
    m_progress->cancel();
}

void Analysis::setInputs(const Inputs& inputs)
{
    m_inputs = inputs;
    request();
}

void Analysis::setWorkload(const Workload& workload)
{
    if (std::exchange(m_inputs.workload, workload) != workload)
        request();
}

void Analysis::setJob(std::optional<std::size_t> job)
{
    if (std::exchange(m_inputs.job, job) != job)
        request();
}

void Analysis::setPhase(std::optional<Axis> phase)
{
    if (std::exchange(m_inputs.phase, phase) != phase)
        request();
}

void Analysis::setViewOptions(const ViewOptions& options)
{
    if (std::exchange(m_inputs.options, options) != options)
        request();
}

void Analysis::setColoring(Coloring coloring)
{
    if (std::exchange(m_inputs.options.coloring, coloring) != coloring)
        request();
}

void Analysis::setAudience(const Audience& audience)
{
    if (std::exchange(m_inputs.audience, audience) != audience)
        request();
}

void Analysis::setCapture(std::shared_ptr<const Fabric> capture)
{
    m_inputs.capture = std::move(capture);
    request();
}

void Analysis::setLeastScale(const FloorScale& scale)
{
    if (std::exchange(m_inputs.leastScale, scale) != scale)
        request();
}

void Analysis::setFailures(std::vector<Failure> failures)
{
    m_inputs.failures = std::move(failures);
    if (m_inputs.failures.empty() && m_inputs.options.coloring == Coloring::Change)
        m_inputs.options.coloring = Coloring::Load;
    request();
    Q_EMIT failuresChanged();
}

void Analysis::addFailures(const std::vector<Failure>& failures)
{
    std::vector<Failure> all = m_inputs.failures;
    for (const Failure& failure : failures)
        std::erase_if(all, [&](const Failure& earlier) { return earlier.names == failure.names; });
    all.insert(all.end(), failures.begin(), failures.end());
    setFailures(std::move(all));
}

bool Analysis::hasFailed(const Item& item) const
{
    return std::ranges::any_of(m_inputs.failures, [&](const Failure& failed) { return covers(failed, item.names); });
}

void Analysis::toggleFailure(const Item& item)
{
    std::vector<Failure> failures = m_inputs.failures;
    if (std::erase_if(failures, [&](const Failure& failed) { return covers(failed, item.names); }) == 0 &&
        item.canFail())
        failures.push_back({.names = item.names, .label = item.names.size() > 1 ? item.title() : ""});
    setFailures(std::move(failures));
}

void Analysis::request()
{
    m_inputs.design = m_document.shown();
    Q_EMIT inputsChanged();
    if (!m_running) {
        start();
        Q_EMIT staleChanged(true);
        return;
    }
    m_pending = true;
    const bool otherTraffic = m_inputs.workload != m_underway.workload || m_inputs.job != m_underway.job ||
                              m_inputs.failures != m_underway.failures;
    if (m_inputs.design != m_underway.design ? m_inputs.design == m_document.settled() : otherTraffic)
        m_progress->cancel();
}

void Analysis::start()
{
    m_running = true;
    m_pending = false;
    m_underway = m_inputs;
    m_progress = std::make_shared<Progress>();
    m_watcher.setFuture(QtConcurrent::run(
        [inputs = m_inputs, previous = m_results, progress = m_progress]() -> std::shared_ptr<const Results> {
            const Progress::Scope scope(progress.get());
            try {
                return analyze(inputs, previous.get());
            } catch (const Cancelled&) {
                return nullptr;
            }
        }));
}

void Analysis::finish()
{
    const bool usable = !m_progress->isCancelled();
    const bool isNewDocument = usable && std::exchange(m_isNewDocument, false);
    if (usable) {
        m_results = m_watcher.result();
        if (isNewDocument)
            m_settled = m_beforeLastEdit = nullptr;
        if (m_settled && m_settled->inputs.design != m_results->inputs.design)
            m_beforeLastEdit = m_settled;
        else if (m_beforeLastEdit == m_settled || m_settled->inputs.failures != m_results->inputs.failures)
            m_beforeLastEdit = nullptr; // A preview was cancelled, or the user has gone on to break things.
        if (m_results->inputs.design.get() == &m_document.design())
            m_settled = m_results;
    }
    m_running = false;
    if (m_pending)
        start();
    if (usable && m_results->onlyPhaseChanged)
        Q_EMIT phaseChanged();
    else if (usable)
        Q_EMIT resultsChanged(isNewDocument);
    // Last, so that whatever it sets off finds the ids that others keep in step with the results.
    if (!m_running)
        Q_EMIT staleChanged(false);
}

} // namespace fabricscape
