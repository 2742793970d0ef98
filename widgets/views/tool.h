#pragma once

#include "widgets/document/editor.h"
#include "widgets/paint/floor/floor_geometry.h"
#include "widgets/views/canvas.h"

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

    /// Called when a drag begins. Returning false makes the canvas pan instead.
    virtual bool beginDrag(const Pointer&) { return true; }

    /// The canvas sets `start` and `now` before it calls `drag`, `drop` or `paintDrag`.
    virtual void drag() {}

    virtual void drop() {}

    virtual void paintDrag(QPainter&) const {}

    virtual void paintIdle(QPainter&, const std::optional<Pointer>&) const {}

    Pointer start;
    Pointer now;

protected:
    Editor& editor() const { return m_editor; }

    const Camera& camera() const { return m_canvas.camera(); }

    FloorGeometry floor() const { return {camera(), m_canvas.snapshot()}; }

    /// The device at a pixel if devices are drawn, or else all those of the rack there.
    std::vector<DeviceId> devicesAt(QPointF pixel) const;
    Item deviceOrRackAt(QPointF pixel) const;

    /// Snaps a point to the nearest half tile, unless Alt is held.
    static Point snap(Point point, const Pointer& at);
    void paintGhost(QPainter& painter, const Box& box) const;
    void paintNote(QPainter& painter, QPointF pixel, const std::vector<std::string>& lines) const;

private:
    Editor& m_editor;
    const Canvas& m_canvas;
};

using ToolFactory = std::function<std::unique_ptr<Tool>(ToolKind, const Canvas&)>;

} // namespace fabricscape
