#pragma once

#include "widgets/paint/camera.h"
#include "widgets/paint/device_face.h"
#include "widgets/paint/particles.h"

namespace fabricscape {

/// The heights that the 3D view draws. No design states them.
constexpr double rackHeightM = 2.2;
constexpr double trayHeightM = 3;

/// Where things of the floor fall in a picture. Detail follows size: rows, then racks, then devices, then ports.
class FloorGeometry {
public:
    /// The servers of a rack that share a scale-up domain, once devices are shown.
    struct OpenDomain {
        DeviceId firstServer;
        DomainSpan domains;
        QRectF plates;
        QRectF pipe; ///< The broad amber line beside them.
    };

    FloorGeometry(const Camera& camera, const ShownSnapshot& snapshot);

    const Camera& camera() const { return m_camera; }

    const ShownSnapshot& snapshot() const { return m_snapshot; }

    bool showsRacks() const { return m_camera.scale * standard::tileM >= 3.5; }

    bool showsDevices() const { return !isSolid() && m_camera.scale >= 72; }

    /// Whether it is the 3D view, or on the way to or from it.
    bool isSolid() const { return !m_camera.pose.isPlan(); }

    /// Calls `visit(row, racks)` for each row in view, where `racks` is the range of its racks that are in view.
    template <class Visit>
    void forEachVisibleRow(Visit visit) const
    {
        for (std::size_t row = 0; row < m_scene.rowBounds.size(); ++row)
            if (m_scene.rowBounds[row].overlaps(m_visible))
                visit(row, racksInView(row));
    }

    /// The part of a tray line in view, if any.
    std::optional<Leg> inView(LineId line) const;
    double ribbonWidthPx(const LinkSummary& segment) const;
    QRectF rackRect(RackId rack) const;
    /// A rack's devices lie side by side over its footprint, the highest first.
    DeviceFace faceOf(DeviceId device) const;
    /// The plates of a rack's switch trays, in order. A tray without a rack unit of its own gets a null rectangle.
    std::vector<QRectF> switchTrayPlatesOf(RackId rack) const;
    /// The plate of the server or tray that holds the part, or a null rectangle if that has no rack unit of its own.
    QRectF plateOf(const InsidePart& part) const;
    std::vector<OpenDomain> openDomainsOf(RackId rack) const;

    double pipeWidthPx() const { return std::clamp(m_camera.scale * 0.045, 3.0, 22.0); }

    /// The path of a link on screen, from device to device: along its trays, or directly.
    QPolygonF routeOf(LinkId link) const;

    /// The smallest thing drawn at a pixel. A hall is picked by its wall or its name, and a pod by its name.
    Item itemAt(QPointF pixel) const;
    RackId rackAt(QPointF pixel) const;
    /// The device at a pixel. Invalid if there is none, or if devices are not drawn at this zoom.
    DeviceId deviceAt(QPointF pixel) const;
    QRectF hallNameRect(HallId id) const;
    QString textOf(const FloorScene::Label& label) const;
    /// Places a label above its racks, or else below. Empty if it would cover other racks or plant in both places.
    std::optional<QRectF> labelRect(const FloorScene::Label& label) const;
    QPointF failureMarkAt(const FloorScene::FailureMark& mark) const;
    /// The pixel for a pin or mark: at `anchor` when devices are drawn, and otherwise at `place`.
    QPointF pixelOf(Point place, Anchor anchor) const;

    Particles particles() const;

private:
    IdRange<RackId> racksInView(std::size_t row) const;
    /// The plate of the device or switch tray at rack unit `u`. `own` is the device's slot, or null for a switch tray.
    QRectF plateAt(RackId rack, int u, const Slot* own) const;
    Item markingAt(QPointF pixel) const;
    std::optional<SegmentId> segmentAt(QPointF pixel) const;
    void addTrayParticles(Particles& particles) const;
    void addDirectParticles(Particles& particles) const;
    void addScaleUpParticles(Particles& particles) const;

    Camera m_camera;
    const ShownSnapshot& m_snapshot;
    const Fabric& m_fabric;
    const Cabling& m_cabling;
    const FloorScene& m_scene;
    Box m_visible;
};

Pose poseOf(const ViewOptions& options);
/// The bounds of everything drawn. For a single rack in a tiny hall, it is just the rack's bounds.
Box wholeFloor(const ShownSnapshot& snapshot);
/// The camera that shows `frame`, or if that is empty the whole floor above a legend.
Camera floorCamera(const ShownSnapshot& snapshot, const Box& frame, QSizeF size);

} // namespace fabricscape
