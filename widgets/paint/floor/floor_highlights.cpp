#include "widgets/paint/floor/floor_painter.h"

#include "widgets/controls/theme.h"

#include "widgets/paint/floor/solid_painter.h"
#include <set>

namespace fabricscape {

namespace {

void paintRoutes(QPainter& painter, const FloorGeometry& floor, const std::vector<LinkId>& links, const QColor& color)
{
    constexpr std::size_t mostSingleCables = 64;
    const Cabling& cabling = floor.snapshot().cluster->cabling;
    const bool areFew = links.size() <= 6;
    if (areFew || (floor.showsDevices() && links.size() <= mostSingleCables)) {
        for (const auto& [ink, widthPx] :
             {std::pair(theme().canvas, 7.0), std::pair(areFew ? theme().accent : color, areFew ? 3.0 : 1.0)}) {
            painter.setPen(QPen(ink, widthPx, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            for (const LinkId link : links)
                if (areFew || ink == color)
                    painter.drawPolyline(floor.routeOf(link));
        }
        return;
    }
    std::set<BundleId> bundles;
    for (const LinkId link : links)
        bundles.insert(cabling.cables[link].bundle);
    std::set<std::pair<StopId, StopId>> legs;
    for (const BundleId bundle : bundles)
        for (const Leg& leg : cabling.legsOf(bundle))
            legs.insert(std::minmax(leg.from, leg.to));
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(color, 2));
    for (const auto& [from, to] : legs)
        if (floor.isSolid())
            painter.drawLine(floor.camera().toScreen(cabling.trays.pointOf(from), trayHeightM),
                             floor.camera().toScreen(cabling.trays.pointOf(to), trayHeightM));
        else
            painter.fillRect(floor.camera()
                                     .toScreen(Box::between(cabling.trays.pointOf(from), cabling.trays.pointOf(to)))
                                     .adjusted(-1, -1, 1, 1) &
                                 floor.camera().viewport(),
                             color);
}

} // namespace

void paintHighlight(QPainter& painter, const FloorGeometry& floor, ItemKind kind, const Members& members,
                    const QColor& color, bool withRoutes)
{
    constexpr std::size_t mostOutlines = 400;
    const Cluster& cluster = *floor.snapshot().cluster;
    const Camera& camera = floor.camera();

    painter.setRenderHint(QPainter::Antialiasing);
    if (withRoutes && !members.stretch && (kind == ItemKind::Links || members.racks.size() == 1))
        paintRoutes(painter, floor, members.links, color);

    if (floor.isSolid())
        return paintSolidOutlines(painter, floor, members, color);
    std::vector<QRectF> outlines;
    if (members.hall.valid())
        outlines.push_back(camera.toScreen(cluster.design().halls[members.hall.index()].bounds));
    if (members.stretch) {
        const double halfPx = floor.ribbonWidthPx(floor.snapshot().floor->segments[members.stretch->from]) / 2 + 2;
        outlines.push_back(camera
                               .toScreen(Box::between(cluster.cabling.trays.pointOf(members.stretch->from),
                                                      cluster.cabling.trays.pointOf(members.stretch->to)))
                               .adjusted(-halfPx, -halfPx, halfPx, halfPx));
    }
    for (const Box& fixture : members.fixtures)
        outlines.push_back(camera.toScreen(fixture).adjusted(-2, -2, 2, 2));
    if (floor.showsDevices() && !members.insideParts.empty()) {
        for (const InsidePart& part : members.insideParts)
            outlines.push_back(floor.plateOf(part));
    } else if (floor.showsDevices() && !members.devices.empty() && kind != ItemKind::Racks) {
        for (const DeviceId device : members.devices)
            if (const DeviceFace face = floor.faceOf(device); face.plate().intersects(camera.viewport()))
                outlines.push_back(kind == ItemKind::Links && members.links.size() == 1 && face.showsPorts()
                                       ? face.portOf(members.links.front())
                                       : face.plate());
    } else {
        for (const RackId rack : members.racks)
            outlines.push_back(camera.toScreen(cluster.fabric.racks[rack].bounds));
    }
    std::erase_if(outlines, [&](const QRectF& outline) { return !outline.intersects(camera.viewport()); });
    const bool asFills = outlines.size() > mostOutlines || (outlines.size() > 1 && camera.scale < 12);
    painter.setRenderHint(QPainter::Antialiasing, !asFills);
    painter.setPen(QPen(color, 1.6));
    painter.setBrush(members.hall.valid() ? QBrush() : withAlpha(color, 0.16));
    for (const QRectF& outline : outlines) {
        if (asFills)
            painter.fillRect(outline, withAlpha(color, 0.6));
        else
            painter.drawRoundedRect(outline & camera.viewport().adjusted(-9, -9, 9, 9), 2, 2);
    }
}

} // namespace fabricscape
