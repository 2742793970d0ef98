#pragma once

#include "widgets/document/document.h"
#include "widgets/paint/shown_snapshot.h"

#include <QFutureWatcher>

namespace fabricscape {

/// Keeps one snapshot in step with the document and the settings, off the GUI thread.
///
/// One analysis runs at a time. Changes made meanwhile cancel it, unless they come in a stream, as in a drag; the next
/// analysis takes them up together.
class Analysis : public QObject {
    Q_OBJECT

public:
    explicit Analysis(const Document& document);
    ~Analysis() override;

    /// The latest snapshot. Until the first analysis ends, it describes an empty design.
    const ShownSnapshot& snapshot() const { return *m_snapshot; }

    std::shared_ptr<const ShownSnapshot> sharedSnapshot() const { return m_snapshot; }

    /// The snapshot before the latest edit, to show what that changed; null if the two cannot be compared.
    const Snapshot* beforeLastEdit() const { return m_beforeLastEdit.get(); }

    /// Whether a newer snapshot is on its way.
    bool isStale() const { return m_running; }

    /// Whether the snapshot shows the document as it stands, rather than a preview or the state before the last edit.
    bool showsDocument() const { return m_analyzed.get() == &m_document.design(); }

    /// Whether the snapshot shows a preview: a change that a drag or a form has not committed yet.
    bool showsPreview() const { return m_showsPreview; }

    /// Whether a design has just been opened, and the snapshot still shows the previous one.
    bool isOpening() const { return m_isNewDocument; }

    const Progress& progress() const { return *m_progress; }

    /// The most recently requested settings, which the snapshot may not show yet.
    const ShowSettings& settings() const { return m_settings; }

    void setSettings(ShowSettings settings);

    template <class Value>
    void set(Value ShowSettings::*field, std::type_identity_t<Value> value)
    {
        ShowSettings changed = m_settings;
        changed.*field = std::move(value);
        setSettings(std::move(changed));
    }

    template <class Value>
    void setOption(Value ViewOptions::*option, std::type_identity_t<Value> value)
    {
        ShowSettings changed = m_settings;
        changed.options.*option = std::move(value);
        setSettings(std::move(changed));
    }

    void setRouting(Routing routing);
    void setFailures(std::vector<Failure> failures);
    /// Adds failures. Each replaces any earlier failure that has the same names.
    void addFailures(const std::vector<Failure>& failures);
    /// Fails the item, or repairs it if it has failed.
    void toggleFailure(const Item& item);
    bool hasFailed(const Item& item) const;

Q_SIGNALS:
    void settingsChanged();
    void failuresChanged();
    void staleChanged(bool stale);
    /// `isNewDocument` is true for the first snapshot of a design just opened.
    void snapshotChanged(bool isNewDocument);
    /// Emitted instead of `snapshotChanged` when only the phase of the training step has changed.
    void phaseChanged();

private:
    void request();
    void start();
    void finish();
    void publish(std::shared_ptr<const ShownSnapshot> snapshot);

    const Document& m_document;
    ShowSettings m_settings;
    std::shared_ptr<const ShownSnapshot> m_snapshot;
    /// The design that the snapshot was requested for, even if it was refused.
    std::shared_ptr<const Design> m_analyzed;
    std::shared_ptr<const ShownSnapshot> m_settled; ///< The latest snapshot that is not a preview.
    std::shared_ptr<const ShownSnapshot> m_beforeLastEdit;
    QFutureWatcher<std::shared_ptr<const ShownSnapshot>> m_watcher;
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    std::shared_ptr<const Design> m_designUnderway;
    ShowSettings m_settingsUnderway;
    bool m_previewIsUnderway = false;
    bool m_showsPreview = false;
    bool m_running = false;
    bool m_pending = false;
    bool m_isNewDocument = false;
};

} // namespace fabricscape
