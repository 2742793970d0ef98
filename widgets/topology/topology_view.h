#pragma once

#include "widgets/paint/diagrams/topology_painter.h"
#include "widgets/views/canvas.h"

namespace fabricscape {

/// The tiers of the network, folded. It shares the floor's selection, failures and traffic.
class TopologyView : public Canvas {
    Q_OBJECT

public:
    TopologyView(Editor& editor, const Playback& playback, ShownDesign which);
    QString hint() const override;

Q_SIGNALS:
    /// Emitted for gestures of the Fiber and Trace tools. The ids belong to the snapshot on show.
    void fiberDrawn(const std::vector<fabricscape::DeviceId>& from, const std::vector<fabricscape::DeviceId>& to,
                    bool singleLink);
    void traceEndPicked(fabricscape::GpuId gpu);

protected:
    Camera cameraFor(const Box& frame) const override { return topologyCamera(frame, viewSize()); }

    Box frameInView() const override { return {camera().visible().xM / viewSize().width(), 0, 1 / camera().scale, 0}; }

    std::pair<double, double> zoomRange() const override { return {1, 8}; }

    Camera constrained(Camera wanted) const override;
    StillPainter stillPainter() const override;
    QTransform motionSince(const Camera& earlier) const override;
    void paintOverlay(QPainter& painter) override;
    void clicked(const Pointer& at) override;
    void doubleClicked(const Pointer& at) override;
    bool dragStarted(const Pointer& at) override;

    void dragged(const Pointer& at) override { m_fiber->setP2(at.pixel); }

    void dropped(const Pointer& at) override;

    void dragCancelled() override { m_fiber.reset(); }

    void rightClicked(const Pointer& at) override { editor().selection().select(itemAt(at.pixel)); }

private:
    TopologyPainter geometry() const { return {camera(), snapshot()}; }

    Item itemAt(QPointF pixel) const;
    std::vector<DeviceId> devicesAt(QPointF pixel) const;
    void paintPointed(QPainter& painter, QPointF pixel) const;

    std::optional<QLineF> m_fiber; ///< The line that the Fiber tool is dragging, if any.
};

} // namespace fabricscape
