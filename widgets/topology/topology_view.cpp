#include "widgets/topology/topology_view.h"

#include "model/base/quantity.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/describe.h"
#include "widgets/paint/marks.h"

namespace fabricscape {

TopologyView::TopologyView(Editor& editor, const Playback& playback, ShownDesign which)
    : Canvas(editor, playback, which)
{
    setAccessibleName(isReadOnly() ? "Topology of the other design" : "Topology");
    connect(&editor.navigation(), &Navigation::toolChanged, this, &Canvas::hintChanged);
}

QString TopologyView::hint() const
{
    switch (editor().navigation().tool()) {
    case ToolKind::Break:
        return "Click a switch or a line to fail it, and again to repair it. Click a folded box to open it.";
    case ToolKind::Fiber: return "Drag from one box to another to wire their tiers. Shift-drag draws a single link.";
    case ToolKind::Trace: return "Click two boxes of servers to trace the path between them.";
    default: return "Click to inspect. Double-click a box to open it, or the background to fold all.";
    }
}

Camera TopologyView::constrained(Camera wanted) const
{
    const double halfPx = viewSize().width() / 2;
    wanted.center.xM = std::clamp(wanted.center.xM, halfPx / wanted.scale,
                                  std::max(halfPx / wanted.scale, 2 * halfPx - halfPx / wanted.scale));
    return wanted;
}

Item TopologyView::itemAt(QPointF pixel) const
{
    if (const auto node = geometry().nodeAt(pixel))
        return nodeItem(snapshot(), *node);
    const auto bundle = geometry().bundleAt(pixel);
    return bundle ? bundleItem(snapshot(), *bundle) : Item();
}

std::vector<DeviceId> TopologyView::devicesAt(QPointF pixel) const
{
    const auto node = geometry().nodeAt(pixel);
    const std::span<const DeviceId> devices =
        node ? snapshot().topology->devicesOf(snapshot().topology->nodes[*node]) : std::span<const DeviceId>();
    return {devices.begin(), devices.end()};
}

Canvas::StillPainter TopologyView::stillPainter() const
{
    return [view = camera(), shown = sharedSnapshot(), kind = editor().selection().item().kind,
            members = selectedMembers()](QPainter& painter) {
        const TopologyPainter topology(view, *shown);
        Foreground front = topology.paint(painter, kind, *members);
        if (shown->topology->nodes.empty())
            paintAdvice(painter, view.viewport(), "No network yet",
                        "Put racks on the floor, and their tiers appear here.");
        return front;
    };
}

QTransform TopologyView::motionSince(const Camera& earlier) const
{
    const QTransform both = Canvas::motionSince(earlier);
    return QTransform::fromTranslate(both.dx(), 0).scale(both.m11(), 1);
}

void TopologyView::paintOverlay(QPainter& painter)
{
    painter.setPen(QPen(editor().navigation().tool() == ToolKind::Break ? theme().error : theme().accent, 2));
    painter.setBrush(Qt::NoBrush);
    if (m_fiber)
        painter.drawLine(*m_fiber);
    else if (hover())
        paintPointed(painter, hover()->pixel);
}

/// Folded boxes and bundles are described from their summaries, since naming all their members takes a while.
void TopologyView::paintPointed(QPainter& painter, QPointF pixel) const
{
    const TopologyScene& scene = *snapshot().topology;
    const TopologyPainter drawn = geometry();
    QStringList lines;
    if (const auto node = drawn.nodeAt(pixel)) {
        const Fold& fold = scene.nodes[*node].fold;
        painter.drawRoundedRect(drawn.nodeRect(*node), 5, 5);
        if (fold.size() == 1) {
            const Item device = nodeItem(snapshot(), *node);
            lines = describe(snapshot(), device, membersOf(*snapshot().cluster, device)).brief();
        } else {
            lines << qText(scene.nodes[*node].label) << qText(countedRole(fold.size(), fold.role) + ", folded");
        }
    } else if (const auto index = drawn.bundleAt(pixel)) {
        const auto& [lower, upper, summary] = scene.bundles[*index];
        painter.drawPolyline(drawn.bundlePath(*index));
        lines << qText(counted(summary.links, "link") +
                       (summary.deadLinks > 0 ? fmt::format(" ({} failed)", formatCount(summary.deadLinks)) : ""))
              << qText(scene.nodes[lower].label + " to " + scene.nodes[upper].label)
              << qText(fmt::format("{} up, {} down", formatBytes(summary.bytes[0]), formatBytes(summary.bytes[1])));
        if (snapshot().options().coloring == Coloring::Load)
            lines << qText("Busiest link: " + formatPercent(summary.heat));
    }
    paintCallout(painter, drawingArea(), pixel, lines);
}

void TopologyView::clicked(const Pointer& at)
{
    if (isReadOnly())
        return;
    const std::vector<DeviceId> devices = devicesAt(at.pixel);
    if (editor().navigation().tool() == ToolKind::Trace) {
        if (!devices.empty() && snapshot().cluster->fabric.devices[devices.front()].firstGpu.valid())
            Q_EMIT traceEndPicked(snapshot().cluster->fabric.devices[devices.front()].firstGpu);
    } else if (editor().navigation().tool() != ToolKind::Break) {
        editor().selection().select(itemAt(at.pixel));
    } else if (devices.size() > 1 && !editor().analysis().hasFailed(itemAt(at.pixel))) {
        doubleClicked(at);
    } else {
        editor().analysis().toggleFailure(itemAt(at.pixel));
    }
}

void TopologyView::doubleClicked(const Pointer& at)
{
    ViewOptions options = editor().analysis().settings().options;
    const auto node = geometry().nodeAt(at.pixel);
    if (node && snapshot().topology->nodes[*node].fold.size() > 1) {
        options.unfolded = withUnfolded(options.unfolded, snapshot().topology->nodes[*node].fold);
        editor().selection().select({});
    } else if (node && !isReadOnly() && snapshot().topology->nodes[*node].fold.role == Role::Server &&
               editor().navigation().tool() != ToolKind::Break) {
        editor().selection().select(itemAt(at.pixel));
        return editor().navigation().setView(ViewKind::Inside);
    } else if (node || geometry().bundleAt(at.pixel)) {
        return clicked(at);
    } else {
        options.unfolded.clear();
    }
    editor().analysis().set(&ShowSettings::options, options);
}

bool TopologyView::dragStarted(const Pointer& at)
{
    if (!isReadOnly() && editor().navigation().tool() == ToolKind::Fiber && geometry().nodeAt(at.pixel))
        m_fiber = QLineF(at.pixel, at.pixel);
    return m_fiber.has_value();
}

void TopologyView::dropped(const Pointer& at)
{
    Q_EMIT fiberDrawn(devicesAt(std::exchange(m_fiber, {})->p1()), devicesAt(at.pixel),
                      at.modifiers.testFlag(Qt::ShiftModifier));
}

} // namespace fabricscape
