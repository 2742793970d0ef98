#include "widgets/document/editor.h"

#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"

#include <QApplication>
#include <QDialog>

namespace fabricscape {

Editor::Editor(Document& document, Analysis& analysis, Selection& selection, Navigation& navigation, QWidget* window)
    : m_document(document), m_analysis(analysis), m_selection(selection), m_navigation(navigation), m_window(window)
{
    connect(&document, &Document::opened, this, [this] {
        m_waiting.clear();
        closeDialogs();
    });
    connect(&analysis, &Analysis::snapshotChanged, this, [this] {
        if (!snapshot().error.empty())
            notice(qText(snapshot().error));
    });
    // Queued, so that every view has taken in the new snapshot before a command reads it.
    const auto resume = [this] {
        if (QApplication::activeModalWidget())
            m_waiting.clear();
        runWaiting();
    };
    connect(&analysis, &Analysis::snapshotChanged, this, resume, Qt::QueuedConnection);
    connect(&analysis, &Analysis::staleChanged, this, resume, Qt::QueuedConnection);
}

Catalog Editor::availableParts() const
{
    return design().parts.withDevicesOf(shippedCatalog());
}

bool Editor::edit(const QString& title, const Change& change)
{
    const bool isDone = attempt([&] { editOrRefuse(title, change); });
    cancelPreview();
    return isDone;
}

void Editor::editOrRefuse(const QString& title, const Change& change, const Snapshot* base)
{
    if (m_analysis.isOpening())
        refuse("the design is still opening");
    if (m_isReadOnly)
        refuse("a lesson cannot be changed while it is being taken");
    // A scene that changes settings shows a drawing other than the document's, where the same names may mean other
    // things. Only scenes and options may be edited then.
    const auto changeOnlyScenes = [&](Design& design) {
        Design before = design;
        change(design);
        before.scenes = design.scenes;
        before.options = design.options;
        if (before != design)
            refuse("this scene shows the design with other settings; first choose Present > This scene > Put its "
                   "caption away");
    };
    m_document.editOrRefuse(title, snapshot().settings.changes.empty() ? change : Change(changeOnlyScenes),
                            base ? &base->design() : nullptr);
}

void Editor::run(Command command)
{
    m_waiting.push_back({std::move(command)});
    runWaiting();
}

void Editor::runWhenSettled(Command command)
{
    m_waiting.push_back({std::move(command), true});
    runWaiting();
}

std::function<void()> Editor::handler(Command command)
{
    return [this, command = std::move(command)] { run(command); };
}

void Editor::runWaiting()
{
    while (!m_waiting.empty() && m_analysis.showsDocument() &&
           !(m_waiting.front().needsSettings && m_analysis.isStale())) {
        const Command command = std::move(m_waiting.front().command);
        m_waiting.pop_front();
        attempt([&] { command(*this); });
        if (QApplication::activeModalWidget())
            m_waiting.clear();
    }
}

bool Editor::attempt(const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const InputError& error) {
        notice(qText(asSentence(error.what())));
    } catch (const std::bad_alloc&) {
        notice(qText(asSentence(outOfMemory)));
    }
    return false;
}

void Editor::goTo(const Item& item)
{
    m_selection.select(item);
    if (m_navigation.view() != ViewKind::Topology || (item.kind != ItemKind::Links && item.kind != ItemKind::Devices))
        m_navigation.setView(ViewKind::Floor);
    Q_EMIT revealRequested();
}

void Editor::fitWhenShown()
{
    runWhenSettled([](Editor& editor) { Q_EMIT editor.fitRequested(); });
}

void Editor::closeDialogs()
{
    for (QDialog* dialog : m_window ? m_window->findChildren<QDialog*>() : QList<QDialog*>())
        if (dialog->isVisible() && dialog->isModal())
            dialog->reject();
}

} // namespace fabricscape
