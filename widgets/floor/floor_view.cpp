#include "widgets/floor/floor_view.h"

#include "widgets/controls/theme.h"
#include "widgets/paint/describe.h"
#include "widgets/paint/floor/floor_painter.h"
#include "widgets/paint/floor/time_lapse_painter.h"
#include "widgets/paint/marks.h"

#include "model/fabric/names.h"
#include <QKeyEvent>

namespace fabricscape {
namespace {

/// Describes what the pointer rests on, and pans.
class LookingTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override { return {}; }

    Qt::CursorShape cursorAt(const Pointer&) const override { return Qt::OpenHandCursor; }

    Item targetAt(const Pointer& at) const override { return floor().itemAt(at.pixel); }

    bool beginDrag(const Pointer&) override { return false; }
};

/// Whether a tool works in 3D. The other tools edit the drawing, which is done in the plan view.
bool onlyLooks(ToolKind tool)
{
    return tool == ToolKind::Pan || tool == ToolKind::Break || tool == ToolKind::Trace;
}

} // namespace

FloorView::FloorView(Editor& editor, const Playback& playback, ShownDesign which, ToolFactory makeTool)
    : Canvas(editor, playback, which), m_makeTool(std::move(makeTool))
{
    setAccessibleName(isReadOnly() ? "Floor of the other design" : "Floor");
    if (isReadOnly()) {
        m_tool = std::make_shared<LookingTool>(editor, *this);
        return;
    }
    m_carrier = m_makeTool(ToolKind::Racks, *this);
    changeTool();
    connect(&editor.navigation(), &Navigation::toolChanged, this, &FloorView::changeTool);
    connect(&editor.selection(), &Selection::rackTypeChanged, this, &Canvas::hintChanged);
    connect(&editor, &Editor::revealRequested, this, [this, &editor] {
        const Item& item = editor.selection().item();
        if (const std::optional<Box> bounds = boundsOf(*snapshot().cluster, item))
            flyTo(*bounds,
                  item.kind == ItemKind::Devices || item.kind == ItemKind::Links || item.kind == ItemKind::ScaleUp
                      ? 170
                      : 60);
    });
}

void FloorView::changeTool()
{
    m_tool = m_makeTool(editor().navigation().tool(), *this);
    if (ViewOptions options = editor().analysis().settings().options;
        options.camera == CameraKind::Solid && !onlyLooks(editor().navigation().tool())) {
        options.camera = CameraKind::Plan;
        editor().analysis().set(&ShowSettings::options, options);
    }
    hoverChanged(true);
    Q_EMIT hintChanged();
}

void FloorView::setPins(std::vector<Pin> pins)
{
    m_pins = std::move(pins);
    invalidate();
}

std::pair<double, double> FloorView::zoomRange() const
{
    return {std::min(cameraFor({}).scale / 3, 1.0), 1500};
}

/// Zooming in on a rack of GPUs that is already taller than the view opens the Inside view.
bool FloorView::leavesByZooming(QPointF pixel, double factor)
{
    const ToolKind tool = editor().navigation().tool();
    const FloorGeometry floor(camera(), snapshot());
    const RackId rack = floor.rackAt(pixel);
    if (factor <= 1 || isReadOnly() || !rack.valid() || (!onlyLooks(tool) && tool != ToolKind::Select))
        return false;
    if ((floor.isSolid() ? rackHeightM * camera().scale : floor.rackRect(rack).height()) < 1.15 * viewSize().height())
        return false;
    const Fabric& fabric = snapshot().cluster->fabric;
    const DeviceId device = floor.deviceAt(pixel);
    const GpuId gpu = firstGpuOf(fabric, device.valid() ? Members{.devices = {device}} : Members{.racks = {rack}});
    if (!gpu.valid())
        return false;
    editor().selection().select({});
    editor().navigation().setInside({.focus = gpuName(fabric, gpu)});
    editor().navigation().setView(ViewKind::Inside);
    return true;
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
    return [view = camera(), shown = sharedSnapshot(), kind = editor().selection().item().kind,
            members = selectedMembers(), pins = m_pins](QPainter& painter) {
        const FloorGeometry floor(view, *shown);
        Foreground front = paintFloor(painter, floor, pins);
        paintHighlight(painter, floor, kind, *members, theme().text, true);
        return front;
    };
}

void FloorView::paintOverlay(QPainter& painter)
{
    const FloorGeometry floor(camera(), snapshot());
    const Design& design = snapshot().cluster->design();
    const ToolKind tool = editor().navigation().tool();
    if (design.rows.empty() && !m_dragging && tool != ToolKind::ScalePlan) {
        if (design.halls.empty())
            paintAdvice(painter, drawingArea(), "Add buildings, or draw a hall",
                        "Type their sizes on the right, drop a DXF plan here, or drag from corner to corner with the "
                        "Hall tool.");
        else if (tool == ToolKind::Racks)
            paintAdvice(painter, drawingArea(), "Add racks",
                        "Pick a rack on the left, then drag out a row or a block of rows inside the hall.");
    }
    if (const TimeLapse* lapse = snapshot().timeLapse.get())
        paintTimeLapse(painter, floor, *lapse, timeLapseS(*lapse, playback().playedSeconds()));
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_dragging)
        return m_tool->paintDrag(painter);
    m_tool->paintIdle(painter, hover());
    if (m_carried)
        m_carrier->paintIdle(painter, m_carried);
    if (hover() && !m_pointed.empty()) {
        // Red marks what a click would break. The racks that a feed or a coolant unit serves may well keep running.
        const bool wouldBreak =
            editor().navigation().tool() == ToolKind::Break && !isReadOnly() && m_pointed.kind != ItemKind::Plant;
        paintHighlight(painter, floor, m_pointed.kind, m_pointedMembers, wouldBreak ? theme().error : theme().accent,
                       m_pointed.kind == ItemKind::Links);
        paintCallout(painter, drawingArea(), hover()->pixel, m_pointedLines);
    }
}

void FloorView::hoverChanged(bool snapshotIsNew)
{
    const std::optional<Pointer> at =
        hover() ? std::optional(pointerAt(hover()->pixel, hover()->modifiers)) : std::nullopt;
    if (at)
        setCursor(m_tool->cursorAt(*at));
    const Item pointed = at ? m_tool->targetAt(*at) : Item();
    if (std::exchange(m_pointed, pointed) == pointed && !snapshotIsNew)
        return;
    m_pointedMembers = membersOf(*snapshot().cluster, pointed, false);
    m_pointedLines = describe(snapshot(), pointed, m_pointedMembers).brief();
    if (editor().navigation().tool() == ToolKind::Break && !isReadOnly())
        m_pointedLines << (editor().analysis().hasFailed(pointed) ? "Click to repair" : "Click to fail");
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
    editor().cancelPreview();
}

void FloorView::rightClicked(const Pointer& at)
{
    const FloorGeometry floor(camera(), snapshot());
    const RackId rack = floor.rackAt(at.pixel);
    if (!rack.valid() ||
        !std::ranges::binary_search(editor().selection().racks(), snapshot().cluster->fabric.racks[rack].number))
        editor().selection().select(floor.itemAt(at.pixel));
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
    const Selection& selection = editor().selection();
    if (!isReadOnly() && camera().pose.isPlan() &&
        (selection.item().kind == ItemKind::Racks || selection.item().isFixtures() || selection.hall() ||
         selection.drawnTray()))
        Q_EMIT nudged({way->second.xM * stepM, way->second.yM * stepM});
    else
        panBy(QPointF(way->second.xM, way->second.yM) * 60);
}

} // namespace fabricscape
