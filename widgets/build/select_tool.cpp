#include "model/base/quantity.h"
#include "model/edit/floor_edits.h"
#include "widgets/build/build_feature.h"
#include "widgets/build/property_dialogs.h"
#include "widgets/build/selection_commands.h"
#include "widgets/controls/theme.h"

#include "model/design/fixtures.h"
#include <fmt/format.h>
#include <numeric>

namespace fabricscape {
namespace {

/// Selects, moves and resizes. As the Pan tool it moves only what is selected already, and otherwise pans.
class SelectTool : public Tool {
public:
    SelectTool(Editor& editor, const Canvas& canvas, bool pans) : Tool(editor, canvas), m_pans(pans) {}

    QString hint() const override
    {
        return m_pans ? "Drag to pan, scroll to zoom, click to inspect."
                      : "Drag anything to move it, or drag around racks or keep-outs to select. Double-click selects a "
                        "row. Space-drag pans.";
    }

    Qt::CursorShape cursorAt(const Pointer& at) const override
    {
        if (const std::optional<QPoint> handle = handleAt(at.pixel))
            return handle->x() == 0             ? Qt::SizeVerCursor
                   : handle->y() == 0           ? Qt::SizeHorCursor
                   : handle->x() == handle->y() ? Qt::SizeFDiagCursor
                                                : Qt::SizeBDiagCursor;
        return isSelected(movableAt(at)) ? Qt::SizeAllCursor : m_pans ? Qt::OpenHandCursor : Qt::ArrowCursor;
    }

    Item targetAt(const Pointer& at) const override { return floor().itemAt(at.pixel); }

    void click(const Pointer& at) override
    {
        const Item rack = movableAt(at);
        if (!adds(at))
            editor().selection().select(targetAt(at));
        else if (rack.kind == ItemKind::Racks)
            combine(editor().selection().racks(), rack.rackNumbers(), true);
        else if (rack.isFixtures())
            toggleFixture(rack);
    }

    void doubleClick(const Pointer& at) override
    {
        const Selection& selection = editor().selection();
        if ((selection.item().kind == ItemKind::Devices || selection.item().kind == ItemKind::ScaleUp) &&
            firstGpuOf(editor().snapshot().cluster->fabric, selection.members()).valid())
            editor().navigation().setView(ViewKind::Inside);
        else if (const RackId rack = floor().rackAt(at.pixel); rack.valid())
            combine(adds(at) ? editor().selection().racks() : RackNumbers(),
                    rowOfRack(editor().snapshot().design(), editor().snapshot().cluster->fabric.racks, rack), false);
        else if (!targetAt(at).empty())
            editor().run(editSelection);
    }

    bool beginDrag(const Pointer& at) override
    {
        const Item item = movableAt(at);
        m_handle = handleAt(at.pixel);
        m_moved.reset();
        if (m_handle || (!item.empty() && !adds(at) && (!m_pans || isSelected(item)))) {
            if (!m_handle && !isSelected(item))
                editor().selection().select(item);
            m_moved = selectionBounds();
        }
        return m_moved || !m_pans || adds(at);
    }

    void drag() override
    {
        if (m_moved)
            editor().preview(change());
    }

    void drop() override
    {
        if (m_moved) {
            const Item item = editor().selection().item();
            const std::string tray = editor().selection().drawnTray() ? editor().selection().drawnTray()->name : "";
            editor().edit((m_handle ? "Resize " : "Move ") + qText(tray.empty() ? item.title() : tray), change());
            if (!tray.empty())
                editor().selection().select({ItemKind::Tray, {tray}});
            return;
        }
        Racks inside = placeRacks(editor().design());
        std::erase_if(inside, [band = Box::between(start.place, now.place)](const Rack& rack) {
            return !band.grown(0.01).overlaps(rack.bounds);
        });
        if (inside.empty() && !adds(now))
            return editor().selection().select(keepOutsIn(Box::between(start.place, now.place)));
        combine(adds(now) ? editor().selection().racks() : RackNumbers(), numbersOf(inside), false);
    }

    void paintDrag(QPainter& painter) const override
    {
        paintGhost(painter, m_moved ? target() : Box::between(start.place, now.place));
        if (m_handle)
            paintNote(painter, now.pixel, {fmt::format("{} × {} m", target().widthM, target().depthM)});
        else if (m_moved)
            paintNote(painter, now.pixel,
                      {fmt::format("x {} m, y {} m", target().xM, target().yM),
                       "moved " + formatLength(gridDistanceM(target().corner(), m_moved->corner()))});
    }

    void paintIdle(QPainter& painter, const std::optional<Pointer>&) const override
    {
        painter.setPen(theme().accent);
        painter.setBrush(theme().panel);
        for (const auto& handle : handles())
            painter.drawRect(QRectF(handle.second - QPointF(4, 4), QSizeF(8, 8)));
    }

private:
    static bool adds(const Pointer& at) { return at.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier); }

    Item keepOutsIn(const Box& band) const
    {
        Item item{ItemKind::Markings};
        for (const Fixture& fixture : fixturesOf(editor().design()))
            if (fixture.keepOut && band.contains(fixture.bounds))
                item.names.push_back(fixture.name);
        return item.empty() ? Item() : item;
    }

    void toggleFixture(const Item& fixture) const
    {
        Item item = editor().selection().item().kind == fixture.kind ? editor().selection().item() : Item{fixture.kind};
        if (std::erase(item.names, fixture.names.front()) == 0)
            item.names.push_back(fixture.names.front());
        editor().selection().select(item.empty() ? Item() : item);
    }

    /// Returns the rack, hall, fixture or drawn tray under the pointer, or an empty item.
    Item movableAt(const Pointer& at) const
    {
        if (const RackId rack = floor().rackAt(at.pixel); rack.valid())
            return racksItem({editor().snapshot().cluster->fabric.racks[rack].number});
        const Item item = floor().itemAt(at.pixel);
        const std::optional<std::size_t> tray =
            item.kind == ItemKind::Tray ? findTray(editor().design(), item.names.front()) : std::nullopt;
        return tray ? Item{ItemKind::Tray, {editor().design().trays[*tray].name}}
               : item.kind == ItemKind::Hall || item.isFixtures() ? item
                                                                  : Item();
    }

    bool isSelected(const Item& item) const
    {
        if (item.kind == ItemKind::Tray)
            return editor().selection().drawnTray() && editor().selection().drawnTray()->name == item.names.front();
        return !item.empty() && std::ranges::count(editor().selection().item().names, item.names.front()) > 0;
    }

    void combine(const RackNumbers& old, const RackNumbers& more, bool toggles) const
    {
        RackNumbers racks;
        if (toggles)
            std::ranges::set_symmetric_difference(old, more, std::back_inserter(racks));
        else
            std::ranges::set_union(old, more, std::back_inserter(racks));
        editor().selection().select(racksItem(racks));
    }

    std::optional<Box> selectionBounds() const
    {
        const Design& design = editor().design();
        if (const Hall* hall = editor().selection().hall())
            return hall->bounds;
        if (const Tray* tray = editor().selection().drawnTray())
            return Box::between(tray->from, tray->to);
        if (const std::vector<Box>& fixtures = editor().selection().members().fixtures; !fixtures.empty())
            return std::reduce(fixtures.begin(), fixtures.end(), fixtures.front(), std::mem_fn(&Box::united));
        const Racks racks = chosenRacks(design, editor().selection().racks());
        return racks.empty() ? std::nullopt : std::optional(boundsOf(racks));
    }

    /// Returns the resize handles of a selected hall. Each is a direction (-1, 0 or 1 along x and y) and a pixel.
    std::vector<std::pair<QPoint, QPointF>> handles() const
    {
        std::vector<std::pair<QPoint, QPointF>> found;
        for (int place = 0; place < 9 && editor().selection().hall(); ++place) {
            const QRectF walls = camera().toScreen(*selectionBounds());
            if (const QPoint side(place % 3 - 1, place / 3 - 1); !side.isNull())
                found.emplace_back(side,
                                   walls.center() + QPointF(side.x() * walls.width(), side.y() * walls.height()) / 2);
        }
        return found;
    }

    std::optional<QPoint> handleAt(QPointF pixel) const
    {
        for (const auto& [side, place] : handles())
            if (QLineF(place, pixel).length() <= 9)
                return side;
        return std::nullopt;
    }

    Box target() const
    {
        if (!m_handle)
            return m_moved->moved(snap(m_moved->corner() + (now.place - start.place), now) - m_moved->corner());
        const Point to = snap(now.place, now);
        return Box::between(
            {m_handle->x() < 0 ? to.xM : m_moved->xM, m_handle->y() < 0 ? to.yM : m_moved->yM},
            {m_handle->x() > 0 ? to.xM : m_moved->rightM(), m_handle->y() > 0 ? to.yM : m_moved->bottomM()});
    }

    Editor::Change change() const
    {
        if (m_handle)
            return [hall = editor().selection().item().title(), bounds = target()](Design& design) {
                resizeHall(design, requireHall(design, hall), bounds);
            };
        return movingSelection(editor(), target().corner() - m_moved->corner());
    }

    bool m_pans;
    std::optional<Box> m_moved; ///< The bounds of the dragged items before the drag began. Empty for a rubber band.
    std::optional<QPoint> m_handle;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(Editor& editor, const Canvas& canvas, bool pans)
{
    return std::make_unique<SelectTool>(editor, canvas, pans);
}

} // namespace fabricscape
