#include "widgets/views/topology_view.h"

#include "model/base/quantity.h"
#include "widgets/canvas/describe.h"
#include "widgets/canvas/marks.h"
#include "widgets/edit/layer_dialog.h"
#include "widgets/style/theme.h"

#include <fmt/format.h>

namespace fabricscape {

TopologyView::TopologyView(Editor& editor) : Canvas(editor.workspace()), m_editor(editor)
{
    setAccessibleName("Topology");
    connect(&workspace(), &Workspace::toolChanged, this, &Canvas::hintChanged);
}

QString TopologyView::hint() const
{
    switch (workspace().tool()) {
    case ToolKind::Break:
        return "Click a switch or a line to fail it, and again to repair it. Click a folded box to open it.";
    case ToolKind::Fiber: return "Drag from one box to another to wire their tiers. Shift-drag draws a single link.";
    case ToolKind::Trace: return "Click two boxes of servers to trace the path between them.";
    default: return "Click to inspect. Double-click a box to unfold it, or the background to fold all.";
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
        return nodeItem(results(), *node);
    const auto bundle = geometry().bundleAt(pixel);
    return bundle ? bundleItem(results(), *bundle) : Item();
}

std::vector<DeviceId> TopologyView::devicesAt(QPointF pixel) const
{
    const auto node = geometry().nodeAt(pixel);
    const std::span<const DeviceId> devices =
        node ? results().topology->devicesOf(results().topology->nodes[*node]) : std::span<const DeviceId>();
    return {devices.begin(), devices.end()};
}

Canvas::StillPainter TopologyView::stillPainter() const
{
    return [view = camera(), shown = workspace().analysis().sharedResults(), kind = workspace().selection().kind,
            members = workspace().sharedMembers()](QPainter& painter) {
        const TopologyPainter topology(view, *shown);
        topology.paint(painter, kind, *members);
        if (shown->topology->nodes.empty())
            paintAdvice(painter, view.viewport(), "No network yet",
                        "Put racks on the floor, and their tiers appear here.");
        return topology.particles();
    };
}

QTransform TopologyView::motionSince(const Camera& earlier) const
{
    const QTransform both = Canvas::motionSince(earlier);
    return QTransform::fromTranslate(both.dx(), 0).scale(both.m11(), 1);
}

void TopologyView::paintOverlay(QPainter& painter)
{
    geometry().paintFailureMarks(painter);
    painter.setPen(QPen(workspace().tool() == ToolKind::Break ? theme().error : theme().accent, 2));
    painter.setBrush(Qt::NoBrush);
    if (m_fiber)
        painter.drawLine(*m_fiber);
    else if (hover())
        paintPointed(painter, hover()->pixel);
}

/// Folded boxes and bundles are described from their summaries, since naming all their members takes a while.
void TopologyView::paintPointed(QPainter& painter, QPointF pixel) const
{
    const TopologyScene& scene = *results().topology;
    const TopologyPainter drawn = geometry();
    QStringList lines;
    if (const auto node = drawn.nodeAt(pixel)) {
        const Fold& fold = scene.nodes[*node].fold;
        painter.drawRoundedRect(drawn.nodeRect(*node), 5, 5);
        lines = fold.size() == 1 ? describe(results(), nodeItem(results(), *node),
                                            membersOf(*results().cluster, nodeItem(results(), *node)))
                                       .brief()
                                 : QStringList{qText(scene.nodes[*node].label),
                                               qText(countedRole(fold.size(), fold.role) + ", folded")};
    } else if (const auto index = drawn.bundleAt(pixel)) {
        const auto& [lower, upper, summary] = scene.bundles[*index];
        painter.drawPolyline(drawn.bundlePath(*index));
        lines << qText(counted(summary.links, "link") +
                       (summary.deadLinks > 0 ? fmt::format(" ({} failed)", formatCount(summary.deadLinks)) : ""))
              << qText(scene.nodes[lower].label + " to " + scene.nodes[upper].label)
              << qText(fmt::format("{} up, {} down", formatBytes(summary.bytes[0]), formatBytes(summary.bytes[1])));
        if (results().options().coloring == Coloring::Load)
            lines << qText("Busiest link: " + formatPercent(summary.heat));
    }
    paintCallout(painter, drawingArea(), pixel, lines);
}

void TopologyView::clicked(const Pointer& at)
{
    const std::vector<DeviceId> devices = devicesAt(at.pixel);
    if (workspace().tool() == ToolKind::Trace) {
        if (!devices.empty() && results().cluster->fabric.devices[devices.front()].firstGpu.valid())
            workspace().pickTraceEnd(results().cluster->fabric.devices[devices.front()].firstGpu);
    } else if (workspace().tool() != ToolKind::Break) {
        workspace().select(itemAt(at.pixel));
    } else if (devices.size() > 1 && !workspace().analysis().hasFailed(itemAt(at.pixel))) {
        doubleClicked(at);
    } else {
        workspace().analysis().toggleFailure(itemAt(at.pixel));
    }
}

void TopologyView::doubleClicked(const Pointer& at)
{
    ViewOptions options = workspace().analysis().inputs().options;
    const auto node = geometry().nodeAt(at.pixel);
    if (node && results().topology->nodes[*node].fold.size() > 1) {
        options.unfolded = withUnfolded(options.unfolded, results().topology->nodes[*node].fold);
        workspace().select({});
    } else if (node || geometry().bundleAt(at.pixel)) {
        return clicked(at);
    } else {
        options.unfolded.clear();
    }
    workspace().analysis().setViewOptions(options);
}

bool TopologyView::dragStarted(const Pointer& at)
{
    if (workspace().tool() == ToolKind::Fiber && geometry().nodeAt(at.pixel))
        m_fiber = QLineF(at.pixel, at.pixel);
    return m_fiber.has_value();
}

void TopologyView::dropped(const Pointer& at)
{
    drawFiber(m_editor, devicesAt(std::exchange(m_fiber, {})->p1()), devicesAt(at.pixel),
              at.modifiers.testFlag(Qt::ShiftModifier));
}

} // namespace fabricscape
