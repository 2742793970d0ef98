#pragma once

#include "widgets/paint/inside/inside_painter.h"
#include "widgets/views/canvas.h"
#include <QElapsedTimer>

namespace fabricscape {

/// A server or a rack opened up: its GPUs, scale-up switches and links, and the fibers that leave it.
/// Clicking two GPUs traces the path between them.
class InsideView : public Canvas {
    Q_OBJECT

public:
    InsideView(Editor& editor, const Playback& playback);
    /// The scene for the current snapshot, focus and view size. It is rebuilt when any of them changes.
    std::shared_ptr<const InsideScene> scene() const;
    QString hint() const override;

    bool isLighting() const { return m_lighting.state() == QAbstractAnimation::Running; }

    /// Where a part is drawn, in the view's pixels; empty if it is not in the picture.
    std::optional<QPointF> pixelOf(const InsideScene::Subject& subject) const;

protected:
    Camera cameraFor(const Box& frame) const override { return insideCamera(frame, viewSize()); }

    Box frameInView() const override;

    std::pair<double, double> zoomRange() const override { return {1, 8}; }

    bool leavesByZooming(QPointF pixel, double factor) override;
    Camera constrained(Camera wanted) const override;
    StillPainter stillPainter() const override;
    void paintOverlay(QPainter& painter) override;

    void paintKey(QPainter& painter, const QRectF& strip) const override
    {
        paintInsideKey(painter, strip, snapshot().cluster->fabric);
    }

    void clicked(const Pointer& at) override;

    void rightClicked(const Pointer& at) override { editor().selection().select(itemAt(at.pixel)); }

    void keyPressEvent(QKeyEvent* event) override;

private:
    InsideScene::Subject subjectAt(QPointF pixel) const;
    Item itemAt(QPointF pixel) const;
    void followPlace();
    void followSelection();

    mutable Derived<InsideScene> m_scene;
    /// From 0 to 1, how far along the traced path the light has come.
    QVariantAnimation m_lighting;
    QElapsedTimer m_sinceArrival;
};

} // namespace fabricscape
