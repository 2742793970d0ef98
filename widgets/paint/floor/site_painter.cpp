#include "widgets/paint/floor/site_painter.h"

#include "model/base/quantity.h"
#include "model/design/fixtures.h"
#include "model/design/hall_shape.h"
#include "widgets/controls/controls.h"

namespace fabricscape {
namespace {

/// The box on screen, clipped near the view, since a zoomed-in hall can exceed a raster's coordinate range.
QRectF inView(const Camera& camera, const Box& box)
{
    return camera.toScreen(box) & camera.viewport().adjusted(-20, -20, 20, 20);
}

/// A gap in the wall, and the swing of two leaves inside it.
void paintDoor(QPainter& painter, const Camera& camera, const KeepOut& door, const Hall& hall)
{
    const QRectF area = camera.toScreen(hall.placeOf(door));
    const Facing wall = wallOf(door, hall);
    const bool isNorthOrSouth = wall == Facing::North || wall == Facing::South;
    const double leafPx = (isNorthOrSouth ? area.width() : area.height()) / 2;
    painter.save();
    painter.translate(area.center());
    painter.rotate(90.0 * (indexOf(wall) - indexOf(Facing::North)));
    painter.translate(0, -(isNorthOrSouth ? area.height() : area.width()) / 2);
    painter.fillRect(QRectF(-leafPx, -2, 2 * leafPx, 4), theme().hall);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().muted);
    for (const int side : {-1, 1}) {
        constexpr int quarterTurn = 90 * 16;
        painter.drawLine(QPointF(side * leafPx, 0), QPointF(side * leafPx, leafPx));
        painter.drawArc(QRectF(side * leafPx - leafPx, -leafPx, 2 * leafPx, 2 * leafPx), -quarterTurn,
                        -side * quarterTurn);
    }
    painter.restore();
}

} // namespace

void paintFloorPlan(QPainter& painter, const FloorGeometry& floor)
{
    const QImage& picture = *floor.snapshot().floorPlan;
    QTransform onFloor;
    if (picture.isNull() ||
        !QTransform::squareToQuad(floor.camera().cornersOf(floor.snapshot().floor->planBounds), onFloor))
        return;
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setOpacity(theme().kind == ThemeKind::Dark ? 0.12 : 0.35);
    painter.setTransform({onFloor.m11(), onFloor.m12(), onFloor.m21(), onFloor.m22(), onFloor.dx(), onFloor.dy()},
                         true);
    painter.drawImage(QRectF(0, 0, 1, 1), picture);
    painter.restore();
}

void paintBackdrop(QPainter& painter, const FloorGeometry& floor)
{
    const FloorPlan& plan = floor.snapshot().design().floorPlan;
    if (!plan.drawing)
        return;
    const Camera& camera = floor.camera();
    const QPointF corner = camera.toScreen(plan.corner);
    const double pixelsPerUnit = camera.scale * plan.widthM / plan.drawing->extent.xM;
    painter.setPen(QPen(blend(theme().hall, theme().muted, 0.3), 0));
    QPolygonF onScreen;
    for (const std::vector<Point>& line : plan.drawing->lines) {
        onScreen.clear();
        for (const Point point : line)
            onScreen << corner + camera.pose.project(point.xM, point.yM, 0) * pixelsPerUnit;
        const QRectF bounds = onScreen.boundingRect();
        if (bounds.width() + bounds.height() >= 1 && bounds.adjusted(-1, -1, 1, 1).intersects(camera.viewport()))
            painter.drawPolyline(onScreen);
    }
}

void paintHalls(QPainter& painter, const FloorGeometry& floor)
{
    const Camera& camera = floor.camera();
    const Box visible = camera.visible();
    for (std::size_t index = 0; const Hall& hall : floor.snapshot().design().halls) {
        const bool isLater = floor.snapshot().floor->hallCaptions[index++].isLater;
        painter.setPen(QPen(theme().wall, camera.scale > 2 ? 2 : 1, isLater ? Qt::DashLine : Qt::SolidLine,
                            Qt::SquareCap, Qt::MiterJoin));
        for (const Box& wall : wallsOf(hall))
            if (const QRectF line = inView(camera, wall.grown(halfMillimeterM)); !line.isEmpty())
                painter.drawLine(line.topLeft(), line.bottomRight());
        painter.setPen(theme().wall);
        painter.setBrush(QBrush(theme().wall, Qt::BDiagPattern));
        for (const KeepOut& keepOut : hall.keepOuts) {
            const Box place = hall.placeOf(keepOut);
            const double sidePx = std::max(place.widthM, place.depthM) * camera.scale;
            if (!place.overlaps(visible) || sidePx < 0.4 || keepOut.kind == KeepOutKind::Outdoors)
                continue;
            const QRectF area = inView(camera, place);
            if (keepOut.kind == KeepOutKind::Door)
                paintDoor(painter, camera, keepOut, hall);
            else if (keepOut.kind == KeepOutKind::Column || sidePx < 8)
                painter.fillRect(QRectF(area.topLeft(), area.size().expandedTo({1, 1})), theme().wall);
            else
                painter.drawRect(area);
        }
    }
}

void paintLaterPhases(QPainter& painter, const FloorGeometry& floor)
{
    const Camera& camera = floor.camera();
    const Box visible = camera.visible();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(blend(theme().hall, theme().muted, floor.showsRacks() ? 0.5 : 0.26), 0));
    painter.setBrush(Qt::NoBrush);
    for (const Box& bounds : floor.snapshot().floor->laterBounds) {
        if (!bounds.overlaps(visible))
            continue;
        if (floor.isSolid())
            painter.drawConvexPolygon(camera.cornersOf(bounds));
        else
            painter.drawRect(inView(camera, bounds));
    }
}

void paintPlant(QPainter& painter, const FloorGeometry& floor)
{
    const Camera& camera = floor.camera();
    const Box visible = camera.visible();
    const bool isLarge = camera.scale >= 22;
    const double gapPx = floor.showsRacks() ? std::clamp(camera.scale * 0.025, 0.5, 4.0) : 0;
    painter.setRenderHint(QPainter::Antialiasing, isLarge);
    for (const PlantUnit& unit : floor.snapshot().cluster->design().plant) {
        if (!unit.bounds.overlaps(visible))
            continue;
        const QRectF body = inView(camera, unit.bounds).adjusted(gapPx, gapPx, -gapPx, -gapPx);
        // Close up, plant is muted to match the open racks beside it.
        const QColor color = floor.showsDevices() ? blend(colorOf(unit.kind), theme().hall, 0.5) : colorOf(unit.kind);
        if (isLarge)
            fillRounded(painter, body, color, std::min(6.0, camera.scale / 18));
        else
            painter.fillRect(QRectF(body.topLeft(), body.size().expandedTo({1, 1})), color);
        if (body.width() >= 40 && body.height() >= 14 &&
            QFontMetricsF(uiFont(10)).horizontalAdvance(qText(unit.name())) < body.width())
            drawLine(painter, body, qText(unit.name()), uiFont(10), inkOn(color), Qt::AlignHCenter);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintDimensionLines(QPainter& painter, const FloorGeometry& floor, Notes& notes)
{
    constexpr double tickPx = 5;
    const Camera& camera = floor.camera();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const DimensionLine& dimension : floor.snapshot().design().dimensionLines) {
        const QLineF line(camera.toScreen(dimension.from), camera.toScreen(dimension.to));
        if (line.length() < 1 ||
            !Box::between(dimension.from, dimension.to).grown(1 / camera.scale).overlaps(camera.visible()))
            continue;
        const QPointF tick = QPointF(-line.dy(), line.dx()) / line.length() * tickPx;
        painter.setPen(QPen(theme().muted, 1));
        painter.drawLines(
            QList<QLineF>{line, {line.p1() - tick, line.p1() + tick}, {line.p2() - tick, line.p2() + tick}});
        const QString text = qText(fmt::format("{:g} m", std::round(line.length() / camera.scale * 100) / 100));
        QRectF figure(0, 0, QFontMetricsF(uiFont(12)).horizontalAdvance(text) + 8, 16);
        figure.moveCenter(line.center());
        if (figure.contains(line.p1()) || !notes.claim(figure))
            continue;
        fillRounded(painter, figure, theme().canvas, 3);
        drawLine(painter, figure, text, uiFont(12), theme().text, Qt::AlignHCenter);
    }
}

} // namespace fabricscape
