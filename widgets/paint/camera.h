#pragma once

#include "model/design/geometry.h"

#include <QMarginsF>
#include <QPolygonF>
#include <QRectF>
#include <QtMath>

namespace fabricscape {

/// How a camera looks at the floor. It is an axonometric projection, so sizes do not change with distance.
class Pose {
public:
    /// The plan view: straight down, with north up.
    Pose() = default;

    /// `tilt` is the angle from straight down. Both are in degrees.
    Pose(double turn, double tilt)
        : m_turn(turn), m_tilt(tilt), m_cosTurn(std::cos(qDegreesToRadians(turn))),
          m_sinTurn(std::sin(qDegreesToRadians(turn))), m_cosTilt(std::cos(qDegreesToRadians(tilt))),
          m_sinTilt(std::sin(qDegreesToRadians(tilt)))
    {
    }

    bool isPlan() const { return m_turn == 0 && m_tilt == 0; }

    /// Projects an offset on the floor and a height to an offset in the picture, all in meters.
    QPointF project(double eastM, double southM, double heightM) const
    {
        return {eastM * m_cosTurn - southM * m_sinTurn,
                (eastM * m_sinTurn + southM * m_cosTurn) * m_cosTilt - heightM * m_sinTilt};
    }

    Point unproject(QPointF offset, double heightM) const
    {
        const double nearM = (offset.y() + heightM * m_sinTilt) / m_cosTilt;
        return {offset.x() * m_cosTurn + nearM * m_sinTurn, nearM * m_cosTurn - offset.x() * m_sinTurn};
    }

    /// The unit vector along the floor that points toward the viewer.
    Point towardViewer() const { return {m_sinTurn, m_cosTurn}; }

    /// Interpolates toward `other`, with `share` from 0 to 1. It turns the shorter way around.
    Pose toward(const Pose& other, double share) const
    {
        return share >= 1 ? other
                          : Pose(m_turn + share * std::remainder(other.m_turn - m_turn, 360),
                                 std::lerp(m_tilt, other.m_tilt, share));
    }

    bool operator==(const Pose&) const = default;

private:
    double m_turn = 0;
    double m_tilt = 0;
    double m_cosTurn = 1;
    double m_sinTurn = 0;
    double m_cosTilt = 1;
    double m_sinTilt = 0;
};

/// Maps a drawing's meters to a picture's pixels.
struct Camera {
    QSizeF size;
    Point center;
    double scale = 1; ///< Pixels per meter.
    Pose pose;

    QPointF toScreen(Point point, double heightM = 0) const
    {
        return pose.project(point.xM - center.xM, point.yM - center.yM, heightM) * scale + viewport().center();
    }

    /// The box's four corners on screen, clockwise from the northwest.
    QPolygonF cornersOf(const Box& box, double heightM = 0) const
    {
        return {toScreen(box.corner(), heightM), toScreen(Point{box.rightM(), box.yM}, heightM),
                toScreen(box.farCorner(), heightM), toScreen(Point{box.xM, box.bottomM()}, heightM)};
    }

    /// The box on screen. In a 3D pose, this is its bounding rectangle.
    QRectF toScreen(const Box& box) const
    {
        return pose.isPlan() ? QRectF(toScreen(box.corner()), toScreen(box.farCorner()))
                             : cornersOf(box).boundingRect();
    }

    /// The floor position where the line of sight through a pixel passes `heightM`.
    Point toFloor(QPointF pixel, double heightM = 0) const
    {
        return shifted(center, pose.unproject((pixel - viewport().center()) / scale, heightM));
    }

    QRectF viewport() const { return {{}, size}; }

    /// The bounding box of the floor that is in view.
    Box visible() const
    {
        const QRectF view = viewport();
        return Box::between(toFloor(view.topLeft()), toFloor(view.bottomRight()))
            .united(Box::between(toFloor(view.topRight()), toFloor(view.bottomLeft())));
    }

    /// Moves so that `point` lies under `pixel`.
    void pin(Point point, QPointF pixel)
    {
        center = shifted(point, pose.unproject((viewport().center() - pixel) / scale, 0));
    }

    /// Interpolates toward `other`. It changes the view's width linearly, not its scale, to keep the destination in
    /// sight.
    Camera toward(const Camera& other, double share) const
    {
        return {other.size,
                {std::lerp(center.xM, other.center.xM, share), std::lerp(center.yM, other.center.yM, share)},
                1 / std::lerp(1 / scale, 1 / other.scale, share),
                pose.toward(other.pose, share)};
    }

    /// Returns a camera that fits the box within the margins. In a 3D pose it leaves room for racks and trays above it.
    static Camera fitting(const Box& box, QSizeF size, QMarginsF margins, const Pose& pose = {})
    {
        constexpr double headroomM = 3;
        const QRectF room = QRectF({}, size).marginsRemoved(margins);
        Camera camera{size, box.center(), 1, pose};
        const double risesM = -pose.project(0, 0, headroomM).y();
        const QSizeF extent =
            pose.isPlan() ? QSizeF(box.widthM, box.depthM) : camera.toScreen(box).size() + QSizeF(0, risesM);
        camera.scale = std::max(1e-3, std::min(room.width() / std::max(extent.width(), 0.1),
                                               room.height() / std::max(extent.height(), 0.1)));
        camera.pin(box.center(), room.center() + QPointF(0, risesM * camera.scale / 2));
        return camera;
    }

private:
    /// Adds without rounding. Point's own addition rounds to a millimeter, which a close view would show as jitter.
    static Point shifted(Point point, Point offset) { return {point.xM + offset.xM, point.yM + offset.yM}; }
};

} // namespace fabricscape
