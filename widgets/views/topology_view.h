#pragma once

#include "widgets/canvas/canvas.h"
#include "widgets/diagrams/topology_painter.h"
#include "widgets/edit/editor.h"

namespace fabricscape {

/// The tiers of the network, folded. It shares the floor's selection, failures and traffic.
class TopologyView : public Canvas {
    Q_OBJECT

public:
    explicit TopologyView(Editor& editor);
    QString hint() const override;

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

    void rightClicked(const Pointer& at) override { workspace().select(itemAt(at.pixel)); }

private:
    TopologyPainter geometry() const { return {camera(), results()}; }

    Item itemAt(QPointF pixel) const;
    std::vector<DeviceId> devicesAt(QPointF pixel) const;
    void paintPointed(QPainter& painter, QPointF pixel) const;

    Editor& m_editor;
    std::optional<QLineF> m_fiber; ///< While one is being drawn.
};

} // namespace fabricscape
