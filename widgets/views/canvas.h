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

/// Where the pointer is, and with which keys.
struct Pointer {
    QPointF pixel;
    Point place;
    Qt::KeyboardModifiers modifiers;
};

/// Which design a canvas shows: the open one, the option beside it, or one in its place. Options can only be looked at.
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

    /// Whether what it shows is the exact picture, and not a stand-in.
    bool isUpToDate() const { return !m_stillIsStale && !m_isPainting; }

    bool isGliding() const { return m_flight.state() == QAbstractAnimation::Running; }

    void fit();
    void zoomBy(double factor);
    void panBy(QPointF pixels);
    /// Glides until `box` is in the middle of the view, at no more than `largestScale`.
    void flyTo(const Box& box, double largestScale);

    /// What is in view, as a scene keeps it; empty while that is the whole drawing.
    Box frame() const { return m_keptFrame ? *m_keptFrame : frameInView(); }

    void glideToFrame(const Box& frame);
    /// Keeps the two cameras together, whichever of the visible ones is moved.
    void linkCameraWith(Canvas& other);
    /// Draws type and lines larger, for a room.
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

    /// The members of the selection, which belongs to the open design alone.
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

    /// An empty frame is the whole drawing.
    virtual Camera cameraFor(const Box& frame) const = 0;

    /// As the plan would show it at this scale.
    virtual Box frameInView() const { return Camera{m_camera.size, m_camera.center, m_camera.scale}.visible(); }

    virtual Pose wantedPose() const { return {}; }

    /// In the pixels that the drawing is laid out in, which are larger while it is magnified.
    QSizeF viewSize() const { return QSizeF(size()) / m_magnification; }

    /// The least and most pixels a meter.
    virtual std::pair<double, double> zoomRange() const = 0;

    /// Lets a zoom go on into another view. True if it did, and the camera then stays where it is.
    virtual bool leavesByZooming(QPointF, double) { return false; }

    virtual Camera constrained(Camera wanted) const { return wanted; }

    /// Paints the still layers and gives what lies over them. It may run on another thread, so it holds copies of what
    /// it reads.
    using StillPainter = std::function<Foreground(QPainter&)>;
    virtual StillPainter stillPainter() const = 0;
    /// Where the pixels of a picture taken with `earlier` belong now.
    virtual QTransform motionSince(const Camera& earlier) const;

    /// For the scale bar; 0 for none.
    virtual double pixelsPerMeter() const { return 0; }

    virtual void paintOverlay(QPainter& painter) = 0;
    virtual void paintKey(QPainter& painter, const QRectF& strip) const;

    /// The left button. Returning false from `dragStarted` pans instead. A press that does not move is a click.
    virtual void clicked(const Pointer& at) = 0;

    virtual void doubleClicked(const Pointer& at) { clicked(at); }

    virtual bool dragStarted(const Pointer&) { return false; }

    virtual void dragged(const Pointer&) {}

    virtual void dropped(const Pointer&) {}

    virtual void dragCancelled() {}

    /// What is under the pointer may have changed; the argument says whether the snapshot has.
    virtual void hoverChanged(bool) {}

    /// Before the context menu opens.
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
    /// How far a failure's story has got. While paused, all of it is told.
    double storySeconds();
    void zoomAt(QPointF pixel, double factor);
    void moveCamera(const Camera& camera);
    void setHover(std::optional<Pointer> hover);
    void cancelGesture();

    Editor& m_editor;
    const Playback& m_playback;
    ShownDesign m_which;
    std::shared_ptr<const Design> m_drawn; ///< As last shown, to tell when an edit has changed the drawing.
    Camera m_camera;
    double m_magnification = 1;
    std::optional<Box> m_keptFrame = Box(); ///< In view at any size, until the user moves the camera or edits.
    std::optional<Box> m_frameAhead;        ///< Where the flight ends, if that is a frame.
    Still m_still;
    bool m_stillIsStale = true;
    bool m_isPainting = false;
    QTimer m_frames;
    QElapsedTimer m_storyClock; ///< Since the failures changed, or playing began.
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
