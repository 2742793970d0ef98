#pragma once

#include "widgets/document/selection.h"

#include <QWidget>
#include <deque>

namespace fabricscape {

/// A feature's way into the window. It reads the one snapshot on show, and changes the design through edits.
///
/// The document may be an edit ahead of the snapshot, and features cannot see it. So an edit holds names and values,
/// never an id or an index, and looks the names up in the design that it is handed. It refuses if they are gone.
class Editor : public QObject {
    Q_OBJECT

public:
    using Change = Document::Change;
    using Command = std::function<void(Editor&)>;

    /// Dialogs open over `window`. Those that are open when another design arrives are closed.
    Editor(Document& document, Analysis& analysis, Selection& selection, Navigation& navigation, QWidget* window);

    const ShownSnapshot& snapshot() const { return m_analysis.snapshot(); }

    const Design& design() const { return snapshot().design(); }

    /// The design's parts, and the shipped systems and switches that it lacks.
    Catalog availableParts() const;

    Analysis& analysis() const { return m_analysis; }

    Selection& selection() const { return m_selection; }

    Navigation& navigation() const { return m_navigation; }

    QWidget* window() const { return m_window; }

    /// While the editor is read-only, every edit is refused.
    bool isReadOnly() const { return m_isReadOnly; }

    void setReadOnly(bool isReadOnly) { m_isReadOnly = isReadOnly; }

    /// Applies a change as one undo step. If the change is refused, shows a notice and returns false.
    bool edit(const QString& title, const Change& change);
    /// Like `edit`, but throws InputError on a refusal. A change that uses a snapshot's ids must pass that snapshot as
    /// `base`, and is refused if the design has changed since.
    void editOrRefuse(const QString& title, const Change& change, const Snapshot* base = nullptr);

    /// Shows a change while a gesture or a form lasts, in place of any earlier preview.
    void preview(const Change& change) { m_document.preview(change); }

    void previewOrRefuse(const Change& change) { m_document.previewOrRefuse(change); }

    void cancelPreview() { m_document.cancelPreview(); }

    /// Runs a command as soon as the snapshot shows every edit made so far, which may be at once. A refusal becomes a
    /// notice. Waiting commands keep their order, and are dropped if a dialog or another design opens first.
    void run(Command command);
    /// Like `run`, but also waits until the snapshot shows the latest settings.
    void runWhenSettled(Command command);
    /// Returns a handler for a button or an action, which passes the command to `run`.
    std::function<void()> handler(Command command);
    /// Runs `work` now, and turns a refusal into a notice.
    bool attempt(const std::function<void()>& work);

    /// Selects the item and brings it into view.
    void goTo(const Item& item);
    /// Brings the whole drawing into view, once it shows the latest edit.
    void fitWhenShown();

    /// A short message for the user, shown over the drawing.
    void notice(const QString& message) { Q_EMIT noticed(message); }

Q_SIGNALS:
    void noticed(const QString& message);
    void revealRequested();
    void fitRequested();

private:
    struct Waiting {
        Command command;
        bool needsSettings = false;
    };

    void runWaiting();
    void closeDialogs();

    Document& m_document;
    Analysis& m_analysis;
    Selection& m_selection;
    Navigation& m_navigation;
    QWidget* m_window;
    std::deque<Waiting> m_waiting;
    bool m_isReadOnly = false;
};

} // namespace fabricscape
