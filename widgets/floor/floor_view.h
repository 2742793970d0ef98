#pragma once

#include "widgets/views/tool.h"

namespace fabricscape {

/// The floor from above, with the current tool on it.
class FloorView : public Canvas {
    Q_OBJECT

public:
    /// Only the view of the open design needs `makeTool`. Views of other designs are read-only.
    FloorView(Editor& editor, const Playback& playback, ShownDesign which, ToolFactory makeTool = {});

    QString hint() const override { return m_tool->hint(); }

    /// Where the pointer rests on the floor, if it does.
    std::optional<Point> pointedPlace() const { return hover() ? std::optional(hover()->place) : std::nullopt; }

    /// `carryRack` previews a rack from the palette at a pixel, and `dropRack` places it there.
    void carryRack(std::optional<QPointF> pixel);
    void dropRack(QPointF pixel);

    /// Marks that a panel lays over the floor, in place of the snapshot's own.
    const std::vector<Pin>& pins() const { return m_pins; }

    void setPins(std::vector<Pin> pins);

Q_SIGNALS:
    /// Emitted when an arrow key should move the selection by this offset.
    void nudged(fabricscape::Point by);

protected:
    Camera cameraFor(const Box& frame) const override { return floorCamera(snapshot(), frame, viewSize()); }

    Pose wantedPose() const override { return poseOf(snapshot().options()); }

    std::pair<double, double> zoomRange() const override;
    bool leavesByZooming(QPointF pixel, double factor) override;
    StillPainter stillPainter() const override;

    double pixelsPerMeter() const override { return camera().scale; }

    void paintOverlay(QPainter& painter) override;

    void clicked(const Pointer& at) override { m_tool->click(at); }

    void doubleClicked(const Pointer& at) override { m_tool->doubleClick(at); }

    bool dragStarted(const Pointer& at) override;
    void dragged(const Pointer& at) override;
    void dropped(const Pointer& at) override;
    void dragCancelled() override;
    void hoverChanged(bool snapshotIsNew) override;
    void rightClicked(const Pointer& at) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void changeTool();

    ToolFactory m_makeTool;
    std::vector<Pin> m_pins;
    std::shared_ptr<Tool> m_tool; ///< Shared, so that a tool survives a call during which the view replaces it.
    std::unique_ptr<Tool> m_carrier;
    std::optional<Pointer> m_carried;
    bool m_dragging = false;
    Item m_pointed;
    Members m_pointedMembers;
    QStringList m_pointedLines;
};

} // namespace fabricscape
