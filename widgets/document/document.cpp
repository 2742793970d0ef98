#include "widgets/document/document.h"

#include "model/base/error.h"
#include "model/design/design_delta.h"
#include "model/edit/rack_edits.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"

namespace fabricscape {

/// An undo step. It stores the delta from the current design to the other one, so undo and redo do the same thing.
class Document::Replace : public QUndoCommand {
public:
    Replace(Document& document, const QString& title, std::shared_ptr<const Design> edited)
        : QUndoCommand(title), m_document(document), m_toOther(*edited, document.design()), m_edited(std::move(edited))
    {
    }

    void undo() override { redo(); }

    void redo() override
    {
        const Design& current = m_document.design();
        std::shared_ptr<const Design> other = std::exchange(m_edited, nullptr);
        if (!other) {
            other = std::make_shared<const Design>(m_toOther.appliedTo(current));
            m_toOther = DesignDelta(*other, current);
        }
        m_document.m_nextRackNumber = std::max(m_document.m_nextRackNumber, nextRackNumber(current));
        m_document.m_design = std::move(other);
        m_document.m_preview.reset();
        Q_EMIT m_document.changed(true);
    }

private:
    Document& m_document;
    DesignDelta m_toOther;
    std::shared_ptr<const Design> m_edited; ///< Held only until the edit is first made.
};

Document::Document() : m_design(std::make_shared<const Design>()) {}

void Document::open(Design design, FileVersion file)
{
    m_design = std::make_shared<const Design>(std::move(design));
    m_preview.reset();
    m_file = std::move(file);
    m_nextRackNumber = 1;
    m_undoStack.clear();
    Q_EMIT opened();
}

void Document::saveAs(const QString& path)
{
    saveDesign(*m_design, path);
    m_file = FileVersion::of(path);
    m_undoStack.setClean();
    Q_EMIT saved();
}

void Document::reload(Design design, FileVersion file)
{
    if (design != *m_design)
        m_undoStack.push(new Replace(*this, "Reload", std::make_shared<const Design>(std::move(design))));
    m_file = std::move(file);
    m_undoStack.setClean();
}

std::shared_ptr<const Design> Document::changedCopy(const Change& change) const
{
    auto copy = std::make_shared<Design>(*m_design);
    retireRackNumbersBelow(*copy, m_nextRackNumber);
    const int retired = copy->lastDeletedRack;
    change(*copy);
    if (copy->lastDeletedRack == retired) // Retiring rack numbers does not by itself count as an edit.
        copy->lastDeletedRack = m_design->lastDeletedRack;
    validate(*copy);
    return copy;
}

void Document::editOrRefuse(const QString& title, const Change& change, const Design* base)
{
    if (base && base != m_design.get())
        refuse("the design has changed since this was worked out; try it again");
    if (auto copy = changedCopy(change); *copy != *m_design)
        m_undoStack.push(new Replace(*this, title, std::move(copy)));
    cancelPreview();
}

void Document::previewOrRefuse(const Change& change)
{
    if (auto copy = changedCopy(change); *copy != *shown()) {
        m_preview = std::move(copy);
        Q_EMIT changed(false);
    }
}

void Document::preview(const Change& change)
{
    try {
        previewOrRefuse(change);
    } catch (const InputError&) {
        cancelPreview(); // The edit at the end of the gesture will give the reason.
    }
}

void Document::cancelPreview()
{
    if (!m_preview)
        return;
    m_preview.reset();
    Q_EMIT changed(false);
}

} // namespace fabricscape
