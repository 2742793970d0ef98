#pragma once

#include "widgets/views/section.h"
#include "widgets/views/tool.h"

namespace fabricscape {

class RackView;

/// Where the palette's rack cards go.
struct RackDropTarget {
    QWidget& widget;
    std::function<void(std::optional<QPointF>)> carry; ///< It gets no pixel while the pointer is off the widget.
    std::function<void(QPointF)> drop;
};

Section* makePaletteSection(Editor& editor, const RackDropTarget& floor, RackView& rack);
Section* makeLayersSection(Editor& editor);
Section* makeColoringSection(Editor& editor);
Section* makeProblemsSection(Editor& editor);
/// `slowDown` opens the form that slows the selection, or makes it flap.
Section* makeInspectorSection(Editor& editor, Editor::Command slowDown);

std::unique_ptr<Tool> makeSelectTool(Editor& editor, const Canvas& canvas, bool pans);
/// Hall, KeepOut, Door, Racks, Tray, Measure, Dimension or ScalePlan.
std::unique_ptr<Tool> makeDrawingTool(Editor& editor, const Canvas& canvas, ToolKind kind);
std::unique_ptr<Tool> makeFiberTool(Editor& editor, const Canvas& canvas);

} // namespace fabricscape
