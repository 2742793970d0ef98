#include "widgets/paint/floor/solid_painter.h"

#include "model/design/hall_shape.h"
#include "model/fabric/names.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/floor/domain_painter.h"
#include "widgets/paint/floor/floor_painter.h"
#include "widgets/paint/floor/ribbon_painter.h"
#include "widgets/paint/floor/site_painter.h"

namespace fabricscape {
namespace {

constexpr double buildingHeightM = 7;
/// Zoom thresholds in pixels per meter. Roofs fade between the first two, rows split into racks at the third, and racks
/// show their devices at the fourth.
constexpr double roofsClosedScale = 0.7;
constexpr double roofsOpenScale = 1.8;
constexpr double singleRacksScale = 11;
constexpr double rackFacesScale = 22;

/// A rack, a row of racks, a unit of plant, a column or a wall.
struct Block {
    Box bounds;
    double heightM = rackHeightM;
    QColor color;
    RackId rack; ///< Valid only for a single rack.
};

class SolidPainter {
public:
    SolidPainter(QPainter& painter, const FloorGeometry& floor, Notes& notes)
        : m_painter(painter), m_floor(floor), m_notes(notes), m_camera(floor.camera()), m_snapshot(floor.snapshot()),
          m_fabric(m_snapshot.cluster->fabric), m_scene(*m_snapshot.floor), m_toViewer(m_camera.pose.towardViewer())
    {
    }

    void paint()
    {
        m_painter.fillRect(m_camera.viewport(), theme().canvas);
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(Qt::NoPen);
        for (const Hall& hall : m_fabric.design->halls) {
            fill(m_camera.cornersOf(hall.bounds),
                 blend(theme().hall, theme().wall, theme().kind == ThemeKind::Dark ? 0.12 : 0.34));
            for (const Box& outdoors : outdoorsOf(hall))
                fill(m_camera.cornersOf(outdoors.grown(0.05)), theme().canvas);
        }
        paintFloorPlan(m_painter, m_floor);
        paintBackdrop(m_painter, m_floor);
        paintLaterPhases(m_painter, m_floor);
        m_painter.setPen(Qt::NoPen);
        std::vector<Block> blocks = blocksInView();
        // Rows run along the axes, so this order puts what is behind first.
        std::ranges::sort(blocks, {}, [&](const Block& block) {
            return std::pair(m_toViewer.yM > 0 ? block.bounds.yM : -block.bounds.bottomM(),
                             m_toViewer.xM > 0 ? block.bounds.xM : -block.bounds.rightM());
        });
        for (const Block& block : blocks)
            paintBlock(block);
        if (m_camera.scale >= rackFacesScale && m_snapshot.options().showsScaleUp)
            paintSolidDomains(m_painter, m_floor, m_notes);
        paintSolidRibbons(m_painter, m_floor);
        paintFlaggedLinks(m_painter, m_floor);
        m_painter.setPen(Qt::NoPen);
        m_painter.setOpacity(
            0.82 * std::clamp((roofsOpenScale - m_camera.scale) / (roofsOpenScale - roofsClosedScale), 0.0, 1.0));
        for (const Hall& hall : m_fabric.design->halls)
            if (m_painter.opacity() > 0 && isBuilt(hall))
                paintBlock({hall.bounds, buildingHeightM,
                            blend(theme().hall, theme().wall, theme().kind == ThemeKind::Dark ? 0.45 : 0.8)});
        m_painter.setOpacity(1);
        paintLabels();
    }

private:
    void fill(const QPolygonF& polygon, const QColor& color)
    {
        m_painter.setBrush(color);
        m_painter.drawConvexPolygon(polygon);
    }

    bool isBuilt(const Hall& hall) const
    {
        return !m_scene.hallCaptions[&hall - m_fabric.design->halls.data()].isLater;
    }

    /// The two ends of one side of a box, at floor level.
    static std::pair<Point, Point> sideOf(const Box& box, Facing side)
    {
        const Point northEast{box.rightM(), box.yM};
        const Point southWest{box.xM, box.bottomM()};
        return side == Facing::North  ? std::pair(box.corner(), northEast)
               : side == Facing::East ? std::pair(northEast, box.farCorner())
               : side == Facing::West ? std::pair(box.corner(), southWest)
                                      : std::pair(southWest, box.farCorner());
    }

    std::array<Facing, 2> sidesInSight() const
    {
        return {m_toViewer.yM > 0 ? Facing::South : Facing::North, m_toViewer.xM > 0 ? Facing::East : Facing::West};
    }

    /// A rectangle on one side of a box, on screen. It spans shares `from` to `to` of the side, between two heights.
    QPolygonF patchOf(const Box& box, Facing side, double from, double to, double lowM, double highM) const
    {
        const auto [start, end] = sideOf(box, side);
        const auto at = [&, start = start, end = end](double share, double heightM) {
            return m_camera.toScreen(Point{std::lerp(start.xM, end.xM, share), std::lerp(start.yM, end.yM, share)},
                                     heightM);
        };
        return {at(from, lowM), at(to, lowM), at(to, highM), at(from, highM)};
    }

    bool isPartlyCutOff(IdRange<RackId> racks) const
    {
        for (const RackId rack : racks)
            if (m_scene.racks[rack].isCutOff != m_scene.racks[*racks.begin()].isCutOff)
                return true;
        return false;
    }

    std::vector<Block> blocksInView() const
    {
        std::vector<Block> blocks;
        const QRectF view = m_camera.viewport().adjusted(0, 0, 0, trayHeightM * m_camera.scale);
        const auto add = [&](const Block& block) {
            if (m_camera.toScreen(block.bounds).intersects(view))
                blocks.push_back(block);
        };
        m_floor.forEachVisibleRow([&](std::size_t row, IdRange<RackId> racks) {
            RackId sample = *racks.begin();
            const bool partsRacks = m_camera.scale >= singleRacksScale ||
                                    (m_floor.showsRacks() && (m_scene.variesInJob(racks) || isPartlyCutOff(racks)));
            for (const RackId rack : racks) {
                sample = m_scene.racks[rack].isCutOff ? rack : sample;
                if (partsRacks)
                    add({m_fabric.racks[rack].bounds.grown(-0.025), rackHeightM, rackColorOf(m_snapshot, rack), rack});
            }
            if (!partsRacks)
                add({m_scene.rowBounds[row], rackHeightM, rackColorOf(m_snapshot, sample)});
        });
        for (const PlantUnit& unit : m_fabric.design->plant)
            add({unit.bounds.grown(-0.025), rackHeightM, blend(colorOf(unit.kind), theme().hall, 0.35)});
        for (const Hall& hall : m_fabric.design->halls)
            for (const KeepOut& keepOut : hall.keepOuts)
                if (m_camera.scale >= roofsOpenScale && isBuilt(hall) && keepOut.kind != KeepOutKind::Outdoors)
                    add({hall.placeOf(keepOut), keepOut.kind == KeepOutKind::Column ? trayHeightM : 0.05,
                         theme().wall});
        // Only the two walls that hide nothing inside are drawn.
        for (const Hall& hall : m_fabric.design->halls) {
            for (const Facing side : sidesInSight()) {
                const auto [start, end] = sideOf(hall.bounds, opposite(side));
                for (const Box& wall : indoorPiecesOf(Box::between(start, end), outdoorsOf(hall), 0.01))
                    add({wall.grown(0.06), isBuilt(hall) ? rackHeightM : 0.05, blend(theme().hall, theme().wall, 0.4)});
            }
        }
        return blocks;
    }

    void paintBlock(const Block& block)
    {
        m_painter.setRenderHint(QPainter::Antialiasing, m_camera.scale >= rackFacesScale || !block.rack.valid());
        for (int darkness = 135; const Facing side : sidesInSight()) {
            fill(patchOf(block.bounds, side, 0, 1, 0, block.heightM),
                 block.color.darker(theme().kind == ThemeKind::Dark ? darkness : 100 + (darkness - 100) / 2));
            darkness += 35;
            if (block.rack.valid())
                paintFace(block, side);
        }
        fill(m_camera.cornersOf(block.bounds, block.heightM), block.color.lighter(112));
    }

    /// The front has the rack's devices, and the rear the copper of its scale-up. The ends have nothing.
    void paintFace(const Block& block, Facing side)
    {
        const Rack& rack = m_fabric.racks[block.rack];
        const bool isEnd = (side == Facing::East || side == Facing::West) == (rack.direction == Direction::East);
        const DomainSpan& domains = m_scene.racks[block.rack].domains;
        const bool showsScaleUp = domains.isDrawn() && m_snapshot.options().showsScaleUp;
        if (isEnd)
            return;
        if (m_camera.scale < rackFacesScale) {
            if (showsScaleUp)
                fill(patchOf(block.bounds, side, 0.15, 0.85, 0.9, 1.1), scaleUpLoadColor(domains.load));
            return;
        }
        const bool isRear = rack.facing == opposite(side);
        // The links that stay in the rack run down its edge.
        if (const LinkSummary& direct = m_scene.racks[block.rack].direct; direct.links > 0)
            fill(patchOf(block.bounds, side, 0.91, 0.99, 0.1, rackHeightM - 0.1),
                 summaryColor(m_snapshot.options(), direct));
        const double unitM = (rackHeightM - 0.2) / m_fabric.typeOf(block.rack).heightU;
        const auto shelf = [&](int u, int heightU, const QColor& color) {
            const double lowM = 0.1 + (u - 1) * unitM;
            fill(patchOf(block.bounds, side, 0.1, 0.9, lowM, lowM + (heightU - 0.25) * unitM),
                 isRear ? color.darker(130) : color);
        };
        for (const DeviceId id : m_fabric.devicesIn(block.rack)) {
            const Device& device = m_fabric.devices[id];
            const bool isDead = std::ranges::binary_search(m_snapshot.damage->devices, id);
            shelf(m_fabric.slotOf(id).u, m_fabric.heightOf(id),
                  isDead              ? theme().error
                  : device.isServer() ? gpuColor()
                                      : colorOf(device.role));
            // A server that is a domain by itself has its own amber edge.
            if (showsScaleUp && domains.count > 1 && device.firstGpu.valid()) {
                const double lowM = 0.1 + (m_fabric.slotOf(id).u - 1) * unitM;
                fill(patchOf(block.bounds, side, 0.1, 0.26, lowM, lowM + (m_fabric.heightOf(id) - 0.25) * unitM),
                     scaleUpLoadColor(domains.load));
            }
        }
        for (const TrayInRack& tray : m_scene.switchTrays[block.rack.index()])
            if (tray.u > 0)
                shelf(tray.u, tray.heightU, scaleUpColor());
        if (isRear && showsScaleUp && domains.count == 1)
            fill(patchOf(block.bounds, side, 0.4, 0.6, 0.25, 1.5), scaleUpLoadColor(domains.load));
    }

    void paintLabels()
    {
        const auto write = [&](QPointF foot, const QString& text, const QColor& color, const QFont& font) {
            const double widthPx = QFontMetricsF(font).horizontalAdvance(text) + 8;
            const QRectF place(foot.x() - widthPx / 2, foot.y() - 17, widthPx, 16);
            if (!m_camera.viewport().contains(place) || !m_notes.claim(place.adjusted(-2, 0, 2, 0)))
                return;
            m_painter.setRenderHint(QPainter::Antialiasing);
            fillRounded(m_painter, place, withAlpha(theme().canvas, 0.72), 4);
            drawLine(m_painter, place, text, font, color, Qt::AlignHCenter);
        };
        const auto highestOf = [](const QPolygonF& corners) { return std::ranges::min(corners, {}, &QPointF::y); };
        for (const Hall& hall : m_fabric.design->halls)
            write(highestOf(m_camera.cornersOf(hall.bounds, trayHeightM)), qText(hall.name), theme().text,
                  uiFont(12, QFont::DemiBold));
        for (const FloorScene::Label& label : m_scene.labels)
            if (m_camera.scale >= 2.5)
                write(m_camera.toScreen(label.bounds.center(), trayHeightM + 0.3), m_floor.textOf(label), theme().muted,
                      uiFont(12, QFont::DemiBold));
        if (m_camera.scale >= 64)
            m_floor.forEachVisibleRow([&](std::size_t, IdRange<RackId> racks) {
                for (const RackId rack : racks)
                    write(m_camera.toScreen(m_fabric.racks[rack].bounds.center(), rackHeightM) + QPointF(0, 9),
                          qText(rackName(m_fabric, rack)), theme().text, uiFont(10));
            });
    }

    QPainter& m_painter;
    const FloorGeometry& m_floor;
    Notes& m_notes;
    const Camera& m_camera;
    const ShownSnapshot& m_snapshot;
    const Fabric& m_fabric;
    const FloorScene& m_scene;
    Point m_toViewer;
};

} // namespace

void paintSolidFloor(QPainter& painter, const FloorGeometry& floor, Notes& notes)
{
    SolidPainter(painter, floor, notes).paint();
}

void paintSolidOutlines(QPainter& painter, const FloorGeometry& floor, const Members& members, const QColor& color)
{
    const Camera& camera = floor.camera();
    const Cluster& cluster = *floor.snapshot().cluster;
    painter.setPen(QPen(color, 1.6));
    painter.setBrush(Qt::NoBrush);
    if (members.hall.valid())
        painter.drawPolygon(camera.cornersOf(cluster.design().halls[members.hall.index()].bounds));
    if (members.stretch)
        painter.drawPolygon(camera.cornersOf(Box::between(cluster.cabling.trays.pointOf(members.stretch->from),
                                                          cluster.cabling.trays.pointOf(members.stretch->to))
                                                 .grown(0.25),
                                             trayHeightM));
    painter.setBrush(withAlpha(color, 0.3));
    if (camera.scale < singleRacksScale && members.racks.size() > 1)
        painter.setPen(Qt::NoPen);
    for (const Box& fixture : members.fixtures)
        painter.drawConvexPolygon(camera.cornersOf(fixture, rackHeightM));
    for (const RackId rack : members.racks)
        painter.drawConvexPolygon(camera.cornersOf(cluster.fabric.racks[rack].bounds, rackHeightM));
}

} // namespace fabricscape
