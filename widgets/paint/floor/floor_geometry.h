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

    /// Calls `visit(row, first, last)` for each row in view, with the ids of its racks in view.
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
    /// In the order of their numbers; null for one that has no place of its own.
    std::vector<QRectF> switchTrayPlatesOf(RackId rack) const;
    /// Of the server or tray that holds the part; null if that has no place of its own.
    QRectF plateOf(const InsidePart& part) const;
    std::vector<OpenDomain> openDomainsOf(RackId rack) const;

    double pipeWidthPx() const { return std::clamp(m_camera.scale * 0.045, 3.0, 22.0); }

    /// The way of a link from device to device: along its trays, or directly.
    QPolygonF routeOf(LinkId link) const;

    /// The smallest thing drawn at a pixel. A hall is picked by its wall or its name, and a pod by its name.
    Item itemAt(QPointF pixel) const;
    RackId rackAt(QPointF pixel) const;
    /// A device where they are drawn; otherwise invalid.
    DeviceId deviceAt(QPointF pixel) const;
    QRectF hallNameRect(HallId id) const;
    QString textOf(const FloorScene::Label& label) const;
    /// Above its racks, or else below them. Empty if it would cover other racks or plant in both places.
    std::optional<QRectF> labelRect(const FloorScene::Label& label) const;
    QPointF failureMarkAt(const FloorScene::FailureMark& mark) const;
    /// At the anchor where devices are shown, and else at `place`.
    QPointF pixelOf(Point place, Anchor anchor) const;

    Particles particles() const;

private:
    IdRange<RackId> racksInView(std::size_t row) const;
    /// Of what stands at a rack unit. `own` is null for a switch tray.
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
/// All that is drawn; but of a lone rack in a closet of a hall, just the rack.
Box wholeFloor(const ShownSnapshot& snapshot);
/// The camera that shows `frame`, or if that is empty the whole floor above a legend.
Camera floorCamera(const ShownSnapshot& snapshot, const Box& frame, QSizeF size);

} // namespace fabricscape
