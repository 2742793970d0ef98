#pragma once

#include "widgets/edit/editor.h"
#include "widgets/style/controls.h"

namespace fabricscape {

/// A part of a side panel, filled anew whenever the results change. It hides itself while it has nothing to say.
class Section : public QFrame {
    Q_OBJECT

public:
    /// With a `page`, it shows only while that page of the right panel does.
    explicit Section(Editor& editor, std::optional<PanelKind> page = {});

protected:
    /// Adds this section's widgets to the emptied `body`.
    virtual void fill() = 0;
    /// Several requests in a row make one refill.
    void refill();

    Editor& editor() const { return m_editor; }

    Workspace& workspace() const { return m_editor.workspace(); }

    const Results& results() const { return workspace().results(); }

    QVBoxLayout& body() const { return *m_body; }

    /// With a note or a control at its right.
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
