#pragma once

#include "model/base/progress.h"
#include "widgets/document/document.h"
#include "widgets/scene/results.h"

#include <QFutureWatcher>

#include <atomic>

namespace fabricscape {

/// Keeps results in step with the document, the workload and the failures, off the GUI thread.
/// One analysis runs at a time. Changes made meanwhile cancel it, unless they come in a stream, as in a drag; they are
/// taken up together by the next.
class Analysis : public QObject {
    Q_OBJECT

public:
    explicit Analysis(Document& document);
    ~Analysis() override;

    /// Never null; that of an empty design until the first analysis ends.
    const Results& results() const { return *m_results; }

    std::shared_ptr<const Results> sharedResults() const { return m_results; }

    const Inputs& inputs() const { return m_inputs; }

    /// Whether newer results are on their way.
    bool isStale() const { return m_running; }

    const Progress& progress() const { return *m_progress; }

    /// The results before the latest edit of the design; null if there has been none.
    const Results* beforeLastEdit() const { return m_beforeLastEdit.get(); }

    /// All but the design, which is the document's.
    void setInputs(const Inputs& inputs);
    void setWorkload(const Workload& workload);
    void setJob(std::optional<std::size_t> job);
    void setPhase(std::optional<Axis> phase);
    void setViewOptions(const ViewOptions& options);
    void setColoring(Coloring coloring);
    void setAudience(const Audience& audience);
    void setCapture(std::shared_ptr<const Fabric> capture);
    void setLeastScale(const FloorScale& scale);
    void setFailures(std::vector<Failure> failures);
    /// In place of any earlier failure of the same things.
    void addFailures(const std::vector<Failure>& failures);
    /// Fails the item, or repairs it if it has failed.
    void toggleFailure(const Item& item);
    bool hasFailed(const Item& item) const;

Q_SIGNALS:
    void inputsChanged();
    void failuresChanged();
    void staleChanged(bool stale);
    /// In place of `resultsChanged` when only the phase of a training step moved on.
    void phaseChanged();
    /// `isNewDocument` for the first results of a design just opened.
    void resultsChanged(bool isNewDocument);

private:
    void request();
    void start();
    void finish();

    Document& m_document;
    Inputs m_inputs;
    std::shared_ptr<const Results> m_results;
    std::shared_ptr<const Results> m_settled; ///< The latest that are not of a preview.
    std::shared_ptr<const Results> m_beforeLastEdit;
    QFutureWatcher<std::shared_ptr<const Results>> m_watcher;
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    Inputs m_underway;
    bool m_running = false;
    bool m_pending = false;
    bool m_isNewDocument = false;
};

} // namespace fabricscape
