#pragma once

#include "widgets/document/editor.h"
#include "widgets/document/playback.h"
#include "widgets/paint/camera.h"
#include "widgets/paint/notes.h"

#include <QMouseEvent>
#include <QTimer>
#include <QVariantAnimation>
#include <QWidget>

namespace fabricscape {

/// The pointer's position, in pixels and on the floor, and the modifier keys held.
struct Pointer {
    QPointF pixel;
    Point place;
    Qt::KeyboardModifiers modifiers;
};

/// Which design a canvas shows: the open one, the option beside it (Second), or an option in its place (First).
/// Canvases that show options are read-only.
enum class ShownDesign : std::uint8_t { Open, Second, First };

/// A drawing that pans and zooms: a cached image of the still layers, with moving dots and an overlay on top.
/// Where the still layers are slow to paint, that is done off the GUI thread, and the old image stands in meanwhile.
/// The wheel zooms at the pointer. The middle or right button pans, as does the left with Space held.
class Canvas : public QWidget {
    Q_OBJECT

public:
    Canvas(Editor& editor, const Playback& playback, ShownDesign which);

    std::shared_ptr<const ShownSnapshot> sharedSnapshot() const;

    const ShownSnapshot& snapshot() const { return *sharedSnapshot(); }

    const Camera& camera() const { return m_camera; }

    /// Whether the cached image is current, rather than an old one that stands in while a new one is painted.
    bool isUpToDate() const { return !m_stillIsStale && !m_isPainting; }

    bool isGliding() const { return m_flight.state() == QAbstractAnimation::Running; }

    void fit();
    void zoomBy(double factor);
    void panBy(QPointF pixels);
    /// Glides until `box` is in the middle of the view, at no more than `largestScale`.
    void flyTo(const Box& box, double largestScale);

    /// The part of the drawing in view, in the form that a scene saves. An empty box means the whole drawing.
    Box frame() const { return m_keptFrame ? *m_keptFrame : frameInView(); }

    void glideToFrame(const Box& frame);
    /// Links the two cameras, so that moving either canvas while it is visible moves the other.
    void linkCameraWith(Canvas& other);
    /// Draws text and lines larger by this factor, for presenting to a room.
    void setMagnification(double factor);
    /// The line of help for the current tool.
    virtual QString hint() const = 0;

Q_SIGNALS:
    void contextMenuRequested(QPoint globalPlace);
    void hintChanged();
    void cameraMoved();

protected:
    Editor& editor() const { return m_editor; }

    const Playback& playback() const { return m_playback; }

    bool isReadOnly() const { return m_which != ShownDesign::Open; }

    /// The members of the selection. They are empty on a read-only canvas, since only the open design has a selection.
    std::shared_ptr<const Members> selectedMembers() const;

    /// The view above the legend.
    QRectF drawingArea() const;

    /// The pointer while it rests over the canvas with no button down.
    const std::optional<Pointer>& hover() const { return m_hover; }

    Pointer pointerAt(QPointF pixel, Qt::KeyboardModifiers modifiers) const
    {
        return {pixel, m_camera.toFloor(pixel), modifiers};
    }

    /// Repaints the still layers before the next frame.
    void invalidate();

    /// Returns the camera that shows `frame`. An empty frame means the whole drawing.
    virtual Camera cameraFor(const Box& frame) const = 0;

    /// The frame now in view, measured as if the camera looked straight down at its present scale.
    virtual Box frameInView() const { return Camera{m_camera.size, m_camera.center, m_camera.scale}.visible(); }

    virtual Pose wantedPose() const { return {}; }

    /// The view's size in layout pixels, which is the widget's size divided by the magnification.
    QSizeF viewSize() const { return QSizeF(size()) / m_magnification; }

    /// The lowest and highest camera scale, in pixels per meter.
    virtual std::pair<double, double> zoomRange() const = 0;

    /// Lets a zoom continue into another view. Returns true if it handled the zoom, and the camera then stays put.
    virtual bool leavesByZooming(QPointF, double) { return false; }

    virtual Camera constrained(Camera wanted) const { return wanted; }

    /// Paints the still layers, and returns the dots and notes to be drawn over them. It may run on another thread, so
    /// it must hold copies of what it reads.
    using StillPainter = std::function<Foreground(QPainter&)>;
    virtual StillPainter stillPainter() const = 0;
    /// The transform from the pixels of an image painted with `earlier` to those of the current camera.
    virtual QTransform motionSince(const Camera& earlier) const;

    /// The scale for the legend's scale bar, or 0 for no bar.
    virtual double pixelsPerMeter() const { return 0; }

    virtual void paintOverlay(QPainter& painter) = 0;
    virtual void paintKey(QPainter& painter, const QRectF& strip) const;

    /// These handle the left button. A press that does not move is a click. If `dragStarted` returns false, the drag
    /// pans instead.
    virtual void clicked(const Pointer& at) = 0;

    virtual void doubleClicked(const Pointer& at) { clicked(at); }

    virtual bool dragStarted(const Pointer&) { return false; }

    virtual void dragged(const Pointer&) {}

    virtual void dropped(const Pointer&) {}

    virtual void dragCancelled() {}

    /// Called when what is under the pointer may have changed. The argument is true if the snapshot has changed.
    virtual void hoverChanged(bool) {}

    /// Called just before the context menu opens.
    virtual void rightClicked(const Pointer& at) = 0;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Pressed, Panning, Dragging };

    struct Still {
        QImage image;
        Camera camera;
        Foreground front;
        double paintS = 0;
    };

    Pointer pointerOf(const QSinglePointEvent* event) const
    {
        return pointerAt(event->position() / m_magnification, event->modifiers());
    }

    void glideTo(const Camera& camera, int milliseconds);
    void turnToPose();
    void showFrame(Box frame);
    void repaintStill();
    /// Seconds since the failure's story began. It is infinite while paused, so that the whole story shows.
    double storySeconds();
    void zoomAt(QPointF pixel, double factor);
    void moveCamera(const Camera& camera);
    void setHover(std::optional<Pointer> hover);
    void cancelGesture();

    Editor& m_editor;
    const Playback& m_playback;
    ShownDesign m_which;
    std::shared_ptr<const Design> m_drawn; ///< The design last shown, to tell when an edit has changed the drawing.
    Camera m_camera;
    double m_magnification = 1;
    /// The frame to keep in view when the canvas is resized. It is cleared when the user moves the camera or edits.
    std::optional<Box> m_keptFrame = Box();
    std::optional<Box> m_frameAhead; ///< The frame that the current glide ends on, if its target is a frame.
    Still m_still;
    bool m_stillIsStale = true;
    bool m_isPainting = false;
    QTimer m_frames;
    QElapsedTimer m_storyClock; ///< Time since the failures changed or playing began.
    std::vector<Failure> m_toldFailures;
    bool m_wasPlaying = false;
    QVariantAnimation m_flight;
    std::pair<Camera, Camera> m_flightEnds;
    Gesture m_gesture = Gesture::None;
    Pointer m_press;
    Qt::MouseButton m_button = Qt::NoButton;
    bool m_isSecondClick = false;
    bool m_spaceHeld = false;
    std::optional<Pointer> m_hover;
};

} // namespace fabricscape
