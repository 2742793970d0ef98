#include "widgets/paint/floor/floor_painter.h"

#include "model/design/hall_shape.h"
#include "model/fabric/names.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/floor/domain_painter.h"
#include "widgets/paint/floor/ribbon_painter.h"
#include "widgets/paint/floor/site_painter.h"
#include "widgets/paint/floor/solid_painter.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

class FloorPainter {
public:
    FloorPainter(QPainter& painter, const FloorGeometry& floor, Notes& notes)
        : m_painter(painter), m_floor(floor), m_notes(notes), m_camera(floor.camera()), m_snapshot(floor.snapshot()),
          m_fabric(m_snapshot.cluster->fabric), m_scene(*m_snapshot.floor), m_reader(m_snapshot)
    {
    }

    void paint()
    {
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.fillRect(m_camera.viewport(), theme().canvas);
        for (std::size_t index = 0; const Hall& hall : m_fabric.design->halls) {
            m_painter.fillRect(onScreen(hall.bounds),
                               blend(theme().hall, theme().canvas, m_scene.hallCaptions[index++].isLater ? 0.7 : 0));
            for (const Box& outdoors : outdoorsOf(hall))
                m_painter.fillRect(onScreen(outdoors), theme().canvas);
        }
        paintFloorPlan(m_painter, m_floor);
        paintGrid();
        if (m_scene.field)
            paintField(*m_scene.field);
        paintBackdrop(m_painter, m_floor);
        paintColdAisles();
        paintHalls(m_painter, m_floor);
        paintLaterPhases(m_painter, m_floor);
        paintPlant(m_painter, m_floor);
        m_floor.forEachVisibleRow([&](std::size_t row, IdRange<RackId> racks) { paintRow(row, racks); });
        paintRibbons(m_painter, m_floor);
        if (m_floor.showsDevices())
            m_floor.forEachVisibleRow([&](std::size_t, IdRange<RackId> racks) { paintDirectLinks(racks); });
        if (m_floor.showsRacks() && m_snapshot.options().showsScaleUp && !m_snapshot.options().colorsRacks())
            paintDomains(m_painter, m_floor, m_notes);
        paintFlaggedLinks(m_painter, m_floor);
        paintLabels();
    }

private:
    /// The box on screen, clipped near the view, since a zoomed-in hall can exceed a raster's coordinate range.
    QRectF onScreen(const Box& box) const
    {
        return m_camera.toScreen(box) & m_camera.viewport().adjusted(-20, -20, 20, 20);
    }

    void paintGrid()
    {
        double stepM = standard::tileM;
        while (stepM * m_camera.scale < 16)
            stepM *= 5;
        const QColor ink = withAlpha(theme().muted, theme().kind == ThemeKind::Dark ? 0.055 : 0.07);
        const Box view = m_camera.visible();
        for (auto line = std::llround(view.xM / stepM); line * stepM < view.rightM(); ++line)
            m_painter.fillRect(QRectF(m_camera.toScreen(Point{line * stepM, 0}).x(), 0, 1, m_camera.size.height()),
                               ink);
        for (auto line = std::llround(view.yM / stepM); line * stepM < view.bottomM(); ++line)
            m_painter.fillRect(QRectF(0, m_camera.toScreen(Point{0, line * stepM}).y(), m_camera.size.width(), 1), ink);
    }

    void paintField(const Box& field)
    {
        const QRectF area = m_camera.toScreen(field);
        m_painter.fillRect(onScreen(field), blend(theme().canvas, theme().good, 0.22));
        for (int line = 0; line <= 12; ++line) // Every ten yards.
            m_painter.fillRect(QRectF(area.x() + area.width() * line / 12, area.y(), 1, area.height()) &
                                   m_camera.viewport(),
                               blend(theme().canvas, theme().good, 0.55));
        const QRectF name = area.width() > 220 ? area : QRectF(area.right() + 8, area.center().y() - 9, 220, 18);
        drawLine(m_painter, name, "A football field, to scale", uiFont(13, QFont::DemiBold), theme().text,
                 name == area ? Qt::AlignHCenter : Qt::AlignLeft);
    }

    /// Tints the floor in front of each row, so that rows that face each other share one band.
    void paintColdAisles()
    {
        constexpr double halfAisleM = 0.9;
        if (halfAisleM * m_camera.scale < 1)
            return;
        const QColor tint = blend(theme().hall, theme().muted, 0.12);
        const auto paintBefore = [&](const Box& bounds, Facing facing) {
            if (facing != Facing::Unstated)
                m_painter.fillRect(onScreen(stripBeside(bounds, facing, halfAisleM)), tint);
        };
        for (std::size_t row = 0; row < m_scene.rowBounds.size(); ++row)
            paintBefore(m_scene.rowBounds[row], m_fabric.design->rows[row].facing);
        for (const PlantUnit& unit : m_fabric.design->plant)
            if (unit.kind == PlantKind::CoolantUnit)
                paintBefore(unit.bounds, unit.facing);
    }

    void paintRow(std::size_t row, IdRange<RackId> racks)
    {
        if (m_floor.showsRacks()) {
            for (const RackId rack : racks)
                paintRack(rack);
            return;
        }
        RackId sample = *racks.begin();
        if (m_scene.variesInJob(racks)) {
            for (const RackId rack : racks)
                m_painter.fillRect(m_camera.toScreen(m_fabric.racks[rack].bounds).adjusted(0, 0, 0.5, 0.5),
                                   rackColorOf(m_snapshot, rack));
            return;
        }
        for (const RackId rack : racks)
            sample = m_scene.racks[rack].isCutOff ? rack : sample;
        QRectF bounds = m_camera.toScreen(m_scene.rowBounds[row]);
        bounds.setSize(bounds.size().expandedTo({1, 1}));
        const FloorScene::RackState& state = m_scene.racks[sample];
        const std::optional<QColor> inside = state.isCutOff ? std::nullopt : directLinkColor(sample);
        m_painter.fillRect(bounds, inside ? blend(rackColorOf(m_snapshot, sample), *inside,
                                                  m_snapshot.options().showsHeat() ? state.direct.heat / 2 : 0.6)
                                          : rackColorOf(m_snapshot, sample));
    }

    /// The color of a rack's direct links, which no ribbon shows. Empty if it has none, or the coloring is not by heat
    /// or medium.
    std::optional<QColor> directLinkColor(RackId rack) const
    {
        const ViewOptions& options = m_snapshot.options();
        const LinkSummary& direct = m_scene.racks[rack].direct;
        return direct.links > 0 && (options.showsHeat() || options.coloring == Coloring::Medium)
                   ? std::optional(summaryColor(options, direct))
                   : std::nullopt;
    }

    /// Paints two stripes on a rack: one for its direct links, and one with a block for each scale-up domain.
    void paintStripes(RackId rack, const QRectF& body)
    {
        const double inset =
            body.width() < 5 ? 0 : std::max(1.0, std::round(std::min(body.width(), body.height()) * 0.16));
        QRectF stripe = body.adjusted(inset, inset, -inset, -inset);
        stripe.setHeight(std::clamp(inset + 1, 2.0, 5.0));
        if (const std::optional<QColor> color = directLinkColor(rack))
            m_painter.fillRect(stripe, *color);
        stripe.moveBottom(body.bottom() - inset);
        const ViewOptions& options = m_snapshot.options();
        if (m_scene.racks[rack].domains.isDrawn() && options.showsScaleUp && options.coloring == Coloring::Load)
            paintDomainBlocks(m_painter, stripe, m_scene.racks[rack].domains);
    }

    void paintRack(RackId rack)
    {
        const QRectF body = m_floor.rackRect(rack);
        const QColor color = rackColorOf(m_snapshot, rack);
        const bool isLarge = m_camera.scale >= 22;
        const bool opens = m_floor.showsDevices() && !m_snapshot.options().colorsRacks();
        m_painter.setRenderHint(QPainter::Antialiasing, isLarge);
        if (isLarge)
            fillRounded(m_painter, body, opens ? blend(color, theme().hall, 0.62) : color,
                        std::min(6.0, m_camera.scale / 18));
        else
            m_painter.fillRect(body, color);

        if (opens) {
            for (const DeviceId device : m_fabric.devicesIn(rack))
                m_floor.faceOf(device).paint(m_painter, m_snapshot, m_reader);
            const std::vector<QRectF> trays = m_floor.switchTrayPlatesOf(rack);
            for (std::size_t index = 0; index < trays.size(); ++index)
                if (!trays[index].isNull())
                    paintSwitchTray(m_painter, trays[index], m_snapshot, rack, index);
            drawLine(m_painter, {body.x(), body.bottom() - 16, body.width(), 15}, qText(rackName(m_fabric, rack)),
                     uiFont(11, QFont::DemiBold), theme().muted, Qt::AlignHCenter);
            return;
        }
        if (body.width() >= 2.5)
            paintStripes(rack, body);
        if (m_camera.scale >= 30)
            paintRackName(rack, body, inkOn(color));
    }

    void paintRackName(RackId rack, const QRectF& body, const QColor& ink)
    {
        m_painter.save();
        m_painter.translate(body.center());
        const bool upright = body.height() > body.width();
        m_painter.rotate(upright ? -90 : 0);
        const double lengthPx = std::max(body.width(), body.height()) * 0.62;
        const QString name = qText(rackName(m_fabric, rack));
        if (QFontMetricsF(uiFont(10)).horizontalAdvance(name) <= lengthPx)
            drawLine(m_painter, {-lengthPx / 2, -8, lengthPx, 16}, name, uiFont(10), withAlpha(ink, 0.75),
                     Qt::AlignHCenter);
        m_painter.restore();
    }

    /// One line for each pair of devices, in the gutter of their rack, with a stub from each plate.
    void paintDirectLinks(IdRange<RackId> racks)
    {
        const Cabling& cabling = m_snapshot.cluster->cabling;
        m_painter.setRenderHint(QPainter::Antialiasing);
        for (const RackId rack : racks) {
            for (const DeviceId device : m_fabric.devicesIn(rack)) {
                std::map<DeviceId, std::pair<LinkId, LinkSummary>> byFarEnd;
                for (const LinkId link : m_fabric.linksOf(device))
                    if (m_fabric.links[link].a == device && m_fabric.links[link].b != device &&
                        m_reader.isShown(link) && cabling.bundles[cabling.cables[link].bundle].run == RunKind::Direct)
                        m_reader.addTo(
                            byFarEnd.try_emplace(m_fabric.links[link].b, link, LinkSummary()).first->second.second,
                            link);
                for (const auto& [far, links] : byFarEnd) {
                    QPolygonF route = m_floor.routeOf(links.first);
                    route.front().setX(m_floor.faceOf(device).plate().right());
                    route.back().setX(m_floor.faceOf(far).plate().right());
                    if (m_fabric.devices[far].rack != rack) // Cross to the next rack beneath its plates, not over them.
                        route = QPolygonF{route[0],
                                          route[1],
                                          {route[1].x(), m_floor.rackRect(rack).top() - 3},
                                          {route[2].x(), m_floor.rackRect(m_fabric.devices[far].rack).top() - 3},
                                          route[2],
                                          route[3]};
                    m_painter.setPen(QPen(summaryColor(m_snapshot.options(), links.second),
                                          std::clamp(m_camera.scale / 70, 1.2, 4.0), Qt::SolidLine, Qt::FlatCap,
                                          Qt::RoundJoin));
                    m_painter.drawPolyline(route);
                }
            }
        }
    }

    /// How many pixels of a label's width would lie over ducts.
    double widthOverDucts(const QRectF& label) const
    {
        double widthPx = 0;
        for (const Tray& tray : m_fabric.design->trays)
            if (tray.kind == TrayKind::Duct)
                widthPx += (m_camera.toScreen(Box::between(tray.from, tray.to)).adjusted(-2, -2, 2, 2) & label).width();
        return widthPx;
    }

    void paintLabels()
    {
        paintDimensionLines(m_painter, m_floor, m_notes);
        const auto write = [&](const QRectF& place, const QString& text, const QColor& color, const QColor& ground,
                               const QFont& font) {
            if (!m_notes.claim(place.adjusted(-3, 0, 3, 0)))
                return false;
            // A tray or duct may run under the name, and must not look cut.
            m_painter.fillRect(place.adjusted(-2, 1, 1, -1), withAlpha(ground, 0.78));
            drawLine(m_painter, place, text, font, color);
            return true;
        };
        const QFont bold = uiFont(12, QFont::DemiBold);
        for (std::size_t index = 0; index < m_scene.hallCaptions.size(); ++index) {
            const Hall& hall = m_fabric.design->halls[index];
            const QRectF place = m_floor.hallNameRect(HallId(index));
            const bool coversHall = std::ranges::any_of(m_fabric.design->halls, [&](const Hall& other) {
                return m_camera.toScreen(other.bounds).intersects(place.adjusted(0, 4, 0, -2));
            });
            if (m_camera.toScreen(hall.bounds).width() < 30 || coversHall)
                continue;
            // Where a pin or a card has taken its place, the name moves to the east end of the wall.
            if (!write(place, qText(hall.name), theme().text, theme().canvas, bold))
                write(place.translated(m_camera.toScreen(hall.bounds).right() - place.right(), 0), qText(hall.name),
                      theme().text, theme().canvas, bold);
            const QString caption = qText(m_scene.hallCaptions[index].text);
            const double widthPx = QFontMetricsF(uiFont(12)).horizontalAdvance(caption) + 2;
            const QRectF atRight(m_camera.toScreen(hall.bounds).right() - widthPx, place.y(), widthPx, place.height());
            const QRectF afterName(place.right() + 12, place.y(), widthPx, place.height());
            if (atRight.x() >= afterName.x() && atRight.intersects(m_camera.viewport()))
                write(widthOverDucts(afterName) < widthOverDucts(atRight) ? afterName : atRight, caption, theme().muted,
                      theme().canvas, uiFont(12));
        }
        for (const FloorScene::Label& label : m_scene.labels)
            if (const std::optional<QRectF> place = m_floor.labelRect(label))
                write(*place, m_floor.textOf(label), theme().muted, theme().hall, bold);
    }

    QPainter& m_painter;
    const FloorGeometry& m_floor;
    Notes& m_notes;
    const Camera& m_camera;
    const ShownSnapshot& m_snapshot;
    const Fabric& m_fabric;
    const FloorScene& m_scene;
    LinkReader m_reader;
};

} // namespace

void paintFloorDrawing(QPainter& painter, const FloorGeometry& floor, Notes& notes)
{
    floor.isSolid() ? paintSolidFloor(painter, floor, notes) : FloorPainter(painter, floor, notes).paint();
}

QColor rackColorOf(const ShownSnapshot& snapshot, RackId rack)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const FloorScene& scene = *snapshot.floor;
    if (scene.racks[rack].isCutOff)
        return blend(theme().error, theme().hall, 0.35);
    if (snapshot.options().coloring == Coloring::RackPower)
        return powerColor(snapshot.cluster->bill.rackPowerW[rack] / snapshot.scale.rackPowerW);
    if (snapshot.options().coloring == Coloring::BuildPhase)
        return strandColor(fabric.racks[rack].buildPhase - 1);
    if (scene.racks[rack].placeInJob >= 0)
        return blend(stageColor(scene.racks[rack].placeInJob), theme().hall, 0.3);
    const std::vector<Slot>& slots = fabric.typeOf(rack).slots;
    if (slots.empty())
        return scene.switchTrays[rack.index()].empty() ? theme().tray : blend(scaleUpColor(), theme().hall, 0.4);
    return bodyColor(snapshot.options(), scene.topRoles[fabric.racks[rack].type.index()], slots.front().network);
}

QImage thumbnail(const ShownSnapshot& snapshot, QSize size, double pixelRatio)
{
    QImage image(size * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    QPainter painter(&image);
    Notes none;
    paintFloorDrawing(
        painter, FloorGeometry(Camera::fitting(wholeFloor(snapshot), size, QMarginsF(6, 6, 6, 6)), snapshot), none);
    return image;
}

} // namespace fabricscape
