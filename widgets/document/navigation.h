#pragma once

#include "model/report/bill_pages.h"

#include <QObject>

namespace fabricscape {

enum class ToolKind : std::uint8_t {
    Pan,
    Select,
    Hall,
    KeepOut,
    Door,
    Racks,
    Tray,
    Fiber,
    Measure,
    Dimension,
    ScalePlan,
    Trace,
    Break
};

/// The pages of the right panel.
enum class PanelKind : std::uint8_t { Traffic, Cost, Risks, Uptime, Option };

constexpr auto enumNames(PanelKind)
{
    return namesInOrder("traffic", "cost", "risks", "uptime", "option");
}

constexpr const char* meaningOf(PanelKind panel)
{
    return std::array{"What the workload and its failures come to", "Where the network's money and power go",
                      "The single failures that would hurt most",
                      "How often the job is interrupted, and what that costs",
                      "What the option on show saves and loses"}[indexOf(panel)];
}

/// The pages of the left panel, which is closed until one is wanted.
enum class ShelfKind : std::uint8_t { Closed, Layers, Draw, WhatIf };

constexpr auto enumNames(ShelfKind)
{
    return namesInOrder("closed", "layers", "draw", "what-if");
}

/// What the Title and Text views show: a scene's name, and its caption as it was typed.
struct ViewWords {
    std::string title;
    std::string caption;

    bool operator==(const ViewWords&) const = default;
};

/// Where the user is in the window: the view, the tool and the panels. It knows nothing of the design.
class Navigation : public QObject {
    Q_OBJECT

public:
    ToolKind tool() const { return m_tool; }

    /// Sets the tool. Choosing a drawing tool also opens the drawing panel.
    void setTool(ToolKind tool);
    /// Like `setTool`, but also switches to the Floor view if the tool does not work in the current view.
    void chooseTool(ToolKind tool);

    ViewKind view() const { return m_view; }

    void setView(ViewKind view) { assign(m_view, view, &Navigation::viewChanged); }

    /// Whether the view has room for a second design.
    bool showsPairs() const { return m_view == ViewKind::Floor || m_view == ViewKind::Topology; }

    /// Whether the view has a camera.
    bool showsCanvas() const { return showsPairs() || m_view == ViewKind::Inside; }

    bool showsTraffic() const { return showsCanvas() || m_view == ViewKind::Pattern || m_view == ViewKind::Model; }

    BillPage billPage() const { return m_billPage; }

    /// Switches to the Bill view, at the given page.
    void showBillPage(BillPage page);

    const WalkthroughPlace& walkthrough() const { return m_walkthrough; }

    void setWalkthrough(const WalkthroughPlace& place) { assign(m_walkthrough, place, &Navigation::pageChanged); }

    /// What the Inside view focuses on and traces. The ends of a trace are kept only while the Trace tool is active.
    const InsidePlace& inside() const { return m_inside; }

    void setInside(const InsidePlace& place) { assign(m_inside, place, &Navigation::insideChanged); }

    /// Ends the current trace at this GPU if it has only a start. Otherwise starts a new trace there.
    void pickTraceEnd(const std::string& gpuName);

    const OptionsPlace& choice() const { return m_choice; }

    void setChoice(const OptionsPlace& choice) { assign(m_choice, choice, &Navigation::pageChanged); }

    const ViewWords& words() const { return m_words; }

    void setWords(const ViewWords& words) { assign(m_words, words, &Navigation::pageChanged); }

    PanelKind panel() const { return m_panel; }

    /// Shows a page of the right panel, and brings the panel back if it is hidden.
    void setPanel(PanelKind panel);

    /// Whether the right panel is hidden, by the user or for lack of room. The Options view always hides it. In a
    /// compact window, so do the what-if controls and the views without a canvas.
    bool isPanelHidden() const
    {
        return m_panelIsHidden || m_view == ViewKind::Options ||
               (m_isCompact && (!showsCanvas() || m_shelf == ShelfKind::WhatIf));
    }

    void setPanelHidden(bool hidden) { assign(m_panelIsHidden, hidden, &Navigation::panelsChanged); }

    ShelfKind shelf() const { return m_shelf; }

    void setShelf(ShelfKind shelf) { assign(m_shelf, shelf, &Navigation::panelsChanged); }

    /// Whether the window is so small that the bars and panels must give way to the drawing.
    bool isCompact() const { return m_isCompact; }

    void setCompact(bool compact) { assign(m_isCompact, compact, &Navigation::sizeChanged); }

Q_SIGNALS:
    void toolChanged();
    void viewChanged();
    /// Emitted when `billPage`, `walkthrough`, `choice` or `words` changes.
    void pageChanged();
    void insideChanged();
    void panelsChanged();
    void sizeChanged();

private:
    template <class Value>
    void assign(Value& member, const Value& value, void (Navigation::*changed)())
    {
        if (std::exchange(member, value) != value)
            Q_EMIT(this->*changed)();
    }

    ToolKind m_tool = ToolKind::Pan;
    ViewKind m_view = ViewKind::Floor;
    BillPage m_billPage = BillPage::Parts;
    WalkthroughPlace m_walkthrough;
    InsidePlace m_inside;
    OptionsPlace m_choice;
    ViewWords m_words;
    PanelKind m_panel = PanelKind::Traffic;
    ShelfKind m_shelf = ShelfKind::Closed;
    bool m_panelIsHidden = false;
    bool m_isCompact = false;
};

} // namespace fabricscape
