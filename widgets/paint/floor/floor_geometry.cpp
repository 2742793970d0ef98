#include "widgets/paint/floor/floor_geometry.h"

#include "model/base/mapped.h"
#include "model/design/fixtures.h"
#include "model/design/hall_shape.h"
#include "model/fabric/names.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr double reachPx = 4;

} // namespace

FloorGeometry::FloorGeometry(const Camera& camera, const ShownSnapshot& snapshot)
    : m_camera(camera), m_snapshot(snapshot), m_fabric(snapshot.cluster->fabric), m_cabling(snapshot.cluster->cabling),
      m_scene(*snapshot.floor),
      m_visible(camera.visible().grown((isSolid() ? 2 * trayHeightM : 0.6) + 8 / camera.scale))
{
}

IdRange<RackId> FloorGeometry::racksInView(std::size_t row) const
{
    const Row& saved = m_fabric.design->rows[row];
    const Box& bounds = m_scene.rowBounds[row];
    const bool east = saved.direction == Direction::East;
    const auto indexAt = [&](Point point) {
        return std::clamp(saved.racks *
                              (east ? (point.xM - bounds.xM) / bounds.widthM : (point.yM - bounds.yM) / bounds.depthM),
                          0.0, saved.racks - 1.0);
    };
    const auto first = static_cast<std::size_t>(indexAt(m_visible.corner()));
    return {m_scene.firstRackOfRow[row] + first, static_cast<std::size_t>(indexAt(m_visible.farCorner())) + 1 - first};
}

std::optional<Leg> FloorGeometry::inView(LineId line) const
{
    const TrayNetwork& trays = m_cabling.trays;
    const TrayLine& tray = trays.lines[line];
    if (!Box::between(tray.pointAt(tray.fromMm), tray.pointAt(tray.toMm)).grown(0.01).overlaps(m_visible))
        return std::nullopt;
    const auto stopNear = [&](Point point) {
        return trays.stopAt(
            line, toMillimeters(std::clamp(tray.direction == Direction::East ? point.xM : point.yM, -1e6, 1e6)));
    };
    return Leg{stopNear(m_visible.corner()), std::min(stopNear(m_visible.farCorner()) + 1, trays.wholeOf(line).to)};
}

double FloorGeometry::ribbonWidthPx(const LinkSummary& segment) const
{
    // The width follows the square root of the strands, as a round bundle's would.
    constexpr double widestM = 0.62;
    constexpr float fullTrayStrands = 2048;
    const double share = std::sqrt(segment.strands / std::max(m_snapshot.scale.strands, fullTrayStrands));
    const double shownM = isSolid() ? widestM / 2 : widestM; // In 3D, ribbons lie over the racks behind them.
    return std::max(1.0, share * std::max(shownM * m_camera.scale, 6.0) + std::min(1.5, m_camera.scale / 14));
}

QRectF FloorGeometry::rackRect(RackId rack) const
{
    const double gap = std::clamp(m_camera.scale * 0.025, 0.5, 4.0);
    return m_camera.toScreen(m_fabric.racks[rack].bounds).adjusted(gap, gap, -gap, -gap);
}

QRectF FloorGeometry::plateAt(RackId rack, int u, const Slot* own) const
{
    const std::vector<Slot>& slots = m_fabric.typeOf(rack).slots;
    const std::span<const TrayInRack> trays = m_scene.switchTrays[rack.index()];
    const auto traysOver = [&](int unit) {
        return std::ranges::count_if(trays, [&](const TrayInRack& tray) { return tray.u > unit; });
    };
    const auto above = traysOver(u) + std::ranges::count_if(slots, [&](const Slot& other) {
                           return other.u > u || (own && other.u == u && &other < own);
                       });
    const double pad = std::clamp(m_camera.scale * 0.02, 2.0, 8.0);
    const double leftPx = pad + (m_scene.racks[rack].domains.isDrawn() ? pipeWidthPx() + 2 : 0);
    const QRectF room = rackRect(rack).adjusted(leftPx, pad, -pad - m_camera.scale * 0.04, -pad - 14);
    const double pitch = room.height() / (std::ssize(slots) + traysOver(0));
    return {room.x(), room.y() + above * pitch, room.width(), pitch - std::min(pitch / 6, pad)};
}

DeviceFace FloorGeometry::faceOf(DeviceId device) const
{
    const Slot& own = m_fabric.slotOf(device);
    return {m_fabric, device, plateAt(m_fabric.devices[device].rack, own.u, &own)};
}

std::vector<QRectF> FloorGeometry::switchTrayPlatesOf(RackId rack) const
{
    return mapped(m_scene.switchTrays[rack.index()],
                  [&](const TrayInRack& tray) { return tray.u > 0 ? plateAt(rack, tray.u, nullptr) : QRectF(); });
}

std::vector<FloorGeometry::OpenDomain> FloorGeometry::openDomainsOf(RackId rack) const
{
    std::vector<OpenDomain> open;
    for (const DeviceId device : m_fabric.devicesIn(rack)) {
        const DomainSpan domains = domainsOf(m_snapshot, device);
        if (!domains.isDrawn())
            continue;
        if (open.empty() || !open.back().domains.runsInto(domains))
            open.push_back({.firstServer = device});
        open.back().domains.append(domains);
        open.back().plates |= faceOf(device).plate();
    }
    for (OpenDomain& domain : open) {
        const double widthPx = pipeWidthsOf(m_fabric.systemOf(domain.firstServer), pipeWidthPx()).insidePx;
        domain.pipe = {domain.plates.x() - 2 - widthPx, domain.plates.y(), widthPx, domain.plates.height()};
    }
    return open;
}

QRectF FloorGeometry::plateOf(const InsidePart& part) const
{
    const SwitchPlace place = placeOfPart(m_fabric, part);
    return place.server.valid() ? faceOf(place.server).plate()
           : place.u > 0        ? plateAt(place.rack, place.u, nullptr)
                                : QRectF();
}

QPolygonF FloorGeometry::routeOf(LinkId link) const
{
    const BundleId bundle = m_cabling.cables[link].bundle;
    const bool byTray = m_cabling.bundles[bundle].run == RunKind::Trays;
    // Traces a cable from its port to the gutter at the side of the rack, and then toward the tray.
    const auto lead = [&](DeviceId device) {
        const RackId rack = m_fabric.devices[device].rack;
        const QRectF body = rackRect(rack);
        QPolygonF points{m_camera.toScreen(m_fabric.racks[rack].bounds.center(), rackHeightM)};
        if (showsDevices()) {
            const QPointF port = faceOf(device).portOf(link).center();
            const double gutter = body.right() - m_camera.scale * 0.028;
            points = {port, {gutter, port.y()}};
            const bool rearIsSouth = m_fabric.racks[rack].facing == Facing::North;
            const double rear = rearIsSouth ? body.bottom() : body.top();
            if (byTray && m_fabric.racks[rack].direction == Direction::East)
                points << QPointF(gutter, rear)
                       << QPointF(body.center().x(), rear + m_camera.scale * (rearIsSouth ? 0.08 : -0.08));
        }
        if (byTray)
            points << m_camera.toScreen(m_cabling.trays.pointOf(m_cabling.trays.rackStops[rack]), trayHeightM);
        return points;
    };
    QPolygonF route = lead(m_fabric.links[link].a);
    for (const Leg& leg : m_cabling.legsOf(bundle))
        route << m_camera.toScreen(m_cabling.trays.pointOf(leg.to), trayHeightM);
    const QPolygonF end = lead(m_fabric.links[link].b);
    std::copy(end.rbegin(), end.rend(), std::back_inserter(route));
    return route;
}

RackId FloorGeometry::rackAt(QPointF pixel) const
{
    // The line of sight is followed down from the tops of the racks.
    constexpr int stepsDown = 12;
    for (int step = 0; step <= (isSolid() ? stepsDown : 0); ++step) {
        const Point place = m_camera.toFloor(pixel, rackHeightM * (stepsDown - step) / stepsDown);
        for (std::size_t row = m_scene.rowBounds.size(); row-- > 0;)
            if (m_scene.rowBounds[row].contains(place))
                for (const RackId rack : racksInView(row))
                    if (m_fabric.racks[rack].bounds.contains(place))
                        return rack;
    }
    return {};
}

DeviceId FloorGeometry::deviceAt(QPointF pixel) const
{
    if (const RackId rack = rackAt(pixel); rack.valid() && showsDevices())
        for (const DeviceId device : m_fabric.devicesIn(rack))
            if (faceOf(device).plate().contains(pixel))
                return device;
    return {};
}

std::optional<SegmentId> FloorGeometry::segmentAt(QPointF pixel) const
{
    const TrayNetwork& trays = m_cabling.trays;
    const Point place = m_camera.toFloor(pixel, trayHeightM);
    std::optional<SegmentId> nearest;
    double nearestPx = reachPx;
    for (const LineId id : trays.lines.ids()) {
        const TrayLine& line = trays.lines[id];
        const auto [alongM, acrossM] =
            line.direction == Direction::East ? std::pair(place.xM, place.yM) : std::pair(place.yM, place.xM);
        if (alongM * 1000 < line.fromMm || alongM * 1000 >= line.toMm - 1)
            continue;
        const SegmentId segment = trays.stopAt(id, toMillimeters(alongM));
        const double offPx =
            std::abs(acrossM - line.acrossMm / 1000.0) * m_camera.scale - ribbonWidthPx(m_scene.segments[segment]) / 2;
        if (offPx < nearestPx) {
            nearest = segment;
            nearestPx = offPx;
        }
    }
    return nearest;
}

QRectF FloorGeometry::hallNameRect(HallId id) const
{
    const Hall& hall = m_fabric.design->halls[id.index()];
    const QRectF walls = m_camera.toScreen(hall.bounds);
    constexpr double clearPx = 7;
    const double topM = m_scene.hallCaptions[id.index()].topM;
    const double widthPx =
        std::min(walls.width(), QFontMetricsF(uiFont(12, QFont::DemiBold)).horizontalAdvance(qText(hall.name)) + 2);
    const Box onFloor{hall.bounds.xM, topM - 10 / m_camera.scale, widthPx / m_camera.scale, 0};
    const double shiftM = shiftOffDuctsM(onFloor.grown(clearPx / m_camera.scale), hall, m_fabric.design->trays);
    return {walls.x() + shiftM * m_camera.scale, m_camera.toScreen(Point{0, topM}).y() - 19, widthPx, 18};
}

QString FloorGeometry::textOf(const FloorScene::Label& label) const
{
    return qText(m_snapshot.worded(label.text));
}

std::optional<QRectF> FloorGeometry::labelRect(const FloorScene::Label& label) const
{
    constexpr double heightPx = 15;
    const QRectF racks = m_camera.toScreen(label.bounds);
    if (m_camera.scale < 2.5 || !racks.intersects(m_camera.viewport()))
        return std::nullopt;
    const double widthPx = QFontMetricsF(uiFont(12, QFont::DemiBold)).horizontalAdvance(textOf(label)) + 2;
    const double trayPx = (standard::trayOffsetM + 0.2) * m_camera.scale;
    for (const double topPx : {racks.y() - trayPx - heightPx, racks.bottom() + trayPx}) {
        const QRectF place(racks.x(), topPx, widthPx, heightPx);
        const Box covered =
            Box::between(m_camera.toFloor(place.topLeft() + QPointF(0, 2)), m_camera.toFloor(place.bottomRight()));
        const auto isCovered = [&](const Box& box) { return box.overlaps(covered); };
        if (std::ranges::none_of(m_scene.rowBounds, isCovered) &&
            std::ranges::none_of(m_fabric.design->plant, isCovered, &PlantUnit::bounds))
            return place;
    }
    return std::nullopt;
}

QPointF FloorGeometry::pixelOf(Point place, Anchor anchor) const
{
    if (!anchor.device.valid() || !showsDevices())
        return m_camera.toScreen(place, anchor.device.valid() ? rackHeightM : std::midpoint(rackHeightM, trayHeightM));
    const DeviceFace face = faceOf(anchor.device);
    return (anchor.link.valid() && face.showsPorts() ? face.portOf(anchor.link) : face.plate()).center();
}

QPointF FloorGeometry::failureMarkAt(const FloorScene::FailureMark& mark) const
{
    const QRectF tray = showsDevices() && mark.item.kind == ItemKind::ScaleUp
                            ? plateOf(membersOf(*m_snapshot.cluster, mark.item, false).insideParts.front())
                            : QRectF();
    return tray.isNull() ? pixelOf(mark.place, mark.anchor) : tray.center();
}

/// A dimension line near the pixel, or else the smallest keep-out under it.
Item FloorGeometry::markingAt(QPointF pixel) const
{
    for (const DimensionLine& dimension : m_fabric.design->dimensionLines) {
        const QLineF line(m_camera.toScreen(dimension.from), m_camera.toScreen(dimension.to));
        const double along = QPointF::dotProduct(pixel - line.p1(), line.p2() - line.p1()) /
                             std::max(1.0, line.length() * line.length());
        if (QLineF(line.pointAt(std::clamp(along, 0.0, 1.0)), pixel).length() <= reachPx)
            return {ItemKind::Markings, {nameOf(dimension)}};
    }
    const Point place = m_camera.toFloor(pixel);
    const auto areaOf = [](const KeepOut& keepOut) { return keepOut.bounds.widthM * keepOut.bounds.depthM; };
    const KeepOut* smallest = nullptr;
    for (const Hall& hall : m_fabric.design->halls)
        for (const KeepOut& keepOut :
             hall.bounds.contains(place) ? std::span(hall.keepOuts) : std::span<const KeepOut>())
            if (hall.placeOf(keepOut).grown(reachPx / 2 / m_camera.scale).contains(place) &&
                (!smallest || areaOf(keepOut) < areaOf(*smallest)))
                smallest = &keepOut;
    return smallest ? Item{ItemKind::Markings, {nameOf(*smallest)}} : Item();
}

Item FloorGeometry::itemAt(QPointF pixel) const
{
    for (const FloorScene::FailureMark& mark : m_scene.failures)
        if (QLineF(failureMarkAt(mark), pixel).length() <= failureMarkRadiusPx + 1)
            return mark.item;
    if (const auto segment = isSolid() ? segmentAt(pixel) : std::nullopt;
        segment && m_scene.segments[*segment].links > 0)
        return {ItemKind::Tray, {m_cabling.trays.segmentName(*segment)}};
    if (const DeviceId device = deviceAt(pixel); device.valid()) {
        const LinkId link = faceOf(device).linkAt(pixel);
        return link.valid() ? Item{ItemKind::Links, {linkName(m_fabric, link)}}
                            : Item{ItemKind::Devices, {deviceName(m_fabric, device)}};
    }
    if (const RackId rack = rackAt(pixel); rack.valid()) {
        const std::vector<QRectF> trays = showsDevices() ? switchTrayPlatesOf(rack) : std::vector<QRectF>();
        for (std::size_t index = 0; index < trays.size(); ++index)
            if (trays[index].contains(pixel))
                return {ItemKind::ScaleUp, {switchTrayName(m_fabric, rack, index)}};
        return racksItem({m_fabric.racks[rack].number});
    }
    for (const PlantUnit& unit : m_fabric.design->plant)
        for (const double heightM : {rackHeightM, rackHeightM / 2, 0.0})
            if (unit.bounds.contains(m_camera.toFloor(pixel, heightM)))
                return {ItemKind::Plant, {unit.name()}};
    if (isSolid())
        return {};
    for (const FloorScene::Label& label : m_scene.labels) {
        const bool isNear =
            label.pod > 0 && m_camera.toScreen(label.bounds.grown(1)).adjusted(0, -15, 60, 15).contains(pixel);
        if (isNear && labelRect(label).value_or(QRectF()).contains(pixel))
            return {ItemKind::Place, {fmt::format("pod-{}", label.pod)}};
    }
    if (const auto segment = segmentAt(pixel))
        return {ItemKind::Tray, {m_cabling.trays.segmentName(*segment)}};
    if (Item marking = markingAt(pixel); !marking.empty())
        return marking;
    for (const HallId id : IdRange(HallId(0), m_fabric.design->halls.size())) {
        const Hall& hall = m_fabric.design->halls[id.index()];
        const QRectF walls = m_camera.toScreen(hall.bounds);
        const QMarginsF reach(reachPx, reachPx, reachPx, reachPx);
        if (hallNameRect(id).contains(pixel) || ((walls + reach).contains(pixel) && !(walls - reach).contains(pixel)))
            return {ItemKind::Hall, {hall.name}};
    }
    return {};
}

Pose poseOf(const ViewOptions& options)
{
    constexpr double usualTurn = 24;
    constexpr double tilt = 52;
    return options.camera == CameraKind::Plan ? Pose() : Pose(usualTurn + options.turnDegrees, tilt);
}

Box wholeFloor(const ShownSnapshot& snapshot)
{
    const Box& all = snapshot.scale.bounds;
    const bool isCloset =
        snapshot.cluster->fabric.racks.size() == 1 && std::max(all.widthM, all.depthM) < 5 * standard::crossAisleM;
    return isCloset ? snapshot.floor->rowBounds.front().grown(0.1) : all;
}

namespace {

/// Seen at a slant, the corners of the site's box are often empty, so the camera closes in on what stands there.
Camera wholeFloorCamera(const ShownSnapshot& snapshot, QSizeF size, const Pose& pose)
{
    const QMarginsF margins(18, 26, 18, 6 + legendHeightPx);
    Camera camera = Camera::fitting(wholeFloor(snapshot), size, margins, pose);
    const Design& design = snapshot.cluster->design();
    if (pose.isPlan() || design.halls.size() < 2 || snapshot.second || snapshot.floor->field)
        return camera;
    QRectF drawn;
    const auto add = [&](const Box& box) {
        drawn |= camera.cornersOf(box).boundingRect() | camera.cornersOf(box, trayHeightM).boundingRect();
    };
    std::ranges::for_each(design.halls, add, &Hall::bounds);
    std::ranges::for_each(design.plant, add, &PlantUnit::bounds);
    std::ranges::for_each(snapshot.floor->rowBounds, add);
    for (const Tray& tray : design.trays)
        add(Box::between(tray.from, tray.to));
    const QRectF room = QRectF({}, size).marginsRemoved(margins);
    const Point middle = camera.toFloor(drawn.center());
    camera.scale *= std::max(1.0, std::min(room.width() / drawn.width(), room.height() / drawn.height()));
    camera.pin(middle, room.center());
    return camera;
}

} // namespace

Camera floorCamera(const ShownSnapshot& snapshot, const Box& frame, QSizeF size)
{
    const Pose pose = poseOf(snapshot.options());
    if (frame.widthM <= 0)
        return wholeFloorCamera(snapshot, size, pose);
    Camera camera = Camera::fitting(frame, size, {});
    camera.pose = pose;
    return camera;
}

} // namespace fabricscape
