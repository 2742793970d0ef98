#pragma once

#include "widgets/controls/report_dialog.h"
#include "widgets/document/autosave.h"
#include "widgets/document/editor.h"
#include "widgets/document/tasks.h"

namespace fabricscape {

/// The commands of the File menu. None loses unsaved changes without asking, and a failure leaves the design as it is.
class FileCommands {
public:
    FileCommands(Document& document, Editor& editor, Tasks& tasks);

    /// `replaceWith` and `newEmpty` return false if the user keeps the open design because it has unsaved changes.
    bool replaceWith(const Design& design, const FileVersion& file = {});
    bool newEmpty();
    void newFromNumbers();
    void showGallery();
    void chooseAndOpen();
    /// Opens a design file, "preset:NAME" or "lesson:NAME". Any other file is imported.
    void open(const QString& source);
    void chooseAndImport();
    /// Lays a capture, or another design, over the open one, to show the cables that differ.
    void checkAgainst(const QString& source);
    void chooseCapture();
    /// The three save functions return false if the design was not saved.
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);

    /// Asks about unsaved changes, and saves or discards them as told. False if the window should stay open.
    bool mayClose();
    /// Opens a list of the unsaved edits that earlier sessions left behind.
    void offerRecovery();

    static QStringList recentFiles();

    /// Reads something for the open document in the background. `done` waits until no dialog is open, and is never
    /// called once another design has been opened. A refusal is shown under `failure`.
    template <class Work, class Done>
    void load(const QString& title, Work work, const Done& done, const QString& failure)
    {
        const auto deliver = [this, done](const auto& loaded) { whenNoDialogIsOpen([=] { done(loaded); }); };
        const auto refused = [this, failure](const QString& message) { complain(m_editor.window(), failure, message); };
        QObject* task = m_tasks.run(title, std::move(work), deliver, refused);
        QObject::connect(&m_document, &Document::opened, task, [task] { delete task; });
    }

private:
    /// Defers `work` until no modal dialog is open, so that the design never changes while the user is answering one.
    void whenNoDialogIsOpen(const std::function<void()>& work);
    /// Asks about unsaved changes, and saves them if told to. Returns false if the user cancels or the save fails.
    bool mayDiscardChanges();
    /// Reloads the file if another program has changed it, and asks first if there are unsaved edits.
    void noticeChangedFile();

    /// Runs `work`; if it refuses, says so under `title` and returns false.
    bool attempt(const QString& title, const std::function<void()>& work);

    Document& m_document;
    Editor& m_editor;
    Tasks& m_tasks;
    Autosave m_autosave;
    QTimer m_filePoll;
    std::tuple<QString, qint64, QDateTime> m_lastFileStamp; ///< The path, size and time that the last poll saw.
};

} // namespace fabricscape
