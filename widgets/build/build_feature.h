#pragma once

#include "widgets/views/section.h"
#include "widgets/views/tool.h"

namespace fabricscape {

class RackView;

/// The widget onto which the palette's rack cards are dragged, and its callbacks.
struct RackDropTarget {
    QWidget& widget;
    /// Called during a drag with the pointer's pixel, or with nothing while the pointer is off the widget.
    std::function<void(std::optional<QPointF>)> carry;
    std::function<void(QPointF)> drop;
};

Section* makePaletteSection(Editor& editor, const RackDropTarget& floor, RackView& rack);
Section* makeLayersSection(Editor& editor);
Section* makeColoringSection(Editor& editor);
Section* makeProblemsSection(Editor& editor);
/// `slowDown` opens the form that slows the selection, or makes it flap.
Section* makeInspectorSection(Editor& editor, Editor::Command slowDown);

std::unique_ptr<Tool> makeSelectTool(Editor& editor, const Canvas& canvas, bool pans);
/// `kind` must be Hall, KeepOut, Door, Racks, Tray, Measure, Dimension or ScalePlan.
std::unique_ptr<Tool> makeDrawingTool(Editor& editor, const Canvas& canvas, ToolKind kind);
std::unique_ptr<Tool> makeFiberTool(Editor& editor, const Canvas& canvas);

} // namespace fabricscape
