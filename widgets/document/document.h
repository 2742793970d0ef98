#pragma once

#include "model/design/design.h"

#include <QObject>
#include <QUndoStack>

#include <functional>
#include <memory>

namespace fabricscape {

/// The open design, its file and its undo history. Each state of the design is an immutable value, which is what lets
/// analyses read it on other threads.
class Document : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Design&)>;

    Document();

    /// With the previewed change, if there is one.
    const std::shared_ptr<const Design>& shown() const { return m_preview ? m_preview : m_design; }

    const std::shared_ptr<const Design>& settled() const { return m_design; }

    const Design& design() const { return *m_design; }

    /// Empty for a preset, and for a design not yet saved.
    const QString& path() const { return m_path; }

    QUndoStack& undoStack() { return m_undoStack; }

    bool isModified() const { return !m_undoStack.isClean(); }

    void open(Design design, const QString& path = {});

    /// From now on every edit is refused, for this reason.
    void lock(const std::string& reason) { m_lockReason = reason; }

    /// Refuses if the file cannot be written, and then changes nothing.
    void saveAs(const QString& path);

    /// One undo step. A change that throws InputError or makes the design invalid is dropped, and `refused` says why.
    bool edit(const QString& title, const Change& change);
    /// As `edit`, but throws the refusal, for a dialog to show.
    void editOrRefuse(const QString& title, const Change& change);
    /// Shows a change while a gesture lasts, in place of any earlier preview.
    void preview(const Change& change);
    void previewOrRefuse(const Change& change);
    void cancelPreview();

Q_SIGNALS:
    void opened();
    /// `settled` is false for a preview.
    void changed(bool settled);
    void saved();
    void refused(const QString& message);

private:
    class Replace;

    /// Throws InputError.
    std::shared_ptr<const Design> changedCopy(const Change& change) const;

    std::shared_ptr<const Design> m_design;
    std::shared_ptr<const Design> m_preview;
    QString m_path;
    std::string m_lockReason;
    QUndoStack m_undoStack;
};

} // namespace fabricscape
