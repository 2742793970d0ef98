#include "widgets/paint/diagrams/topology_painter.h"

#include "model/base/arithmetic.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/device_face.h"
#include "widgets/paint/marks.h"
#include "widgets/paint/pattern/pattern_arrows.h"

namespace fabricscape {
namespace {

constexpr double widestBoxPx = 190;
constexpr double broadestPipePx = 18;

} // namespace

Camera topologyCamera(const Box& frame, QSizeF size)
{
    const double share = frame.widthM > 0 ? std::clamp(frame.widthM, 0.1, 1.0) : 1;
    return {size, {size.width() * (std::clamp(frame.xM, 0.0, 1 - share) + share / 2), size.height() / 2}, 1 / share};
}

TopologyPainter::TopologyPainter(const Camera& camera, const ShownSnapshot& snapshot)
    : m_camera(camera), m_snapshot(snapshot), m_scene(*snapshot.topology), m_bundlesAbove(m_scene.tiers.size()),
      m_dead(snapshot.damage->devices)
{
    for (const TopologyScene::Bundle& bundle : m_scene.bundles) {
        m_mostLinks = std::max(m_mostLinks, bundle.summary.links);
        ++m_bundlesAbove[m_scene.nodes[bundle.lower].tier];
    }
    std::ranges::sort(m_dead);
}

double TopologyPainter::tierYPx(std::size_t tier) const
{
    const double heightPx = m_camera.size.height() - legendHeightPx;
    const double marginPx = m_scene.tiers.size() > 2 ? 70 : std::max(70.0, heightPx / 4);
    return m_scene.tiers.size() == 1
               ? heightPx / 2
               : std::lerp(heightPx - marginPx, std::min(marginPx, heightPx / (m_scene.tiers.size() > 2 ? 9 : 4)),
                           tier / (m_scene.tiers.size() - 1.0));
}

QRectF TopologyPainter::nodeRect(std::size_t node) const
{
    const TopologyScene::Node& box = m_scene.nodes[node];
    const auto xOf = [&](double share) {
        return m_camera.toScreen(Point{std::lerp(namesWidthPx, m_camera.size.width() - 16, share), 0}).x();
    };
    const double pitchPx = xOf(box.right) - xOf(box.left);
    const double widthPx =
        std::min(pitchPx - std::clamp(pitchPx / 6, 1.0, 14.0), box.fold.size() > 1 ? widestBoxPx : 110);
    // In a short view the boxes shrink, to leave room for the links between them.
    const double mostPx = m_scene.tiers.size() > 1 ? std::max(14.0, 0.45 * (tierYPx(0) - tierYPx(1))) : 50;
    const double heightPx = std::min(box.fold.size() > 1 ? 50.0 : 26.0, mostPx);
    return {xOf(std::midpoint(box.left, box.right)) - widthPx / 2, tierYPx(box.tier) - heightPx / 2, widthPx, heightPx};
}

QPolygonF TopologyPainter::bundlePath(std::size_t bundle) const
{
    const QRectF lower = nodeRect(m_scene.bundles[bundle].lower);
    const QRectF upper = nodeRect(m_scene.bundles[bundle].upper);
    if (m_scene.nodes[m_scene.bundles[bundle].lower].tier != m_scene.nodes[m_scene.bundles[bundle].upper].tier) {
        // Ends lean toward each other, so that the lines of a wide box fan out along it.
        const double apart = (upper.center().x() - lower.center().x()) / (m_camera.size.width() * m_camera.scale);
        const double lean = 0.8 * std::clamp(apart, -0.5, 0.5);
        return {{lower.center().x() + lean * lower.width(), lower.top()},
                {upper.center().x() - lean * upper.width(), upper.bottom()}};
    }
    const QPointF from(lower.center().x() - lower.width() / 5, lower.top());
    const QPointF to(upper.center().x() + upper.width() / 5, upper.top());
    const double risePx = std::min(from.y() - 6, 14 + std::abs(to.x() - from.x()) / 4);
    constexpr int steps = 12;
    QPolygonF arc;
    for (int step = 0; step <= steps; ++step) {
        const double share = 1.0 * step / steps;
        arc << from + (to - from) * share - QPointF(0, 4 * share * (1 - share) * risePx);
    }
    return arc;
}

std::optional<std::size_t> TopologyPainter::nodeAt(QPointF pixel) const
{
    for (std::size_t node = 0; node < m_scene.nodes.size() && pixel.x() > namesWidthPx - 8; ++node)
        if (nodeRect(node).adjusted(-1, -2, 1, 2).contains(pixel))
            return node;
    return std::nullopt;
}

std::optional<std::size_t> TopologyPainter::bundleAt(QPointF pixel) const
{
    std::optional<std::size_t> nearest;
    double nearestPx = 5;
    for (std::size_t bundle = 0; bundle < m_scene.bundles.size(); ++bundle) {
        const LinkSummary& summary = m_scene.bundles[bundle].summary;
        // A cut bundle wins over its neighbors, so that a second click in the same place repairs it.
        const double offPx = distanceToPath(bundlePath(bundle), pixel) - bundleWidthPx(summary) / 2 -
                             (summary.deadLinks == summary.links ? 3 : 0);
        if (offPx <= nearestPx) {
            nearest = bundle;
            nearestPx = offPx;
        }
    }
    return nearest;
}

double TopologyPainter::bundleWidthPx(const LinkSummary& summary) const
{
    return 1 + 9 * std::pow(summary.links / std::max(128.0, 1.0 * m_mostLinks), 0.8);
}

std::set<std::size_t> TopologyPainter::bundlesOf(const std::vector<LinkId>& links) const
{
    std::set<std::pair<std::uint32_t, std::uint32_t>> ends;
    for (const LinkId id : links)
        ends.emplace(m_scene.nodeOf[m_snapshot.cluster->fabric.links[id].a],
                     m_scene.nodeOf[m_snapshot.cluster->fabric.links[id].b]);
    std::set<std::size_t> bundles;
    for (std::size_t bundle = 0; bundle < m_scene.bundles.size(); ++bundle)
        if (ends.contains({m_scene.bundles[bundle].lower, m_scene.bundles[bundle].upper}))
            bundles.insert(bundle);
    return bundles;
}

void TopologyPainter::paintBundles(QPainter& painter, const std::set<std::size_t>& selected) const
{
    const ViewOptions& options = m_snapshot.options();
    const auto isHot = [](const TopologyScene::Bundle& bundle) { return bundle.summary.isHotSpot; };
    const bool anyHot = options.showsHeat() && std::ranges::any_of(m_scene.bundles, isHot);
    for (const bool onTop : {false, true}) {
        for (std::size_t index = 0; index < m_scene.bundles.size(); ++index) {
            if (selected.contains(index) != onTop)
                continue;
            const LinkSummary& summary = m_scene.bundles[index].summary;
            const bool isDead = summary.deadLinks == summary.links;
            const bool standsOut = onTop || isDead || (selected.empty() && anyHot && summary.isHotSpot);
            // The more lines a gap has, the fainter each, so that a full mesh reads as a wash and not a hairball.
            const double crowding = std::clamp(
                std::sqrt(48.0 / m_bundlesAbove[m_scene.nodes[m_scene.bundles[index].lower].tier]), 0.25, 1.0);
            const double strength = standsOut ? 1 : crowding * (!selected.empty() ? 0.35 : anyHot ? 0.6 : 1);
            painter.setPen(QPen(withAlpha(isDead ? theme().error : summaryColor(options, summary), strength),
                                bundleWidthPx(summary), isDead ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
            painter.drawPolyline(bundlePath(index));
        }
    }
}

QColor TopologyPainter::bodyColorOf(const TopologyScene::Node& node) const
{
    const ViewOptions& options = m_snapshot.options();
    const Device& first = m_snapshot.cluster->fabric.devices[m_scene.devicesOf(node).front()];
    if (node.strand != mixed && !isSingledOut(options, first.rail, first.plane) &&
        (options.onlyRail == 0 || options.onlyPlane == 0))
        return theme().tray;
    if (!showsStrands(options.coloring) || first.isServer())
        return bodyColor(options, node.fold.role, m_scene.network);
    return shadeColor(options.coloring, node.strand == mixed ? strandColors : node.strand % strandColors);
}

void TopologyPainter::paintCells(QPainter& painter, const QRectF& room, const TopologyScene::Node& node) const
{
    const std::span<const DeviceId> devices = m_scene.devicesOf(node);
    // Each device gets a cell if they all fit. Otherwise a cell stands for several, and shows the hottest.
    const double cellsThatFit = std::max(1.0, std::floor(room.width() / 4) * std::floor(room.height() / 4));
    const auto count = std::min(devices.size(), static_cast<std::size_t>(cellsThatFit));
    const auto rows =
        static_cast<std::size_t>(std::max(1.0, std::round(std::sqrt(count * room.height() / room.width()))));
    const std::size_t columns = divideUp(count, rows);
    const QSizeF cell(room.width() / columns, room.height() / rows);
    const Device& sample = m_snapshot.cluster->fabric.devices[devices.front()];
    for (std::size_t index = 0; index < count; ++index) {
        float heat = 0;
        bool anyDead = false;
        for (std::size_t at = index * devices.size() / count; at < (index + 1) * devices.size() / count; ++at) {
            heat = std::max(heat, m_scene.deviceHeat[devices[at]]);
            anyDead = anyDead || std::ranges::binary_search(m_dead, devices[at]);
        }
        const std::size_t row = index / columns;
        painter.fillRect(
            QRectF(room.topLeft() + QPointF(index % columns * cell.width(), row * cell.height()), cell - QSizeF(1, 1)),
            anyDead                                       ? theme().error
            : m_snapshot.options().showsHeat()            ? loadColor(heat)
            : showsStrands(m_snapshot.options().coloring) ? bodyColorOf(node)
                                                          : colorOf(sample.role));
    }
}

void TopologyPainter::paintNode(QPainter& painter, std::size_t node) const
{
    const TopologyScene::Node& box = m_scene.nodes[node];
    const QRectF area = nodeRect(node);
    if (!area.intersects(m_camera.viewport()))
        return;
    const QColor body = bodyColorOf(box);
    const QFontMetricsF metrics(uiFont(11));
    QString label = qText(box.label);
    if (metrics.horizontalAdvance(label) > area.width() - 4 ||
        (box.fold.size() == 1 && m_snapshot.settings.inPlainWords()))
        label = (box.fold.groups || box.strand != mixed) && box.fold.size() > 1 ? label.section(' ', 1)
                : box.fold.size() == 1                                          ? QString::number(box.fold.last)
                                                                                : QString();
    if (metrics.horizontalAdvance(label) > area.width() - 2 && label.contains("–"))
        label = label.section("–", 0, 0) + "–";
    if (metrics.horizontalAdvance(label) > area.width() - 1 || (box.fold.size() > 1 && area.height() < 28))
        label.clear();
    if (box.fold.size() == 1) {
        fillRounded(painter, area, body, std::min(4.0, area.width() / 3));
        drawLine(painter, area, label, uiFont(11), inkOn(body), Qt::AlignHCenter);
        return;
    }
    painter.setPen(QPen(box.fold.role == Role::Server ? theme().wall : body, 1.5));
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(area, 5, 5);
    drawLine(painter, {area.x(), area.y() + 2, area.width(), 15}, label, uiFont(11), theme().text, Qt::AlignHCenter);
    const double padPx = std::min(5.0, area.width() / 6);
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintCells(painter, area.adjusted(padPx, label.isEmpty() ? 5 : 18, 1 - padPx, -4), box);
    painter.setRenderHint(QPainter::Antialiasing);
}

/// The broad scale-up line under a group's servers. Its width is to one leaf link's as scale-up bandwidth is to
/// scale-out bandwidth.
QRectF TopologyPainter::pipeOf(const TopologyScene::DomainGroup& group) const
{
    const QRectF boxes = nodeRect(group.firstNode) | nodeRect(group.lastNode);
    const SystemPart& system =
        m_snapshot.cluster->fabric.systemOf(m_scene.devicesOf(m_scene.nodes[group.firstNode])[0]);
    const PipeWidths widths = pipeWidthsOf(system, broadestPipePx);
    const double thinPx = bundleWidthPx({.links = 1});
    return {boxes.x(), boxes.bottom() + 4, boxes.width(),
            widths.outsidePx > thinPx ? widths.insidePx * thinPx / widths.outsidePx : widths.insidePx};
}

void TopologyPainter::paintScaleUp(QPainter& painter, Notes& notes) const
{
    for (const TopologyScene::DomainGroup& group : m_scene.domainGroups) {
        const QRectF pipe = pipeOf(group);
        const QRectF inside = nodeRect(group.firstNode) | nodeRect(group.lastNode) | pipe;
        if (!inside.intersects(m_camera.viewport()))
            continue;
        painter.setRenderHint(QPainter::Antialiasing, false);
        for (std::size_t node = group.firstNode; node <= group.lastNode && group.domains.count == 1; ++node)
            painter.fillRect(QRectF(nodeRect(node).center().x() - nodeRect(node).width() / 6, nodeRect(node).bottom(),
                                    nodeRect(node).width() / 3, pipe.top() - nodeRect(node).bottom()),
                             scaleUpLoadColor(group.domains.load));
        paintDomainBlocks(painter, pipe, group.domains);
        const double padPx = std::clamp(nodeRect(group.firstNode).width() / 14, 0.5, 4.0);
        if (group.domains.count == 1)
            paintDomainBoundary(painter, inside.adjusted(-padPx, -4, padPx, 4), 1.2);
        paintDomainTag(painter, {(pipe & m_camera.viewport()).center().x(), pipe.bottom() + 11},
                       pipe.width() + 2 * padPx, group.domains, &notes);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void TopologyPainter::paintTierNames(QPainter& painter) const
{
    painter.fillRect(QRectF(0, 0, namesWidthPx - 8, m_camera.size.height()), theme().canvas);
    for (std::size_t tier = 0; tier < m_scene.tiers.size(); ++tier) {
        const QString name = qText(capitalized(pluralOf(m_scene.tiers[tier].role)));
        const QRectF line(14, tierYPx(tier) - 17, namesWidthPx - 22, 18);
        drawLine(painter, line,
                 m_scene.network == Network::ScaleUp && tier > 0 ? "Circuits"
                                                                 : qText(m_snapshot.worded(name.toStdString())),
                 uiFont(13, QFont::DemiBold), theme().text);
        if (m_scene.tiers.size() < 2 || tierYPx(0) - tierYPx(1) > 36)
            drawLine(painter, line.translated(0, 17), qText(formatCount(m_scene.tiers[tier].devices.size())),
                     uiFont(12), theme().muted);
    }
    if (!m_scene.domainGroups.empty()) {
        const ScaleUpBill& scaleUp = m_snapshot.cluster->bill.scaleUp;
        const QRectF line(14, std::max(tierYPx(0) + 22, pipeOf(m_scene.domainGroups.front()).top()), namesWidthPx - 20,
                          18);
        drawLine(painter, line, "Scale-up", uiFont(13, QFont::DemiBold), scaleUpInk());
        drawLine(painter, line.translated(0, 17), qText(formatShort(scaleUp.gbsPerGpu) + " GB/s"), uiFont(12),
                 theme().muted);
    }
    if (m_scene.network != Network::Compute)
        drawLine(painter, {14, 2, namesWidthPx, 18}, qText(capitalized(spoken(nameOf(m_scene.network)))), uiFont(12),
                 colorOf(m_scene.network));
}

Foreground TopologyPainter::paint(QPainter& painter, ItemKind selectedKind, const Members& members) const
{
    Foreground front{.notes = placeNotes()};
    painter.fillRect(m_camera.viewport(), theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);

    paintBundles(painter, bundlesOf(members.links));
    for (std::size_t node = 0; node < m_scene.nodes.size(); ++node)
        paintNode(painter, node);

    std::set<std::size_t> selected;
    for (const DeviceId device : members.devices)
        selected.insert(m_scene.nodeOf[device]);
    if (selectedKind == ItemKind::Racks)
        for (const RackId rack : members.racks)
            for (const DeviceId device : m_snapshot.cluster->fabric.devicesIn(rack))
                selected.insert(m_scene.nodeOf[device]);
    selected.erase(m_scene.nodes.size());
    painter.setPen(QPen(theme().text, 2));
    painter.setBrush(Qt::NoBrush);
    for (const std::size_t node : selected)
        painter.drawRoundedRect(nodeRect(node).adjusted(-1, -1, 1, 1), 5, 5);
    paintScaleUp(painter, front.notes);
    if (const TrafficPattern* pattern = overlaidPattern(m_snapshot)) {
        const auto places = mapped(pattern->members, [&](const TrafficPattern::Member& member) {
            return (pixelOf(member.first) + pixelOf(member.last)) / 2;
        });
        front.particles = paintPatternOver(painter, m_camera.viewport(), m_snapshot, places, true);
    } else {
        front.particles = particles();
    }
    paintTierNames(painter);
    front.particles.hideIn(front.notes.takenAreas());
    return front;
}

Particles TopologyPainter::particles() const
{
    constexpr double closestDotsPx = 22;
    Particles particles;
    particles.setDimmed(!m_snapshot.damage->empty());
    std::vector<std::vector<Particles::Stretch>> routes(m_scene.bundles.size());
    std::vector<double> lengthsPx(m_scene.bundles.size());
    double busiest = 0;
    double bytePixels = 0;
    for (std::size_t bundle = 0; bundle < routes.size() && m_snapshot.options().showsTraffic(); ++bundle) {
        const QPolygonF path = bundlePath(bundle);
        const LinkSummary& summary = m_scene.bundles[bundle].summary;
        for (qsizetype index = 1; index < path.size(); ++index) {
            routes[bundle].push_back({{path[index - 1], path[index]}, bundleWidthPx(summary)});
            lengthsPx[bundle] += routes[bundle].back().line.length();
        }
        const double bytes = summary.bytes[0] + summary.bytes[1];
        busiest = std::max(busiest, bytes);
        bytePixels += bytes * lengthsPx[bundle];
    }
    particles.setDensity(1 / closestDotsPx);
    for (const TopologyScene::DomainGroup& group : m_scene.domainGroups) {
        const QRectF pipe = pipeOf(group) & m_camera.viewport();
        const QLineF line(pipe.left(), pipe.center().y(), pipe.right(), pipe.center().y());
        if (group.domains.count == 1)
            particles.addBothWays({particles.claim(group.domains.load, line.length()),
                                   particles.claim(group.domains.load, line.length())},
                                  {{line, pipe.height()}});
    }
    if (bytePixels <= 0)
        return particles;
    particles.setDensity(std::min(1 / closestDotsPx / busiest, Particles::budget / 4 / bytePixels));
    for (std::size_t bundle = 0; bundle < routes.size(); ++bundle) {
        const LinkSummary& summary = m_scene.bundles[bundle].summary;
        particles.addBothWays({particles.claim(summary.bytes[0], lengthsPx[bundle]),
                               particles.claim(summary.bytes[1], lengthsPx[bundle])},
                              routes[bundle]);
    }
    return particles;
}

} // namespace fabricscape
