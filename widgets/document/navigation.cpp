#include "widgets/document/navigation.h"

namespace fabricscape {

void Navigation::setTool(ToolKind tool)
{
    using enum ToolKind;
    if (tool == Hall || tool == KeepOut || tool == Door || tool == Dimension || tool == Racks || tool == Tray ||
        tool == Fiber || tool == Measure)
        setShelf(ShelfKind::Draw);
    assign(m_tool, tool, &Navigation::toolChanged);
}

void Navigation::chooseTool(ToolKind tool)
{
    using enum ToolKind;
    setTool(tool);
    const bool worksInRack = tool == Select || tool == Break;
    const bool worksInTopology = worksInRack || tool == Pan || tool == Fiber || tool == Trace;
    if (!(m_view == ViewKind::Topology && worksInTopology) && !(m_view == ViewKind::Rack && worksInRack))
        setView(ViewKind::Floor);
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
