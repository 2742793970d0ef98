#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/fabric/cube.h"
#include "widgets/paint/inside/inside_builder.h"

#include <fmt/ranges.h>
#include <numbers>

/// Draws enclosures without scale-up switches. A mesh is a circle with every chord, and a torus is a row of grids that
/// wrap around.
namespace fabricscape {
namespace {

QPolygonF arcBetween(QPointF from, QPointF to, QPointF bulge)
{
    constexpr int steps = 12;
    QPolygonF arc;
    for (int step = 0; step <= steps; ++step) {
        const double along = 1.0 * step / steps;
        arc << from + (to - from) * along + bulge * 4 * along * (1 - along);
    }
    return arc;
}

/// Positions the nodes of a torus on the page. The first two axes form a grid, and each step along the others is
/// another grid.
class TorusGrids {
public:
    TorusGrids(const QRectF& room, int columns, int rows, int grids) : m_columns(columns), m_rows(rows), m_grids(grids)
    {
        m_pitch = {room.width() / grids / (columns + 1), room.height() / (rows + 0.7)};
        m_pitch.setY(std::min(m_pitch.y(), 2.2 * m_pitch.x()));
        m_room = {room.x(), room.center().y() - m_pitch.y() * rows / 2, room.width(), m_pitch.y() * rows};
    }

    int gridOf(int place) const { return place / (m_columns * m_rows); }

    QRectF areaOf(int place) const
    {
        const double sidePx = 0.56 * std::min(m_pitch.x(), m_pitch.y());
        const int row = place / m_columns % m_rows;
        const QPointF center(m_room.x() + m_room.width() * gridOf(place) / m_grids +
                                 (place % m_columns + 1) * m_pitch.x(),
                             m_room.y() + (row + 0.5) * m_pitch.y());
        return {center - QPointF(sidePx, sidePx) / 2, QSizeF(sidePx, sidePx)};
    }

    /// A link that wraps around loops out past the grid's edge, and back along its row or column.
    QPolygonF pathOf(int from, int to, int axis) const
    {
        const QPointF start = areaOf(from).center();
        const QPointF end = areaOf(to).center();
        if (axis >= 2)
            return arcBetween(start, end, {0, (to > from ? -0.42 : 0.42) * m_pitch.y()});
        if (to > from)
            return {start, end};
        const QPointF out = axis == 0 ? QPointF(0.42 * m_pitch.x(), 0) : QPointF(0, 0.5 * m_pitch.y());
        const QPointF aside = axis == 0 ? QPointF(0, std::min(0.4 * m_pitch.y(), areaOf(0).height() * 0.72))
                                        : QPointF(0.4 * m_pitch.x(), 0);
        return loop(start, end, out, aside);
    }

    /// A short link out of a cube's face. `way` is 1 along the axis and -1 against it.
    QPointF stubOf(int axis, int way) const
    {
        return way * (axis == 0   ? QPointF(0.55 * m_pitch.x(), 0)
                      : axis == 1 ? QPointF(0, 0.55 * m_pitch.y())
                                  : QPointF(0.4 * m_pitch.x(), -0.35 * m_pitch.y()));
    }

private:
    static QPolygonF loop(QPointF start, QPointF end, QPointF out, QPointF aside)
    {
        return QPolygonF{start} + arcBetween(start + out * 0.75, start + out * 0.75 + aside, out * 0.3) +
               arcBetween(end - out * 0.75 + aside, end - out * 0.75, out * -0.3) + QPolygonF{end};
    }

    int m_columns;
    int m_rows;
    int m_grids;
    QPointF m_pitch;
    QRectF m_room;
};

/// Links along the third axis cross whole grids, so they are drawn fainter.
double strengthOfAxis(int axis)
{
    return axis < 2 ? 0.9 : 0.22;
}

void addServerPlates(InsideBuilder& builder, OpenedEnclosure& enclosure, const TorusGrids& grids,
                     const std::map<GpuId, int>& places)
{
    for (const DeviceId server : enclosure.servers) {
        QRectF plate;
        for (const GpuId gpu : builder.fabric.gpusOf(server))
            if (places.contains(gpu))
                plate |= grids.areaOf(places.at(gpu));
        const double padPx = grids.areaOf(0).width() * (enclosure.assembly.valid() ? 0.6 : 0.24);
        plate.adjust(-padPx, -padPx, padPx, padPx);
        builder.scene.shapes.push_back({InsideScene::Look::Server, plate, {.device = server}});
    }
    for (std::size_t index = 0; index < enclosure.servers.size(); ++index) {
        const QRectF span = cellAcross(enclosure.room, index, enclosure.servers.size(), 0.1);
        enclosure.adapterSpans[enclosure.servers[index]] = {span.left(), span.right()};
    }
    for (const auto& [gpu, place] : places)
        builder.addGpu(enclosure, gpu, grids.areaOf(place));
}

void drawCube(InsideBuilder& builder, OpenedEnclosure& enclosure, const QRectF& room)
{
    const Fabric& fabric = builder.fabric;
    const bool squareBoards = std::ranges::any_of(fabric.design->layers, &Layer::squareBoards);
    const std::vector<GpuId> chips =
        chipsInCubeOrder(fabric, fabric.devices[enclosure.servers.front()].rack, squareBoards);
    const Lattice cube = cubeOf(static_cast<int>(chips.size()));
    const TorusGrids grids(room, cube.size[0], cube.size[1], cube.size[2]);
    std::map<GpuId, int> places;
    for (int place = 0; place < std::ssize(chips); ++place)
        places[chips[place]] = place;
    addServerPlates(builder, enclosure, grids, places);
    std::array<int, 2> tracesAndCables{};
    for (const DeviceId server : enclosure.servers) {
        for (const LinkId id : fabric.linksOf(server)) {
            const Link& link = fabric.links[id];
            if (link.network != Network::ScaleUp || link.a != server || builder.scene.wireOf({.link = id}))
                continue;
            const GpuId from = fabric.chipAt(link.a, link.portA);
            const int port = (link.portA - fabric.portOf(server, Network::ScaleUp, 0)) /
                             fabric.devices[server].lanesPerCage % torusLinksPerChip;
            const int axis = port / 2;
            const GpuId to = fabric.devices[link.b].isServer() ? fabric.chipAt(link.b, link.portB) : GpuId();
            const QPointF start = grids.areaOf(places[from]).center();
            if (places.contains(to)) {
                ++tracesAndCables[link.a == link.b ? 0 : 1];
                builder.scene.wires.push_back(
                    {grids.pathOf(places[from], places[to], axis), {.link = id}, {from, to}, {}, strengthOfAxis(axis)});
            } else {
                builder.scene.wires.push_back(
                    {{start, start + grids.stubOf(axis, port % 2 == 0 ? 1 : -1)}, {.link = id}, {from}});
            }
        }
    }
    if (!enclosure.isLabeled)
        return;
    builder.label(room.y() + room.height() * 0.3,
                  fmt::format("A cube of {} chips, in {}", fmt::join(cube.size, " × "),
                              counted(enclosure.servers.size(), "tray")),
                  InsideScene::Tone::Plain);
    builder.label(room.y() + room.height() * 0.65,
                  counted(tracesAndCables[0], "board trace") + " and " + counted(tracesAndCables[1], "copper cable"),
                  InsideScene::Tone::ScaleUp);
}

/// Adds a wire for each link between the GPUs that are drawn, and returns how many it added.
template <class PathOf>
std::size_t wireDirectly(InsideBuilder& builder, const OpenedEnclosure& enclosure, PathOf pathOf)
{
    const InsideLayout& layout = builder.fabric.layoutOf(enclosure.assembly);
    const GpuId first = builder.fabric.assemblies[enclosure.assembly].firstGpu;
    std::size_t wires = 0;
    for (const InsideLinkId id : layout.links.ids()) {
        const InsideLink& link = layout.links[id];
        const std::array gpus{first + link.a.gpu, first + link.b.gpu};
        if (enclosure.gpus.contains(gpus[0]) && enclosure.gpus.contains(gpus[1])) {
            builder.scene.wires.push_back(
                {pathOf(gpus[0], gpus[1], link.axis),
                 {.inside = {.assembly = enclosure.assembly, .link = id}},
                 gpus,
                 {},
                 layout.kind == ScaleUpKind::Mesh ? strengthAmong(layout.links.size()) : strengthOfAxis(link.axis)});
            ++wires;
        }
    }
    return wires;
}

} // namespace

void drawMesh(InsideBuilder& builder, OpenedEnclosure& enclosure)
{
    const Fabric& fabric = builder.fabric;
    const QRectF room = enclosure.room.adjusted(0, adapterBandPx(fabric, enclosure), 0, 0);
    const std::size_t count = enclosure.gpus.size();
    const QSizeF size(std::min(56.0, room.width() / count * 1.1), std::min(30.0, room.height() / count * 1.3));
    for (std::size_t index = 0; const GpuId gpu : enclosure.gpus) {
        // From left to right, GPUs alternate between the top and bottom of the circle, so each is under its adapter.
        const double angle = std::numbers::pi * (index + 0.5) / count;
        const QPointF center =
            room.center() + QPointF(-std::cos(angle) * (room.width() - size.width()) / 2,
                                    (index % 2 == 0 ? -1 : 1) * std::sin(angle) * (room.height() - size.height()) / 2);
        builder.addGpu(enclosure, gpu, {center - QPointF(size.width(), size.height()) / 2, size});
        ++index;
    }
    for (std::size_t index = 0; index < enclosure.servers.size(); ++index) {
        const QRectF span = cellAcross(room, index, enclosure.servers.size(), 0);
        enclosure.adapterSpans[enclosure.servers[index]] = {span.left(), span.right()};
    }
    const std::size_t wires = wireDirectly(builder, enclosure, [&](GpuId from, GpuId to, int) {
        return QPolygonF{enclosure.gpuAreas[from].center(), enclosure.gpuAreas[to].center()};
    });
    if (!enclosure.isLabeled)
        return;
    builder.label(room.y() + room.height() * 0.25, counted(count, "GPU") + ", and no switch", InsideScene::Tone::Plain);
    builder.label(room.y() + room.height() * 0.6,
                  fmt::format("A mesh of {} of {} GB/s, one for each pair", counted(wires, "copper link"),
                              formatShort(fabric.layoutOf(enclosure.assembly).linkGbs)),
                  InsideScene::Tone::ScaleUp);
}

void drawTorus(InsideBuilder& builder, OpenedEnclosure& enclosure)
{
    const Fabric& fabric = builder.fabric;
    const QRectF room = enclosure.room.adjusted(0, adapterBandPx(fabric, enclosure), 0, 0);
    if (!enclosure.assembly.valid())
        return drawCube(builder, enclosure, room);
    const InsideLayout& layout = fabric.layoutOf(enclosure.assembly);
    const int count = static_cast<int>(enclosure.gpus.size());
    const int columns = std::min(count, layout.shape.front());
    const int rows = std::min(divideUp(count, columns), layout.shape.size() > 1 ? layout.shape[1] : 1);
    const TorusGrids grids(room, columns, rows, divideUp(count, columns * rows));
    std::map<GpuId, int> places;
    for (const GpuId gpu : enclosure.gpus)
        places.emplace(gpu, places.size());
    addServerPlates(builder, enclosure, grids, places);
    const std::size_t wires = wireDirectly(builder, enclosure, [&](GpuId from, GpuId to, int axis) {
        return grids.pathOf(places[from], places[to], axis);
    });
    if (!enclosure.isLabeled)
        return;
    builder.label(
        room.y() + room.height() * 0.25,
        fmt::format("{} in {}, and no switch", counted(count, "GPU"), counted(enclosure.servers.size(), "server")),
        InsideScene::Tone::Plain);
    builder.label(room.y() + room.height() * 0.65,
                  fmt::format("A {} torus of {}: each row and column is a ring{}", fmt::join(layout.shape, " × "),
                              counted(wires, "copper link"),
                              layout.shape.size() > 2 ? ", and rings join the grids" : ""),
                  InsideScene::Tone::ScaleUp);
}

void drawCircuits(InsideBuilder& builder, std::span<const OpenedEnclosure> cubes, const QRectF& band)
{
    const Fabric& fabric = builder.fabric;
    std::vector<InsideScene::Wire*> fibers;
    std::vector<DeviceId> switches;
    for (InsideScene::Wire& wire : builder.scene.wires) {
        if (wire.subject.link.valid() && !fabric.devices[fabric.links[wire.subject.link].b].isServer()) {
            fibers.push_back(&wire);
            switches.push_back(fabric.links[wire.subject.link].b);
        }
    }
    sortDistinct(switches);
    const QRectF row(band.x(), band.bottom() - 20, band.width(), 20);
    const auto areaOf = [&](DeviceId device) {
        return cellAcross(row, std::ranges::lower_bound(switches, device) - switches.begin(), switches.size(), 0.2, 80);
    };
    for (const DeviceId device : switches)
        builder.scene.shapes.push_back({InsideScene::Look::Chip, areaOf(device), {.device = device}});
    for (InsideScene::Wire* fiber : fibers) {
        // The stub shows which face the fiber leaves by, and the wire continues from under the cube.
        const QPointF tip = fiber->path.back();
        builder.scene.strokes.push_back({fiber->path, InsideScene::Tone::ScaleUp, 1.2});
        fiber->lead = fiber->path << QPointF(tip.x(), band.top());
        const QRectF mirrors = areaOf(fabric.links[fiber->subject.link].b);
        fiber->path = verticalCurve({tip.x(), band.top()}, {mirrors.center().x(), mirrors.top()});
        fiber->strength = strengthAmong(4 * fibers.size());
    }
    if (cubes.front().isLabeled && !fibers.empty()) {
        builder.label(std::midpoint(band.top(), row.top()), counted(fibers.size(), "fiber") + ", from the faces",
                      InsideScene::Tone::ScaleUp);
        builder.label(row.center().y() + 8,
                      counted(switches.size(), "circuit switch", "circuit switches") + " close the torus",
                      InsideScene::Tone::ScaleUp);
    }
}

} // namespace fabricscape
