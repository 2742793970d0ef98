#include "widgets/inside/inside_view.h"

#include "model/fabric/names.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/describe.h"
#include "widgets/paint/marks.h"

#include <QSettings>

namespace fabricscape {

InsideView::InsideView(Editor& editor, const Playback& playback) : Canvas(editor, playback, ShownDesign::Open)
{
    setAccessibleName("Inside");
    m_lighting.setStartValue(0.0);
    m_lighting.setEndValue(1.0);
    connect(&m_lighting, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    const Navigation* navigation = &editor.navigation();
    connect(navigation, &Navigation::toolChanged, this, &Canvas::hintChanged);
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &Canvas::hintChanged);
    connect(navigation, &Navigation::toolChanged, this, &InsideView::invalidate);
    connect(navigation, &Navigation::insideChanged, this, &InsideView::followPlace);
    connect(navigation, &Navigation::viewChanged, this, &InsideView::followSelection);
    connect(navigation, &Navigation::viewChanged, this, [this] { m_sinceArrival.start(); });
    connect(&editor, &Editor::revealRequested, this, &InsideView::followSelection);
}

QString InsideView::hint() const
{
    if (snapshot().second)
        return "This is the open design. Floor and Topology show the other one beside it.";
    switch (editor().navigation().tool()) {
    case ToolKind::Break: return "Click a GPU, chip, tray or link to fail it, and again to repair it.";
    case ToolKind::Trace: return "Click two GPUs to trace a path. Click the background to stop.";
    default: return "Click a GPU, then another. The arrow keys open the next one. Zoom out to go back.";
    }
}

std::shared_ptr<const InsideScene> InsideView::scene() const
{
    const Navigation& navigation = editor().navigation();
    const bool isTracing = navigation.tool() == ToolKind::Trace;
    const InsidePlace place = navigation.inside();
    m_scene.update(std::tuple(sharedSnapshot(), place, isTracing, viewSize()),
                   [&] { return buildInsideScene(sharedSnapshot(), place, isTracing, insideRoom(viewSize())); });
    return m_scene;
}

std::optional<QPointF> InsideView::pixelOf(const InsideScene::Subject& subject) const
{
    const InsideScene::Shape* shape = scene()->shapeOf(subject);
    if (!shape)
        return std::nullopt;
    const InsidePainter drawn(camera(), snapshot(), *scene());
    return (shape->area.center() - drawn.toPage({})) * drawn.pixelsPerPagePixel();
}

void InsideView::followPlace()
{
    constexpr int eachHopMs = 320;
    m_lighting.stop();
    invalidate();
    if (!isVisible() || scene()->trace.hops.empty() || QSettings().value("reducedMotion").toBool())
        return;
    m_lighting.setDuration(eachHopMs * static_cast<int>(std::min<std::size_t>(scene()->trace.hops.size(), 8)));
    m_lighting.start();
}

void InsideView::followSelection()
{
    Navigation& navigation = editor().navigation();
    if (navigation.view() != ViewKind::Inside || navigation.tool() == ToolKind::Trace)
        return;
    if (firstGpuOf(snapshot().cluster->fabric, editor().selection().members()).valid())
        navigation.setInside({.focus = editor().selection().item().names.front()});
    fit();
}

Box InsideView::frameInView() const
{
    const Box visible = camera().visible();
    return {visible.xM / viewSize().width(), visible.yM / viewSize().height(), 1 / camera().scale, 1 / camera().scale};
}

bool InsideView::leavesByZooming(QPointF, double factor)
{
    // Ignore the rest of the wheel turn that opened this view, which would zoom straight past the whole picture.
    constexpr int pauseMs = 400;
    if (m_sinceArrival.isValid() && m_sinceArrival.restart() < pauseMs)
        return true;
    m_sinceArrival.invalidate();
    if (factor >= 1 || camera().scale > 1 || scene()->opened.empty())
        return false;
    const Fabric& fabric = snapshot().cluster->fabric;
    const DeviceId server = fabric.gpus[*scene()->opened.front().begin()].server;
    editor().navigation().setView(ViewKind::Floor);
    editor().goTo({ItemKind::Devices, {deviceName(fabric, server)}});
    return true;
}

Camera InsideView::constrained(Camera wanted) const
{
    const auto within = [&](double center, double sizePx) {
        const double halfPx = sizePx / 2 / std::max(1.0, wanted.scale);
        return std::clamp(center, halfPx, sizePx - halfPx);
    };
    wanted.center = {within(wanted.center.xM, viewSize().width()), within(wanted.center.yM, viewSize().height())};
    return wanted;
}

Canvas::StillPainter InsideView::stillPainter() const
{
    return
        [view = camera(), shown = sharedSnapshot(), opened = scene(), members = selectedMembers()](QPainter& painter) {
            const InsidePainter inside(view, *shown, *opened);
            inside.paint(painter, *members);
            return Foreground{inside.particles()};
        };
}

InsideScene::Subject InsideView::subjectAt(QPointF pixel) const
{
    constexpr double reachPx = 3;
    const InsidePainter drawn(camera(), snapshot(), *scene());
    const QPointF place = drawn.toPage(pixel);
    // A failed wire also takes priority, so that a second click in the same place repairs it.
    const auto standsOut = [&](const InsideScene::Wire& wire) {
        const InsidePart& part = wire.subject.inside;
        return drawn.isLit(wire, editor().selection().members()) ||
               (part.assembly.valid() && snapshot().damage->insideOf(part.assembly).links.contains(part.link) &&
                editor().analysis().hasFailed(itemOf(snapshot().cluster->fabric, wire.subject)));
    };
    const InsideScene::Shape* shape = scene()->shapeAt(place);
    if (shape && shape->look != InsideScene::Look::Server)
        return shape->subject;
    const InsideScene::Wire* wire = scene()->wireAt(place, reachPx / drawn.pixelsPerPagePixel(), standsOut);
    return wire ? wire->subject : shape ? shape->subject : InsideScene::Subject();
}

Item InsideView::itemAt(QPointF pixel) const
{
    return itemOf(snapshot().cluster->fabric, subjectAt(pixel));
}

void InsideView::paintOverlay(QPainter& painter)
{
    const std::shared_ptr<const InsideScene> opened = scene();
    if (opened->opened.empty())
        return;
    const InsidePainter drawn(camera(), snapshot(), *opened);
    drawn.paintTrace(painter,
                     isLighting() ? m_lighting.currentValue().toDouble() * opened->trace.hops.size() : HUGE_VAL);
    drawn.paintFailureMarks(painter);

    const InsideScene::Subject subject = hover() ? subjectAt(hover()->pixel) : InsideScene::Subject();
    const Item item = itemOf(snapshot().cluster->fabric, subject);
    // A traced GPU gets no callout, since that would hide the path just traced to it.
    if (item.empty() || (subject.gpu.valid() && std::ranges::count(opened->tracedGpus, subject.gpu) > 0))
        return;
    const bool breaks = editor().navigation().tool() == ToolKind::Break;
    drawn.paintPointed(painter, subject, breaks ? theme().error : theme().text);
    QStringList lines = describe(snapshot(), item, membersOf(*snapshot().cluster, item, false)).brief();
    if (breaks)
        lines << (editor().analysis().hasFailed(item) ? "Click to repair" : "Click to fail");
    paintCallout(painter, drawingArea(), hover()->pixel, lines);
}

void InsideView::clicked(const Pointer& at)
{
    Navigation& navigation = editor().navigation();
    const Fabric& fabric = snapshot().cluster->fabric;
    const InsideScene::Subject subject = subjectAt(at.pixel);
    const Item item = itemOf(fabric, subject);
    if (navigation.tool() == ToolKind::Break)
        return editor().analysis().toggleFailure(item);

    const InsideScene::Shape* shape = scene()->shapeAt(InsidePainter(camera(), snapshot(), *scene()).toPage(at.pixel));
    const bool isInRack = shape && shape->isInRack;
    if (subject.gpu.valid() && !isInRack) {
        navigation.pickTraceEnd(item.names.front());
        return navigation.setTool(ToolKind::Trace);
    }
    if (navigation.tool() == ToolKind::Trace)
        navigation.setTool(ToolKind::Pan);
    editor().selection().select(item);
    if (isInRack)
        followSelection();
}

void InsideView::keyPressEvent(QKeyEvent* event)
{
    const Fabric& fabric = snapshot().cluster->fabric;
    const bool goesOn = event->key() == Qt::Key_Right || event->key() == Qt::Key_Up;
    const bool goesBack = event->key() == Qt::Key_Left || event->key() == Qt::Key_Down;
    if (scene()->opened.empty() || (!goesOn && !goesBack))
        return Canvas::keyPressEvent(event);
    const IdRange<GpuId> gpus = scene()->opened.front();
    const std::size_t next = goesOn ? (*gpus.end()).index() : (*gpus.begin()).index() + fabric.gpus.size() - 1;
    editor().selection().select({});
    editor().navigation().setInside({.focus = gpuName(fabric, GpuId(next % fabric.gpus.size()))});
}

} // namespace fabricscape
