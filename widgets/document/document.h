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

    /// The design to display, which includes the previewed change if there is one.
    const std::shared_ptr<const Design>& shown() const { return m_preview ? m_preview : m_design; }

    const std::shared_ptr<const Design>& settled() const { return m_design; }

    const Design& design() const { return *m_design; }

    /// The path of the design's file. Empty for a preset, and for a design not yet saved.
    const QString& path() const { return m_file.path; }

    /// The file as it was when it was last opened or saved.
    const FileVersion& file() const { return m_file; }

    QUndoStack& undoStack() { return m_undoStack; }

    bool isModified() const { return !m_undoStack.isClean(); }

    /// `file` must have been taken before the design was read, so that no change to it goes unnoticed.
    void open(Design design, FileVersion file = {});
    /// Replaces the design with the version that another program saved in its file, as one undo step.
    void reload(Design design, FileVersion file);

    /// Refuses if the file cannot be written, and then changes nothing.
    void saveAs(const QString& path);

    /// Applies a change as one undo step. If the change throws InputError or makes the design invalid, this throws and
    /// changes nothing. Pass `base` for a change computed from one version of the design; it is refused on any other.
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

    /// Returns a validated copy of the design with the change applied, or throws InputError.
    std::shared_ptr<const Design> changedCopy(const Change& change) const;

    std::shared_ptr<const Design> m_design;
    std::shared_ptr<const Design> m_preview;
    FileVersion m_file;
    int m_nextRackNumber = 1; ///< Never decreases, so a rack number is not reused even after an undo.
    QUndoStack m_undoStack;
};

} // namespace fabricscape
