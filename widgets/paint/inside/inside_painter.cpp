#include "widgets/paint/inside/inside_painter.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/marks.h"
#include <QRegularExpression>

namespace fabricscape {
namespace {

QColor colorOf(InsideScene::Tone tone)
{
    switch (tone) {
    case InsideScene::Tone::Plain: return theme().text;
    case InsideScene::Tone::ScaleUp: return scaleUpInk();
    case InsideScene::Tone::ScaleOut: return scaleOutInk();
    case InsideScene::Tone::Muted: break;
    }
    return theme().muted;
}

QColor colorOf(InsideScene::Look look)
{
    using enum InsideScene::Look;
    switch (look) {
    case Rack: return theme().hall;
    case Fixture: return theme().tray;
    case Server: return blend(theme().hall, theme().rack, 0.5);
    case Tray: return blend(scaleUpColor(), theme().hall, 0.55);
    case Chip: return scaleUpColor();
    case Switch: return blend(colorOf(Role::Leaf), theme().hall, 0.25);
    case Adapter: return blend(colorOf(Role::Leaf), theme().hall, 0.55);
    case Transceiver: return colorOf(Role::Leaf);
    case Plug: return theme().wall;
    case Gpu: break;
    }
    return gpuColor();
}

void paintWords(QPainter& painter, const InsideScene::Words& words)
{
    const QFont font = uiFont(words.sizePx, words.sizePx > 12 ? QFont::DemiBold : QFont::Normal);
    if (words.runsUpward) {
        painter.save();
        painter.translate(words.area.bottomLeft());
        painter.rotate(-90);
        drawLine(painter, {{}, words.area.size().transposed()}, words.text, font, colorOf(words.tone),
                 Qt::AlignHCenter);
        painter.restore();
    } else if (words.sizePx > 12) {
        drawLine(painter, words.area, words.text, font, colorOf(words.tone), words.alignment);
    } else {
        drawWrapped(painter, words.area, words.text, font, colorOf(words.tone), words.alignment);
    }
}

QColor colorOf(const InsideScene::Wire& wire)
{
    return wire.isScaleUp ? scaleUpColor() : scaleOutInk();
}

} // namespace

Camera insideCamera(const Box& frame, QSizeF size)
{
    const double share = frame.widthM > 0 ? std::clamp(frame.widthM, 0.1, 1.0) : 1;
    const auto middle = [&](double start) { return std::clamp(start, 0.0, 1 - share) + share / 2; };
    return {size, {size.width() * middle(frame.xM), size.height() * middle(frame.yM)}, 1 / share};
}

QSizeF insideRoom(QSizeF size)
{
    return {size.width(), size.height() - legendHeightPx};
}

void paintInsideKey(QPainter& painter, const QRectF& strip, const Fabric& fabric)
{
    paintKey(painter, strip,
             {{gpuColor(), qText(withChipWords(fabric, "GPU"))},
              {scaleUpColor(), "Scale-up: inside a domain"},
              {colorOf(Role::Leaf), "Scale-out: between domains"}});
}

InsidePainter::InsidePainter(const Camera& camera, const ShownSnapshot& snapshot, const InsideScene& scene)
    : m_camera(camera), m_snapshot(snapshot), m_fabric(snapshot.cluster->fabric), m_scene(scene)
{
    const QPointF origin = camera.toScreen(Point());
    const double scale = camera.scale * camera.size.width() / scene.page.width();
    m_toScreen.translate(origin.x(), origin.y()).scale(scale, scale);
}

double InsidePainter::shareOf(const InsideScene::Subject& subject) const
{
    const auto shareIn = [&](const Damage& damage) -> double {
        const DeviceId device = subject.gpu.valid() ? m_fabric.gpus[subject.gpu].server : subject.device;
        if (std::ranges::binary_search(damage.devices, device))
            return 0;
        if (subject.link.valid())
            return damage.shareOf(subject.link);
        const InsidePart& part = subject.inside;
        if (!part.assembly.valid())
            return damage.speedOf(subject.gpu);
        const InsideLayout& layout = m_fabric.layoutOf(part.assembly);
        const InsideDamage& inside = damage.insideOf(part.assembly);
        if (part.link.valid() || part.chip.valid())
            return part.link.valid() ? inside.shareOf(layout, part.link) : inside.shareOf(part.chip);
        double best = 0;
        for (const ChipId chip : IdRange(layout.switches[part.holder].firstChip, layout.switches[part.holder].chips))
            best = std::max(best, inside.shareOf(chip));
        return best;
    };
    const Damage& damage = *m_snapshot.damage;
    return damage.whileDown ? std::lerp(shareIn(damage), shareIn(*damage.whileDown), damage.downShare)
                            : shareIn(damage);
}

std::array<double, 2> InsidePainter::bytesOf(const InsideScene::Wire& wire) const
{
    if (wire.subject.link.valid())
        return m_snapshot.traffic->bytes[wire.subject.link];
    const auto loads = m_scene.loads.find(wire.subject.inside.assembly);
    return loads == m_scene.loads.end() ? std::array{0.0, 0.0} : loads->second.get().bytes[wire.subject.inside.link];
}

bool InsidePainter::isAmong(const InsideScene::Subject& subject, const Members& members) const
{
    if (subject.gpu.valid())
        return std::ranges::count(members.gpus, subject.gpu) > 0;
    if (subject.inside.assembly.valid())
        return std::ranges::count(members.insideParts, subject.inside) > 0;
    const bool namesDevices = members.gpus.empty() && members.insideParts.empty() && members.devices.size() == 1;
    return !subject.link.valid() && namesDevices && members.devices.front() == subject.device;
}

bool InsidePainter::isLit(const InsideScene::Wire& wire, const Members& members) const
{
    const auto isOwner = [&](GpuId gpu) {
        return gpu.valid() && (isAmong({.gpu = gpu}, members) ||
                               (isAmong({.device = m_fabric.gpus[gpu].server}, members) &&
                                enclosureOf(m_fabric, gpu).size() > m_fabric.gpusOf(m_fabric.gpus[gpu].server).size()));
    };
    if (std::ranges::any_of(wire.gpus, isOwner))
        return true;
    if (const LinkId link = wire.subject.link; link.valid())
        return isAmong({.device = m_fabric.links[link].b}, members) ||
               (members.devices.size() == 2 && std::ranges::binary_search(members.links, link));
    const InsidePart& own = wire.subject.inside;
    const InsideLayout& layout = m_fabric.layoutOf(own.assembly);
    return std::ranges::any_of(members.insideParts, [&](const InsidePart& part) {
        const auto holds = [&](const InsideEnd& end) {
            return !end.isGpu() &&
                   (part.chip.valid() ? part.chip == end.chip : part.holder == layout.chips[end.chip].holder);
        };
        return part.assembly == own.assembly &&
               (part == own || holds(layout.links[own.link].a) || holds(layout.links[own.link].b));
    });
}

void InsidePainter::paintZones(QPainter& painter) const
{
    if (!m_scene.rackZone.isNull())
        fillRounded(painter, m_scene.rackZone, theme().panel, 9);
    if (!m_scene.scaleOutZone.isNull())
        fillRounded(painter, m_scene.scaleOutZone, blend(theme().canvas, colorOf(Role::Leaf), 0.08), 9);
    for (const QRectF& boundary : m_scene.boundaries) {
        painter.setPen(QPen(scaleUpColor(), 2));
        painter.setBrush(blend(theme().canvas, scaleUpColor(), 0.05));
        painter.drawRoundedRect(boundary, 9, 9);
    }
}

void InsidePainter::paintShape(QPainter& painter, const InsideScene::Shape& shape) const
{
    const double share = shareOf(shape.subject);
    const bool isSpare =
        shape.subject.gpu.valid() && std::ranges::binary_search(m_snapshot.healthy->spares, shape.subject.gpu);
    const QColor color = share == 0 ? blend(theme().error, theme().hall, 0.25)
                         : isSpare  ? blend(gpuColor(), theme().hall, 0.7)
                                    : colorOf(shape.look);
    const double radiusPx = std::min({4.0, shape.area.width() / 5, shape.area.height() / 4});
    painter.setPen(share > 0 && share < 1                  ? QPen(theme().error, 1.5, Qt::DotLine)
                   : shape.look == InsideScene::Look::Rack ? QPen(theme().wall, 1.5)
                                                           : QPen(Qt::NoPen));
    painter.setBrush(color);
    painter.drawRoundedRect(shape.area, radiusPx, radiusPx);

    static const QRegularExpression anyNumber("[0-9]+");
    // Words that do not fit a shape get smaller, and appear as the view comes nearer.
    // GPUs are measured by the longest number among them, so that they all gain their labels at once.
    const QString longest(QString::number((*m_scene.opened.back().end()).index()).size(), '0');
    const Fabric& fabric = m_snapshot.cluster->fabric;
    const DeviceId device = shape.subject.device;
    const bool hidesId =
        m_snapshot.settings.inPlainWords() && device.valid() && shape.label == qText(deviceName(fabric, device));
    const QString label = !hidesId ? shape.label : fabric.devices[device].isServer() ? "Server" : "Switch";
    const QString measured = shape.subject.gpu.valid() ? QString(label).replace(anyNumber, longest) : label;
    const double fullWidthPx = QFontMetricsF(uiFont(11)).horizontalAdvance(measured);
    const double fit = std::min({1.0, (shape.area.width() - 3) / fullWidthPx, shape.area.height() / 13});
    if (fullWidthPx == 0 || fit * 11 * pixelsPerPagePixel() < 8.5)
        return;
    painter.save();
    painter.translate(shape.area.center());
    painter.scale(fit, fit);
    drawLine(painter, {-fullWidthPx, -10, 2 * fullWidthPx, 20}, label, uiFont(11), inkOn(color), Qt::AlignHCenter);
    painter.restore();
}

void InsidePainter::paintWires(QPainter& painter, const Members& selected) const
{
    const bool isTracing = !m_scene.trace.hops.empty();
    const auto lit = [&](const InsideScene::Wire& wire) { return !isTracing && isLit(wire, selected); };
    const bool dims = isTracing || std::ranges::any_of(m_scene.wires, lit);
    // Wires keep their width on screen, so that a crowd comes apart as the view comes nearer.
    const double pixel = 1 / std::max(1.0, m_camera.scale);
    const double nearness = std::sqrt(std::max(1.0, m_camera.scale));
    painter.setBrush(Qt::NoBrush);
    for (const bool onTop : {false, true}) {
        for (const InsideScene::Wire& wire : m_scene.wires) {
            if (lit(wire) != onTop)
                continue;
            const double share = shareOf(wire.subject);
            const double strength = onTop ? 1
                                          : std::min(1.0, wire.strength * nearness *
                                                              (share < 1 ? 2.5
                                                               : dims    ? 0.4
                                                                         : 1));
            const double widthPx = onTop ? 1.7 : wire.strength < 0.8 ? 1 : wire.isScaleUp ? 2.2 : 1.3;
            painter.setPen(QPen(withAlpha(share < 1 ? theme().error : colorOf(wire), strength), widthPx * pixel,
                                share == 0  ? Qt::DashLine
                                : share < 1 ? Qt::DotLine
                                            : Qt::SolidLine,
                                Qt::FlatCap));
            painter.drawPolyline(onTop ? QPolygonF(wire.lead + wire.path) : wire.path);
        }
    }
}

/// Paints scale-out and scale-up as two pipes to one scale. A pipe's width is one GPU's bandwidth, and its solid core
/// shows how busy it is.
void InsidePainter::paintGauge(QPainter& painter) const
{
    const IdRange<GpuId> gpus = m_scene.opened.front();
    const SystemPart& system = m_fabric.systemOf(*gpus.begin());
    std::array<double, 2> sent{};
    std::array<double, 2> links{};
    std::array<double, 2> liveLinks{};
    std::array<double, 2> busyShares{};
    for (const InsideScene::Wire& wire : m_scene.wires) {
        const std::size_t side = wire.isScaleUp ? 1 : 0;
        for (const std::size_t end : {0, 1}) {
            if (!gpus.contains(wire.gpus[end]) || (end == 1 && !wire.isScaleUp))
                continue;
            sent[side] += bytesOf(wire)[end] / gpus.size();
            ++links[side];
            liveLinks[side] += shareOf(wire.subject);
            const Traffic& traffic = *m_snapshot.traffic;
            busyShares[side] =
                std::max(busyShares[side], wire.subject.link.valid()
                                               ? traffic.utilization(wire.subject.link)
                                               : traffic.shareOfTime(traffic.scaleUpBusyS[wire.gpus[end]]));
        }
    }
    const std::array fullGbs{system.adapterGbpsPerGpu() / 8, system.scaleUpGbs};
    const std::array zones{m_scene.scaleOutZone, m_scene.boundaries.back()};
    const QRectF& gauge = m_scene.gauge;
    for (const std::size_t side : {0, 1}) {
        if (zones[side].isNull())
            continue;
        const QColor color = side == 0 ? colorOf(Role::Leaf) : scaleUpColor();
        const double busy = busyShares[side];
        const double gbs = fullGbs[side] * (links[side] > 0 ? liveLinks[side] / links[side] : 1);
        const QRectF words(gauge.x(), side == 0 ? zones[0].top() : zones[1].bottom() - 66, gauge.width() + 10, 17);
        drawLine(painter, words, side == 0 ? "Scale-out" : "Scale-up", uiFont(14, QFont::DemiBold),
                 side == 0 ? scaleOutInk() : scaleUpInk());
        drawLine(painter, words.translated(0, 18), qText(withChipWords(m_fabric, formatShort(gbs) + " GB/s per GPU")),
                 uiFont(11), liveLinks[side] < links[side] ? theme().error : theme().text);
        drawLine(painter, words.translated(0, 33), qText(sent[side] > 0 ? "sends " + formatBytes(sent[side]) : "idle"),
                 uiFont(11), theme().muted);
        if (sent[side] > 0)
            drawLine(painter, words.translated(0, 48), qText(formatPercent(busy) + " busy"), uiFont(11), theme().muted);
        const double widthPx = std::max(1.5, gauge.width() * 0.82 * gbs / std::ranges::max(fullGbs));
        const double topPx = side == 0 ? words.y() + 68 : zones[1].top();
        const QRectF pipe(gauge.center().x() - widthPx / 2, topPx, widthPx,
                          (side == 0 ? zones[1].top() : words.y() - 6) - topPx);
        painter.fillRect(pipe, withAlpha(color, 0.3));
        painter.fillRect(pipe.adjusted(widthPx * (1 - busy) / 2, 0, -widthPx * (1 - busy) / 2, 0), color);
    }
    if (zones[0].isNull())
        return;
    painter.setPen(QPen(scaleUpColor(), 1.5, Qt::DashLine));
    painter.drawLine(QLineF(zones[1].right(), zones[1].top(), gauge.right(), zones[1].top()));
}

void InsidePainter::paint(QPainter& painter, const Members& selected) const
{
    painter.fillRect(m_camera.viewport(), theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_scene.opened.empty())
        return paintAdvice(painter, m_camera.viewport(), "No GPUs yet",
                           "Put a rack of servers on the floor, and it opens here.");
    painter.save();
    painter.setTransform(m_toScreen, true);
    paintZones(painter);
    const auto liesUnderWires = [](const InsideScene::Shape& shape) { return shape.look <= InsideScene::Look::Server; };
    for (const InsideScene::Shape& shape : m_scene.shapes)
        if (liesUnderWires(shape))
            paintShape(painter, shape);
    for (const InsideScene::Stroke& stroke : m_scene.strokes) {
        painter.setPen(QPen(stroke.tone == InsideScene::Tone::ScaleUp ? scaleUpColor() : colorOf(stroke.tone),
                            stroke.widthPx, Qt::SolidLine, Qt::FlatCap));
        painter.drawPolyline(stroke.path);
    }
    paintWires(painter, selected);
    for (const InsideScene::Shape& shape : m_scene.shapes)
        if (!liesUnderWires(shape))
            paintShape(painter, shape);
    painter.setPen(QPen(theme().text, 1.6));
    painter.setBrush(Qt::NoBrush);
    for (const InsideScene::Shape& shape : m_scene.shapes)
        if (isAmong(shape.subject, selected))
            painter.drawRoundedRect(shape.area, 3, 3);
    paintGauge(painter);
    for (InsideScene::Words words : m_scene.words) {
        words.text = qText(m_snapshot.worded(words.text.toStdString()));
        paintWords(painter, words);
    }
    for (const QRectF& boundary : m_scene.boundaries) {
        const QString& name = m_scene.boundaryName;
        const QRectF tag(boundary.x() + 14, boundary.bottom() - 7,
                         QFontMetricsF(uiFont(10)).horizontalAdvance(name) + 14, 14);
        fillRounded(painter, tag, scaleUpColor(), 7);
        drawLine(painter, tag, name, uiFont(10), inkOn(scaleUpColor()), Qt::AlignHCenter);
    }
    painter.restore();
}

void InsidePainter::paintPointed(QPainter& painter, const InsideScene::Subject& subject, const QColor& color) const
{
    painter.save();
    painter.setTransform(m_toScreen, true);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(color, 2 / m_camera.scale));
    for (const InsideScene::Shape& shape : m_scene.shapes)
        if (shape.subject == subject)
            painter.drawRoundedRect(shape.area, 3, 3);
    if (const InsideScene::Wire* wire = m_scene.wireOf(subject))
        painter.drawPolyline(QPolygonF(wire->lead + wire->path));
    painter.restore();
}

void InsidePainter::paintFailureMarks(QPainter& painter) const
{
    constexpr std::size_t mostMarked = 200;
    for (const FloorScene::FailureMark& mark :
         std::span(m_snapshot.floor->failures).first(std::min(mostMarked, m_snapshot.floor->failures.size()))) {
        if (mark.item.names.size() != 1 || (mark.item.kind != ItemKind::ScaleUp &&
                                            mark.item.kind != ItemKind::Devices && mark.item.kind != ItemKind::Links))
            continue;
        const Members members = membersOf(*m_snapshot.cluster, mark.item, false);
        InsideScene::Subject subject;
        if (!members.insideParts.empty())
            subject.inside = members.insideParts.front();
        else if (!members.gpus.empty())
            subject.gpu = members.gpus.front();
        else if (mark.item.kind == ItemKind::Links && !members.links.empty())
            subject.link = members.links.front();
        else if (members.devices.size() == 1)
            subject.device = members.devices.front();
        const InsideScene::Wire* wire = m_scene.wireOf(subject);
        const InsideScene::Shape* shape = m_scene.shapeOf(subject);
        if (subject == InsideScene::Subject() || (!wire && !shape))
            continue;
        if (wire) {
            painter.setPen(QPen(theme().error, 2, Qt::DashLine));
            painter.drawPolyline(m_toScreen.map(QPolygonF(wire->lead + wire->path)));
        }
        const QPointF at = m_toScreen.map(wire ? middleOf(wire->path) : shape->area.center());
        mark.failure.isTotal() ? paintFailureMark(painter, at) : paintAilmentMark(painter, at);
    }
}

Particles InsidePainter::particles() const
{
    constexpr double closestDotsPx = 16;
    constexpr double mostDots = 200;
    Particles particles;
    if (!m_scene.trace.hops.empty())
        return particles;
    std::vector<std::vector<Particles::Stretch>> routes;
    std::vector<double> lengthsPx;
    double busiest = 0;
    double bytePixels = 0;
    for (const InsideScene::Wire& wire : m_scene.wires) {
        const QPolygonF path = m_toScreen.map(wire.path);
        std::vector<Particles::Stretch>& route = routes.emplace_back();
        double& lengthPx = lengthsPx.emplace_back();
        for (qsizetype index = 1; index < path.size(); ++index)
            lengthPx += route.emplace_back(Particles::Stretch{{path[index - 1], path[index]}}).line.length();
        const double bytes = bytesOf(wire)[0] + bytesOf(wire)[1];
        busiest = std::max(busiest, bytes);
        bytePixels += bytes * lengthPx;
    }
    if (bytePixels <= 0)
        return particles;
    particles.setDensity(std::min(1 / closestDotsPx / busiest, mostDots * m_camera.scale / bytePixels));
    for (std::size_t index = 0; index < routes.size(); ++index) {
        const std::array<double, 2> bytes = bytesOf(m_scene.wires[index]);
        particles.addBothWays(
            {particles.claim(bytes[0], lengthsPx[index]), particles.claim(bytes[1], lengthsPx[index])}, routes[index]);
    }
    std::vector<QRectF> gpus;
    for (const InsideScene::Shape& shape : m_scene.shapes)
        if (shape.look == InsideScene::Look::Gpu && !shape.isInRack)
            gpus.push_back(m_toScreen.mapRect(shape.area));
    particles.hideIn(std::move(gpus));
    return particles;
}

} // namespace fabricscape
