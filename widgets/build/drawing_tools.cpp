#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/edit/floor_edits.h"
#include "widgets/build/build_dialogs.h"
#include "widgets/build/build_feature.h"
#include "widgets/build/selection_commands.h"
#include "widgets/controls/theme.h"

#include "model/edit/site_edits.h"
#include <fmt/format.h>

namespace fabricscape {
namespace {

/// Draws a hall, or a keep-out area within one.
class AreaTool : public Tool {
public:
    AreaTool(Editor& editor, const Canvas& canvas, bool isHall) : Tool(editor, canvas), m_isHall(isHall) {}

    QString hint() const override
    {
        return m_isHall ? "Drag from corner to corner to draw a hall."
                        : "Drag inside a hall to mark floor where no rack may stand.";
    }

    void drop() override
    {
        const bool isFirst = editor().design().rows.empty();
        if (!m_isHall)
            editor().edit("Draw a keep-out area", [&](Design& design) { addKeepOuts(design, {{area()}}); });
        else if (editor().edit("Draw a hall", [&](Design& design) { addHall(design, area()); }))
            editor().navigation().setTool(isFirst ? ToolKind::Racks : ToolKind::Select);
    }

    void paintDrag(QPainter& painter) const override
    {
        paintGhost(painter, area());
        paintNote(painter, now.pixel,
                  {fmt::format("{} × {} m", area().widthM, area().depthM),
                   formatCount(area().widthM * area().depthM) + " m²"});
    }

private:
    Box area() const { return Box::between(snap(start.place, now), snap(now.place, now)); }

    bool m_isHall;
};

class DoorTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override { return "Click a wall to put a door in it. The floor inside a door stays clear."; }

    bool beginDrag(const Pointer&) override { return false; }

    void doubleClick(const Pointer&) override {}

    void click(const Pointer& at) override
    {
        editor().edit("Add a door", [&](Design& design) {
            const std::optional<KeepOut> door = doorNear(design, snap(at.place, at));
            if (!door)
                refuse("a door goes in the wall of a hall; add a building first");
            addKeepOuts(design, {*door});
        });
    }

    void paintIdle(QPainter& painter, const std::optional<Pointer>& hover) const override
    {
        if (const auto door = hover ? doorNear(editor().design(), snap(hover->place, *hover)) : std::nullopt)
            paintGhost(painter, door->bounds);
    }
};

/// Places one rack of the current type by a click, and a row or a block of rows by a drag.
class RacksTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override
    {
        return qText(editor().selection().rackType().name) +
               ": click to place one, or drag out a row or a block of rows. Shift turns the rows.";
    }

    void click(const Pointer& at) override { placeRackBlock(editor(), blockBetween(at, at)); }

    void doubleClick(const Pointer&) override {}

    void drop() override { placeRackBlock(editor(), blockBetween(start, now)); }

    void paintDrag(QPainter& painter) const override
    {
        const RackBlock block = blockBetween(start, now);
        const RackLoad load = loadOf(editor().selection().rackType(), editor().availableParts());
        const double racks = 1.0 * block.rows * block.racksPerRow;
        paintBlock(painter, block);
        paintNote(
            painter, now.pixel,
            {counted(racks, "rack") +
                 (block.rows > 1 ? fmt::format(" in {} of {}", counted(block.rows, "row"), block.racksPerRow) : ""),
             (load.gpus > 0 ? counted(racks * load.gpus, "GPU")
                            : counted(racks * load.switches, "switch", "switches")) +
                 ", " + formatPower(racks * load.powerW)});
    }

    void paintIdle(QPainter& painter, const std::optional<Pointer>& hover) const override
    {
        if (hover)
            paintBlock(painter, blockBetween(*hover, *hover));
    }

private:
    RackBlock blockBetween(const Pointer& from, const Pointer& to) const
    {
        const RackType type = editor().selection().rackType();
        const Point reach = to.place - from.place;
        const Direction direction = to.modifiers.testFlag(Qt::ShiftModifier) ? Direction::South : Direction::East;
        const Box one = footprint(type, {}, direction);
        const Point step =
            direction == Direction::East ? Point{type.widthM, rowPitchM(type)} : Point{rowPitchM(type), type.widthM};
        const auto stepsX = static_cast<int>(std::lround(reach.xM / step.xM));
        const auto stepsY = static_cast<int>(std::lround(reach.yM / step.yM));
        const Point corner =
            snap(from.place - one.center(), to) + Point{std::min(0, stepsX) * step.xM, std::min(0, stepsY) * step.yM};
        const bool east = direction == Direction::East;
        return {type.name, corner, direction, std::abs(east ? stepsX : stepsY) + 1,
                std::abs(east ? stepsY : stepsX) + 1};
    }

    void paintBlock(QPainter& painter, const RackBlock& block) const
    {
        const RackType type = editor().selection().rackType();
        const bool drawsEach = 1.0 * block.rows * block.racksPerRow <= 600;
        for (int index = 0; index < block.rows; ++index) {
            const double acrossM = index * rowPitchM(type);
            const Row row{.corner = block.corner +
                                    (block.direction == Direction::East ? Point{0, acrossM} : Point{acrossM, 0}),
                          .direction = block.direction};
            const auto rackAt = [&](int rack) { return footprint(type, cornerAt(row, type, rack), block.direction); };
            for (int rack = 0; rack < (drawsEach ? block.racksPerRow : 1); ++rack)
                paintGhost(painter, rackAt(rack).united(rackAt(drawsEach ? rack : block.racksPerRow - 1)));
        }
    }
};

class TrayTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override
    {
        return "Drag across rows for a cross tray, or from inside one hall to inside another for a duct. Rows have "
               "their own trays.";
    }

    void drag() override
    {
        editor().preview([&](Design& design) { addTray(design, ends().first, ends().second); });
    }

    void drop() override
    {
        std::string name;
        if (editor().edit("Draw a tray", [&](Design& design) { name = addTray(design, ends().first, ends().second); }))
            editor().selection().select({ItemKind::Tray, {name}});
    }

    void paintDrag(QPainter& painter) const override
    {
        paintGhost(painter, Box::between(ends().first, ends().second).grown(2 / camera().scale));
        paintNote(painter, now.pixel, {formatLength(gridDistanceM(ends().first, ends().second))});
    }

private:
    std::pair<Point, Point> ends() const
    {
        const Point from = snap(start.place, now);
        const Point to = snap(now.place, now);
        return {from,
                std::abs(to.xM - from.xM) > std::abs(to.yM - from.yM) ? Point{to.xM, from.yM} : Point{from.xM, to.yM}};
    }
};

/// Measures a distance, which stays on the floor until the next. It can also scale the floor plan by one, or leave it
/// in the design as a dimension line.
class MeasureTool : public Tool {
public:
    MeasureTool(Editor& editor, const Canvas& canvas, ToolKind kind) : Tool(editor, canvas), m_kind(kind) {}

    QString hint() const override
    {
        if (m_kind == ToolKind::Dimension)
            return "Drag from end to end to leave a dimension line. Alt draws without snapping to tiles.";
        return m_kind == ToolKind::ScalePlan ? "Drag along a distance that you know on the floor plan."
                                             : "Drag to measure. Alt measures without snapping to tiles.";
    }

    void click(const Pointer&) override { m_measured.reset(); }

    void drag() override
    {
        m_measured = m_kind == ToolKind::ScalePlan ? std::pair(start.place, now.place)
                                                   : std::pair(snap(start.place, now), snap(now.place, now));
    }

    void paintDrag(QPainter& painter) const override { paintIdle(painter, {}); }

    void drop() override
    {
        if (m_kind == ToolKind::Dimension) {
            m_measured.reset();
            editor().edit("Add a dimension line", [&](Design& design) {
                addDimensionLine(design, snap(start.place, now), snap(now.place, now));
            });
        } else if (m_kind == ToolKind::ScalePlan && start.place != now.place)
            askFloorPlanScale(editor(), start.place, now.place);
    }

    void paintIdle(QPainter& painter, const std::optional<Pointer>&) const override
    {
        if (!m_measured)
            return;
        const auto [from, to] = *m_measured;
        painter.setPen(QPen(theme().accent, 2));
        painter.setBrush(theme().accent);
        painter.drawLine(camera().toScreen(from), camera().toScreen(to));
        for (const Point end : {from, to})
            painter.drawEllipse(camera().toScreen(end), 2.5, 2.5);
        paintNote(painter, camera().toScreen(to),
                  {formatLength(std::hypot(to.xM - from.xM, to.yM - from.yM)),
                   formatLength(gridDistanceM(from, to)) + " at right angles, as trays run"});
    }

private:
    ToolKind m_kind;
    std::optional<std::pair<Point, Point>> m_measured;
};

} // namespace

std::unique_ptr<Tool> makeDrawingTool(Editor& editor, const Canvas& canvas, ToolKind kind)
{
    if (kind == ToolKind::Hall || kind == ToolKind::KeepOut)
        return std::make_unique<AreaTool>(editor, canvas, kind == ToolKind::Hall);
    if (kind == ToolKind::Racks)
        return std::make_unique<RacksTool>(editor, canvas);
    if (kind == ToolKind::Tray)
        return std::make_unique<TrayTool>(editor, canvas);
    if (kind == ToolKind::Door)
        return std::make_unique<DoorTool>(editor, canvas);
    return std::make_unique<MeasureTool>(editor, canvas, kind);
}

} // namespace fabricscape
