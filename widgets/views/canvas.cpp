#include "widgets/views/canvas.h"

#include "widgets/controls/background.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

#include <QApplication>
#include <QMouseEvent>
#include <QSettings>

namespace fabricscape {

Canvas::Canvas(Editor& editor, const Playback& playback, ShownDesign which)
    : m_editor(editor), m_playback(playback), m_which(which), m_drawn(editor.snapshot().request.design)
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(160, 100);
    // Each painted frame asks for the next, so a paused or hidden canvas uses no processor time.
    m_frames.setSingleShot(true);
    m_frames.setTimerType(Qt::PreciseTimer);
    m_frames.setInterval(16);
    connect(&m_frames, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::changed, this, qOverload<>(&QWidget::update));
    connect(&editor.selection(), &Selection::changed, this, &Canvas::invalidate);
    connect(&editor.analysis(), &Analysis::phaseChanged, this, &Canvas::invalidate);
    connect(&editor, &Editor::fitRequested, this, &Canvas::fit);
    connect(&editor.navigation(), &Navigation::toolChanged, this, &Canvas::cancelGesture);
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, [this](bool isNewDocument) {
        // The camera must not follow the bounds of a drawing that is being edited.
        const std::shared_ptr<const Design> before = std::exchange(m_drawn, m_editor.snapshot().request.design);
        if (m_keptFrame && before != m_drawn && isVisible() && !sameDrawing(*before, *m_drawn))
            m_keptFrame.reset();
        if (isNewDocument) {
            cancelGesture();
            // An unknown paint time sends the first painting to the background.
            m_still = {.camera = m_camera, .paintS = HUGE_VAL};
        }
        if (!isNewDocument && !isGliding() && m_camera.pose != wantedPose())
            turnToPose();
        else if (isNewDocument || m_keptFrame)
            showFrame(isNewDocument ? Box() : *m_keptFrame);
        invalidate();
        hoverChanged(true);
    });

    m_flight.setStartValue(0.0);
    m_flight.setEndValue(1.0);
    m_flight.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&m_flight, &QVariantAnimation::valueChanged, this, [this](const QVariant& value) {
        moveCamera(
            m_flightEnds.first.toward(m_frameAhead ? cameraFor(*m_frameAhead) : m_flightEnds.second, value.toDouble()));
    });
    connect(&m_flight, &QVariantAnimation::finished, this, [this] {
        m_flightEnds.second.pose = wantedPose();
        m_frameAhead ? showFrame(*m_frameAhead) : moveCamera(m_flightEnds.second);
    });
}

std::shared_ptr<const ShownSnapshot> Canvas::sharedSnapshot() const
{
    const std::shared_ptr<const ShownSnapshot> open = m_editor.analysis().sharedSnapshot();
    const std::shared_ptr<const ShownSnapshot>& option = m_which == ShownDesign::First ? open->first : open->second;
    return isReadOnly() && option ? option : open;
}

std::shared_ptr<const Members> Canvas::selectedMembers() const
{
    return isReadOnly() ? std::make_shared<const Members>() : m_editor.selection().sharedMembers();
}

QRectF Canvas::drawingArea() const
{
    return QRectF({}, viewSize()).adjusted(0, 0, 0, -legendHeightPx);
}

void Canvas::invalidate()
{
    m_stillIsStale = true;
    update();
}

void Canvas::moveCamera(const Camera& camera)
{
    m_camera = constrained(camera);
    m_keptFrame.reset();
    invalidate();
    Q_EMIT cameraMoved();
}

void Canvas::fit()
{
    showFrame({});
}

void Canvas::showFrame(Box frame)
{
    m_flight.stop();
    m_camera = cameraFor(frame);
    m_keptFrame = frame;
    invalidate();
    Q_EMIT cameraMoved();
}

void Canvas::zoomBy(double factor)
{
    zoomAt(drawingArea().center(), factor);
}

void Canvas::panBy(QPointF pixels)
{
    moveCamera({viewSize(), m_camera.toFloor(m_camera.viewport().center() + pixels), m_camera.scale, m_camera.pose});
}

void Canvas::zoomAt(QPointF pixel, double factor)
{
    m_flight.stop();
    if (leavesByZooming(pixel, factor))
        return;
    Camera camera = m_camera;
    camera.pose = wantedPose();
    const auto [least, most] = zoomRange();
    camera.scale = std::clamp(camera.scale * factor, std::min(least, camera.scale), std::max(most, camera.scale));
    camera.pin(m_camera.toFloor(pixel), pixel);
    moveCamera(camera);
    hoverChanged(false);
}

void Canvas::flyTo(const Box& box, double largestScale)
{
    Camera to = Camera::fitting(box, viewSize(), QMarginsF(70, 60, 70, 60 + legendHeightPx), wantedPose());
    to.scale = std::min(to.scale, largestScale);
    to.pin(box.center(), drawingArea().center());
    glideTo(to, 450);
}

void Canvas::glideTo(const Camera& camera, int milliseconds)
{
    m_flight.stop();
    m_flightEnds = {m_camera, camera};
    m_keptFrame = m_frameAhead = std::nullopt;
    m_flight.setDuration(QSettings().value("reducedMotion").toBool() || !isVisible() ? 1 : milliseconds);
    m_flight.start();
}

void Canvas::turnToPose()
{
    const std::optional<Box> frame = m_keptFrame;
    glideTo(frame ? cameraFor(*frame) : Camera{m_camera.size, m_camera.center, m_camera.scale, wantedPose()}, 450);
    m_frameAhead = frame;
}

void Canvas::glideToFrame(const Box& frame)
{
    if (m_keptFrame == frame)
        return showFrame(frame);
    glideTo(cameraFor(frame), 900);
    m_frameAhead = frame;
}

void Canvas::linkCameraWith(Canvas& other)
{
    for (const auto& [leader, follower] : {std::pair(this, &other), std::pair(&other, this)})
        connect(leader, &Canvas::cameraMoved, follower, [from = leader, to = follower] {
            if (!from->isVisible())
                return;
            to->m_camera = {to->viewSize(), from->m_camera.center, from->m_camera.scale, from->m_camera.pose};
            to->m_keptFrame = from->m_keptFrame;
            to->invalidate();
        });
}

void Canvas::setMagnification(double factor)
{
    m_magnification = factor;
    resizeEvent(nullptr);
}

void Canvas::setHover(std::optional<Pointer> hover)
{
    m_hover = hover;
    hoverChanged(false);
    update();
}

void Canvas::cancelGesture()
{
    if (std::exchange(m_gesture, Gesture::None) == Gesture::Dragging)
        dragCancelled();
    update();
}

bool Canvas::event(QEvent* event)
{
    switch (event->type()) {
    case QEvent::PaletteChange: invalidate(); break;
    case QEvent::Leave: setHover({}); break;
    case QEvent::FocusOut: m_spaceHeld = false; break;
    case QEvent::ShortcutOverride:
        // Block shortcuts during a drag, so that none changes the design and Esc only ends the drag.
        if (m_gesture == Gesture::Dragging)
            event->accept();
        break;
    default: break;
    }
    return QWidget::event(event);
}

QTransform Canvas::motionSince(const Camera& earlier) const
{
    const QPointF origin = m_camera.toScreen(earlier.toFloor({}));
    if (m_camera.pose != earlier.pose) {
        const QPointF right = m_camera.toScreen(earlier.toFloor({1, 0})) - origin;
        const QPointF down = m_camera.toScreen(earlier.toFloor({0, 1})) - origin;
        return {right.x(), right.y(), down.x(), down.y(), origin.x(), origin.y()};
    }
    return QTransform::fromTranslate(origin.x(), origin.y())
        .scale(m_camera.scale / earlier.scale, m_camera.scale / earlier.scale);
}

void Canvas::repaintStill()
{
    // Paint on the GUI thread only if it fits in what is left of a frame after copying the image and drawing the dots.
    constexpr double mostAtOnceS = 0.006;
    const auto paint = [paintLayers = stillPainter(), camera = m_camera,
                        pixelRatio = devicePixelRatioF() * m_magnification] {
        QElapsedTimer clock;
        clock.start();
        Still still{QImage((camera.size * pixelRatio).toSize(), QImage::Format_RGB32), camera};
        still.image.setDevicePixelRatio(pixelRatio);
        QPainter painter(&still.image);
        still.front = paintLayers(painter);
        painter.end();
        still.paintS = static_cast<double>(clock.nsecsElapsed()) / 1e9;
        return still;
    };
    m_stillIsStale = false;
    if (m_still.paintS < mostAtOnceS) {
        m_still = paint();
        return;
    }
    m_isPainting = true;
    inBackground(this, paint, [this](const Still& still) {
        m_still = still;
        m_isPainting = false;
        update();
    });
}

double Canvas::storySeconds()
{
    if (m_toldFailures != snapshot().settings.failures || m_wasPlaying != m_playback.isPlaying()) {
        m_toldFailures = snapshot().settings.failures;
        m_wasPlaying = m_playback.isPlaying();
        m_storyClock.start();
    }
    return m_wasPlaying ? static_cast<double>(m_storyClock.elapsed()) / 1000 : HUGE_VAL;
}

void Canvas::paintEvent(QPaintEvent*)
{
    m_stillIsStale =
        m_stillIsStale || (!m_isPainting && m_still.image.devicePixelRatio() != devicePixelRatioF() * m_magnification);
    if (m_stillIsStale && !m_isPainting)
        repaintStill();
    const double storyS = storySeconds();
    const bool isMoving =
        !m_still.front.particles.empty() || m_still.front.notes.isTelling(storyS) || snapshot().timeLapse;
    if (m_playback.isPlaying() && isMoving && !m_frames.isActive())
        m_frames.start();

    QPainter painter(this);
    const QTransform motion = isUpToDate() ? QTransform() : motionSince(m_still.camera);
    painter.scale(m_magnification, m_magnification);
    painter.setClipRect(drawingArea());
    const QRectF covered =
        motion.isRotating() ? QRectF()
                            : motion.mapRect(QRectF({}, m_still.image.deviceIndependentSize())) & m_camera.viewport();
    for (const QRect& bare : QRegion(rect()) - covered.toRect().adjusted(1, 1, -1, -1))
        painter.fillRect(bare, theme().canvas);
    painter.save();
    // Rounding to whole pixels lets a pan copy the image without resampling it.
    painter.setTransform(
        motion.isScaling() ? motion : QTransform::fromTranslate(std::round(motion.dx()), std::round(motion.dy())),
        true);
    painter.drawImage(0, 0, m_still.image);
    painter.restore();
    m_still.front.particles.paint(painter, m_playback.playedSeconds(), motion);
    m_still.front.notes.paint(painter, storyS, motion);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOverlay(painter);
    painter.setClipping(false);
    paintKey(painter, {0, drawingArea().bottom(), drawingArea().width() + 1, legendHeightPx + 1});
}

void Canvas::paintKey(QPainter& painter, const QRectF& strip) const
{
    paintLegend(painter, strip, snapshot(), pixelsPerMeter());
}

void Canvas::resizeEvent(QResizeEvent*)
{
    m_camera.size = m_flightEnds.second.size = viewSize();
    invalidate();
    if (m_keptFrame)
        showFrame(*m_keptFrame);
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    zoomAt(pointerOf(event).pixel, std::pow(1.25, event->angleDelta().y() / 120.0));
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (m_gesture != Gesture::None)
        return;
    m_flight.stop();
    m_press = pointerOf(event);
    m_button = event->button();
    m_isSecondClick = false;
    m_gesture = Gesture::Pressed;
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    mousePressEvent(event);
    m_isSecondClick = true;
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    const Pointer at = pointerOf(event);
    if (m_gesture == Gesture::Pressed && (at.pixel - m_press.pixel).manhattanLength() > 4) {
        setHover({});
        m_gesture =
            m_button == Qt::LeftButton && !m_spaceHeld && dragStarted(m_press) ? Gesture::Dragging : Gesture::Panning;
    }
    if (m_gesture == Gesture::Panning) {
        Camera camera = m_camera;
        camera.pose = wantedPose();
        camera.pin(m_press.place, at.pixel);
        moveCamera(camera);
    } else if (m_gesture == Gesture::Dragging) {
        dragged(at);
        update();
    } else if (m_gesture == Gesture::None) {
        setHover(at);
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != m_button)
        return;
    const Pointer at = pointerOf(event);
    const Gesture ended = std::exchange(m_gesture, Gesture::None);
    if (ended == Gesture::Dragging) {
        dropped(at);
    } else if (ended == Gesture::Pressed && m_button == Qt::RightButton && !isReadOnly()) {
        rightClicked(at);
        Q_EMIT contextMenuRequested(event->globalPosition().toPoint());
    } else if (ended == Gesture::Pressed && m_button == Qt::LeftButton && !m_spaceHeld) {
        m_isSecondClick ? doubleClicked(at) : clicked(at);
        // The cards that explain a failure appear where the pointer's own card is, so that one waits for a move.
        if (editor().navigation().tool() == ToolKind::Break)
            setHover({});
    }
    update();
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space)
        m_spaceHeld = true;
    else if (event->key() == Qt::Key_Escape)
        cancelGesture();
    else
        QWidget::keyPressEvent(event);
}

void Canvas::keyReleaseEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        m_spaceHeld = false;
}

} // namespace fabricscape
