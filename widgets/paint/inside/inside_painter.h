#pragma once

#include "widgets/paint/camera.h"
#include "widgets/paint/inside/inside_scene.h"
#include "widgets/paint/particles.h"

namespace fabricscape {

/// Paints an InsideScene. At a camera's scale of 1 the page fills the view above its key.
class InsidePainter {
public:
    /// `scene` must have been built from `snapshot`.
    InsidePainter(const Camera& camera, const ShownSnapshot& snapshot, const InsideScene& scene);

    QPointF toPage(QPointF pixel) const { return m_toScreen.inverted().map(pixel); }

    double pixelsPerPagePixel() const { return m_toScreen.m11(); }

    /// Paints the scene. The selection's wires are lit, and the rest dimmed.
    void paint(QPainter& painter, const Members& selected) const;
    /// Outlines a shape or a wire, and lights the wires that belong to it.
    void paintPointed(QPainter& painter, const InsideScene::Subject& subject, const QColor& color) const;
    void paintFailureMarks(QPainter& painter) const;
    /// Lights the first `hops` hops of the trace, which may be a fraction, and lists them in the footer. With no trace,
    /// the footer has the scene's summary.
    void paintTrace(QPainter& painter, double hops = HUGE_VAL) const;
    Particles particles() const;

    bool isLit(const InsideScene::Wire& wire, const Members& members) const;

private:
    /// The share of its full speed that the subject has left, averaged over any flapping.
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

/// Returns the camera that shows `frame`, given in shares of the view. An empty frame shows everything.
Camera insideCamera(const Box& frame, QSizeF size);
/// The size to pass to `buildInsideScene` for a view of `size`, which leaves room for the key.
QSizeF insideRoom(QSizeF size);
/// Paints the color key that the Inside view has instead of the usual legend.
void paintInsideKey(QPainter& painter, const QRectF& strip, const Fabric& fabric);

} // namespace fabricscape
