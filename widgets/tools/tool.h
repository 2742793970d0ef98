#pragma once

#include "widgets/canvas/canvas.h"
#include "widgets/edit/editor.h"
#include "widgets/floor/floor_geometry.h"

namespace fabricscape {

/// What the left button does on the floor. A tool is a small state machine with its own cursor, hint and preview.
class Tool {
public:
    Tool(Editor& editor, const Canvas& canvas) : m_editor(editor), m_canvas(canvas) {}

    virtual ~Tool() = default;

    virtual QString hint() const = 0;

    virtual Qt::CursorShape cursorAt(const Pointer&) const { return Qt::CrossCursor; }

    /// What a click there would act on, to outline and describe; empty for a tool that draws.
    virtual Item targetAt(const Pointer&) const { return {}; }

    virtual void click(const Pointer&) {}

    virtual void doubleClick(const Pointer& at) { click(at); }

    /// False to pan instead.
    virtual bool beginDrag(const Pointer&) { return true; }

    /// These have `start` and `now` set.
    virtual void drag() {}

    virtual void drop() {}

    virtual void paintDrag(QPainter&) const {}

    virtual void paintIdle(QPainter&, const std::optional<Pointer>&) const {}

    Pointer start;
    Pointer now;

protected:
    Editor& editor() const { return m_editor; }

    Workspace& workspace() const { return m_editor.workspace(); }

    const Camera& camera() const { return m_canvas.camera(); }

    FloorGeometry floor() const { return {camera(), workspace().results()}; }

    /// To half a tile, unless Alt is held.
    static Point snap(Point point, const Pointer& at);
    void paintGhost(QPainter& painter, const Box& box) const;
    void paintNote(QPainter& painter, QPointF pixel, const std::vector<std::string>& lines) const;

private:
    Editor& m_editor;
    const Canvas& m_canvas;
};

std::unique_ptr<Tool> makeSelectTool(Editor& editor, const Canvas& canvas, bool pans);
/// Hall, KeepOut, Racks, Tray, Measure or ScalePlan.
std::unique_ptr<Tool> makeDrawingTool(Editor& editor, const Canvas& canvas, ToolKind kind);
/// Fiber, Trace or Break.
std::unique_ptr<Tool> makeNetworkTool(Editor& editor, const Canvas& canvas, ToolKind kind);

} // namespace fabricscape
