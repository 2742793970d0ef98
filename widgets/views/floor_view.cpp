#include "widgets/views/floor_view.h"

#include "widgets/canvas/describe.h"
#include "widgets/canvas/marks.h"
#include "widgets/floor/floor_painter.h"
#include "widgets/floor/time_lapse_painter.h"
#include "widgets/style/theme.h"

#include <QKeyEvent>

namespace fabricscape {

FloorView::FloorView(Editor& editor)
    : Canvas(editor.workspace()), m_editor(editor), m_carrier(makeDrawingTool(editor, *this, ToolKind::Racks))
{
    setAccessibleName("Floor");
    changeTool();
    connect(&workspace(), &Workspace::toolChanged, this, &FloorView::changeTool);
    connect(&workspace(), &Workspace::currentRackTypeChanged, this, &Canvas::hintChanged);
    for (const auto signal : {&Workspace::pinsChanged, &Workspace::timeLapseChanged})
        connect(&workspace(), signal, this, qOverload<>(&QWidget::update));
    connect(&workspace(), &Workspace::revealRequested, this, [this] {
        const Item& item = workspace().selection();
        if (const std::optional<Box> bounds = boundsOf(*results().cluster, item))
            flyTo(*bounds, item.kind == ItemKind::Devices || item.kind == ItemKind::Links ? 170 : 60);
    });
}

void FloorView::changeTool()
{
    const ToolKind kind = workspace().tool();
    if (kind == ToolKind::Pan || kind == ToolKind::Select)
        m_tool = makeSelectTool(m_editor, *this, kind == ToolKind::Pan);
    else if (kind == ToolKind::Fiber || kind == ToolKind::Trace || kind == ToolKind::Break)
        m_tool = makeNetworkTool(m_editor, *this, kind);
    else
        m_tool = makeDrawingTool(m_editor, *this, kind);
    hoverChanged(true);
    Q_EMIT hintChanged();
}

std::pair<double, double> FloorView::zoomRange() const
{
    return {std::min(cameraFor({}).scale / 3, 1.0), 1500};
}

void FloorView::carryRack(std::optional<QPointF> pixel)
{
    m_carried = pixel ? std::optional(pointerAt(*pixel, {})) : std::nullopt;
    update();
}

void FloorView::dropRack(QPointF pixel)
{
    m_carried.reset();
    m_carrier->click(pointerAt(pixel, {}));
    setFocus();
}

Canvas::StillPainter FloorView::stillPainter() const
{
    return [view = camera(), shown = workspace().analysis().sharedResults(), kind = workspace().selection().kind,
            members = workspace().sharedMembers()](QPainter& painter) {
        const FloorGeometry floor(view, *shown);
        std::vector<QRectF> labels = paintFloor(painter, floor);
        paintHighlight(painter, floor, kind, *members, theme().text, true);
        return floor.particles(std::move(labels));
    };
}

void FloorView::paintOverlay(QPainter& painter)
{
    const FloorGeometry floor(camera(), results());
    const Design& design = results().cluster->design();
    if (design.rows.empty() && !m_dragging && workspace().tool() != ToolKind::ScalePlan) {
        if (design.halls.empty())
            paintAdvice(painter, drawingArea(), "Draw a hall",
                        "With the Hall tool, drag from corner to corner. Or start from the gallery or from numbers, in "
                        "the File menu.");
        else
            paintAdvice(painter, drawingArea(), "Add racks",
                        "Pick a rack on the left, then drag out a row or a block of rows inside the hall.");
    }
    paintFailureMarks(painter, floor, workspace().pins());
    if (workspace().timeLapse())
        paintTimeLapse(painter, floor, *workspace().timeLapse(), workspace().timeLapseS());
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_dragging)
        return m_tool->paintDrag(painter);
    m_tool->paintIdle(painter, hover());
    m_carrier->paintIdle(painter, m_carried);
    if (hover() && !m_pointed.empty()) {
        paintHighlight(painter, floor, m_pointed.kind, m_pointedMembers,
                       workspace().tool() == ToolKind::Break ? theme().error : theme().accent,
                       m_pointed.kind == ItemKind::Links);
        paintCallout(painter, drawingArea(), hover()->pixel, m_pointedLines);
    }
}

void FloorView::hoverChanged(bool resultsAreNew)
{
    const std::optional<Pointer> at =
        hover() ? std::optional(pointerAt(hover()->pixel, hover()->modifiers)) : std::nullopt;
    if (at)
        setCursor(m_tool->cursorAt(*at));
    const Item pointed = at ? m_tool->targetAt(*at) : Item();
    if (std::exchange(m_pointed, pointed) == pointed && !resultsAreNew)
        return;
    m_pointedMembers = membersOf(*results().cluster, pointed, false);
    m_pointedLines = describe(results(), pointed, m_pointedMembers).brief();
    if (workspace().tool() == ToolKind::Break)
        m_pointedLines << (workspace().analysis().hasFailed(pointed) ? "Click to repair" : "Click to fail");
}

bool FloorView::dragStarted(const Pointer& at)
{
    m_tool->start = m_tool->now = at;
    return m_dragging = m_tool->beginDrag(at);
}

void FloorView::dragged(const Pointer& at)
{
    m_tool->now = at;
    m_tool->drag();
}

void FloorView::dropped(const Pointer& at)
{
    m_dragging = false;
    const std::shared_ptr<Tool> tool = m_tool;
    tool->now = at;
    tool->drop();
}

void FloorView::dragCancelled()
{
    m_dragging = false;
    m_editor.document().cancelPreview();
}

void FloorView::rightClicked(const Pointer& at)
{
    const FloorGeometry floor(camera(), results());
    const RackId rack = floor.rackAt(at.pixel);
    if (!rack.valid() ||
        !std::ranges::binary_search(m_editor.selectedRacks(), results().cluster->fabric.racks[rack].number))
        workspace().select(floor.itemAt(at.pixel));
}

void FloorView::keyPressEvent(QKeyEvent* event)
{
    const std::map<int, Point> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const auto way = directions.find(event->key());
    if (way == directions.end() || m_dragging)
        return Canvas::keyPressEvent(event);
    const double stepM = event->modifiers().testFlag(Qt::ShiftModifier) ? standard::rowPitchM
                         : event->modifiers().testFlag(Qt::AltModifier) ? 0.1
                                                                        : standard::tileM / 2;
    if (workspace().selection().kind == ItemKind::Racks || m_editor.selectedHall().valid() || m_editor.selectedTray())
        m_editor.document().edit("Nudge", m_editor.movingSelection({way->second.xM * stepM, way->second.yM * stepM}));
    else
        panBy(QPointF(way->second.xM, way->second.yM) * 60);
}

} // namespace fabricscape
