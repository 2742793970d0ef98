#pragma once

#include "widgets/document/autosave.h"
#include "widgets/edit/editor.h"

namespace fabricscape {

/// The File menu's work. Nothing here loses unsaved changes without asking, and a failure leaves the design as it is.
class FileCommands {
public:
    explicit FileCommands(Editor& editor) : m_editor(editor), m_autosave(editor.document()) {}

    void newEmpty();
    void newFromNumbers();
    void showGallery();
    void chooseAndOpen();
    /// A design, "preset:NAME" or "lesson:NAME". Any other file is imported.
    void open(const QString& source);
    void chooseAndImport();
    /// Lays a capture, or another design, over the open one, to show the cables that differ.
    void checkAgainst(const QString& source);
    void chooseCapture();
    /// These are false when the design was not saved.
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);

    /// Asks about unsaved changes, and saves them if told to.
    bool mayDiscardChanges();
    /// Offers the edits that a crashed program left, if there are any.
    void offerRecovery();
    static QStringList recentFiles();

private:
    bool replaceWith(const Design& design, const QString& path = {});

    /// Runs `work`; if it refuses, says so under `title` and returns false.
    bool attempt(const QString& title, const std::function<void()>& work);

    Editor& m_editor;
    Autosave m_autosave;
};

} // namespace fabricscape
