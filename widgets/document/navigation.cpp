#include "widgets/document/navigation.h"

namespace fabricscape {

void Navigation::setTool(ToolKind tool)
{
    using enum ToolKind;
    if (tool == Hall || tool == KeepOut || tool == Door || tool == Dimension || tool == Racks || tool == Tray ||
        tool == Fiber || tool == Measure)
        setShelf(ShelfKind::Draw);
    if (tool != Trace)
        setInside({.focus = m_inside.traceFrom.empty() ? m_inside.focus : m_inside.traceFrom});
    assign(m_tool, tool, &Navigation::toolChanged);
}

void Navigation::chooseTool(ToolKind tool)
{
    using enum ToolKind;
    setTool(tool);
    const bool worksInRack = tool == Select || tool == Break;
    const bool worksInside = worksInRack || tool == Pan || tool == Trace;
    const bool worksHere = (m_view == ViewKind::Rack && worksInRack) || (m_view == ViewKind::Inside && worksInside) ||
                           (m_view == ViewKind::Topology && (worksInside || tool == Fiber));
    if (!worksHere)
        setView(ViewKind::Floor);
}

void Navigation::pickTraceEnd(const std::string& gpuName)
{
    const bool hasOnlyStart = !m_inside.traceFrom.empty() && m_inside.traceTo.empty();
    setInside(hasOnlyStart ? InsidePlace{m_inside.focus, m_inside.traceFrom, gpuName}
                           : InsidePlace{m_inside.focus, gpuName});
}

void Navigation::showBillPage(BillPage page)
{
    assign(m_billPage, page, &Navigation::pageChanged);
    setView(ViewKind::Bill);
}

void Navigation::setPanel(PanelKind panel)
{
    assign(m_panel, panel, &Navigation::panelsChanged);
    setPanelHidden(false);
}

} // namespace fabricscape
