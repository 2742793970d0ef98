#pragma once

#include "model/design/design.h"

#include <QObject>
#include <QUndoStack>

#include "widgets/files/disk.h"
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
    const QString& path() const { return m_file.path; }

    /// The file as it was when it was last opened or saved.
    const FileVersion& file() const { return m_file; }

    QUndoStack& undoStack() { return m_undoStack; }

    bool isModified() const { return !m_undoStack.isClean(); }

    /// `file` must have been taken before the design was read, so that no change to it goes unnoticed.
    void open(Design design, FileVersion file = {});
    /// Takes what another program has saved in the file, as one undo step.
    void reload(Design design, FileVersion file);

    /// Refuses if the file cannot be written, and then changes nothing.
    void saveAs(const QString& path);

    /// One undo step. Refuses a change that throws InputError or makes the design invalid, and then changes nothing.
    /// A change that was worked out from one version of the design gives that as `base`, and is refused on any other.
    void editOrRefuse(const QString& title, const Change& change, const Design* base = nullptr);
    /// Shows a change while a gesture lasts, in place of any earlier preview.
    void preview(const Change& change);
    void previewOrRefuse(const Change& change);
    void cancelPreview();

Q_SIGNALS:
    void opened();
    /// `settled` is false for a preview.
    void changed(bool settled);
    void saved();

private:
    class Replace;

    /// Throws InputError.
    std::shared_ptr<const Design> changedCopy(const Change& change) const;

    std::shared_ptr<const Design> m_design;
    std::shared_ptr<const Design> m_preview;
    FileVersion m_file;
    int m_nextRackNumber = 1; ///< It only rises, so not even an undo frees a number for another rack.
    QUndoStack m_undoStack;
};

} // namespace fabricscape
