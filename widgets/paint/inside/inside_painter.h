#pragma once

#include "widgets/paint/camera.h"
#include "widgets/paint/inside/inside_scene.h"
#include "widgets/paint/particles.h"

namespace fabricscape {

/// Paints an InsideScene. At a camera's scale of 1 the page fills the view above its key.
class InsidePainter {
public:
    /// The scene is one that was built from the snapshot.
    InsidePainter(const Camera& camera, const ShownSnapshot& snapshot, const InsideScene& scene);

    QPointF toPage(QPointF pixel) const { return m_toScreen.inverted().map(pixel); }

    double pixelsPerPagePixel() const { return m_toScreen.m11(); }

    /// The selection's own wires are lit, and the rest dimmed.
    void paint(QPainter& painter, const Members& selected) const;
    /// Outlines a shape or a wire, and lights the wires that belong to it.
    void paintPointed(QPainter& painter, const InsideScene::Subject& subject, const QColor& color) const;
    void paintFailureMarks(QPainter& painter) const;
    /// Lights so many hops of the trace, the last of them in part, and lists them in the footer. With no trace, the
    /// footer has the scene's summary.
    void paintTrace(QPainter& painter, double hops = HUGE_VAL) const;
    Particles particles() const;

    bool isLit(const InsideScene::Wire& wire, const Members& members) const;

private:
    /// What is left of its speed, averaged over any flapping.
    double shareOf(const InsideScene::Subject& subject) const;
    std::array<double, 2> bytesOf(const InsideScene::Wire& wire) const;
    bool isAmong(const InsideScene::Subject& subject, const Members& members) const;
    void paintZones(QPainter& painter) const;
    void paintShape(QPainter& painter, const InsideScene::Shape& shape) const;
    void paintWires(QPainter& painter, const Members& selected) const;
    void paintGauge(QPainter& painter) const;
    void paintFooter(QPainter& painter, double hops) const;

    Camera m_camera;
    const ShownSnapshot& m_snapshot;
    const Fabric& m_fabric;
    const InsideScene& m_scene;
    QTransform m_toScreen;
};

/// `frame` is in shares of the view; an empty one is the whole.
Camera insideCamera(const Box& frame, QSizeF size);
/// The size to build a scene for, in a view of that size.
QSizeF insideRoom(QSizeF size);
/// In place of the legend of the other views.
void paintInsideKey(QPainter& painter, const QRectF& strip, const Fabric& fabric);

} // namespace fabricscape
