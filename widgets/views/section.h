#pragma once

#include "widgets/controls/controls.h"
#include "widgets/document/editor.h"

namespace fabricscape {

/// A part of a side panel, filled anew whenever the snapshot changes. It hides itself while it has nothing to say.
class Section : public QFrame {
    Q_OBJECT

public:
    /// If `page` is given, the section shows only on that page of the right panel.
    explicit Section(Editor& editor, std::optional<PanelKind> page = {});

protected:
    /// Adds this section's widgets to the emptied `body`.
    virtual void fill() = 0;
    /// Schedules a refill. Several requests in a row cause only one.
    void refill();

    Editor& editor() const { return m_editor; }

    const ShownSnapshot& snapshot() const { return m_editor.snapshot(); }

    Analysis& analysis() const { return m_editor.analysis(); }

    Selection& selection() const { return m_editor.selection(); }

    Navigation& navigation() const { return m_editor.navigation(); }

    QVBoxLayout& body() const { return *m_body; }

    /// A button that runs a command of the editor.
    QPushButton* commandButton(const QString& text, Editor::Command command, const char* look = "link") const;
    /// Adds a title, with an optional note or control at its right.
    void addTitle(const QString& title, QWidget* aside = nullptr);
    void addFacts(const std::vector<std::pair<std::string, std::string>>& facts);
    /// One line that can be clicked: `text` at the left and `aside` at the right.
    PaintedButton* addEntry(const QString& text, const QString& aside, std::function<void()> clicked);

private:
    Editor& m_editor;
    QVBoxLayout* m_body;
    std::optional<PanelKind> m_page;
    bool m_refillIsDue = false;
};

} // namespace fabricscape
