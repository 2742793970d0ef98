#pragma once

#include "model/design/geometry.h"

#include <QMarginsF>
#include <QRectF>

namespace fabricscape {

/// Maps a drawing's meters to a picture's pixels.
struct Camera {
    QSizeF size;
    Point center;
    double scale = 1; ///< Pixels a meter.

    QPointF toScreen(Point point) const
    {
        return {(point.xM - center.xM) * scale + size.width() / 2, (point.yM - center.yM) * scale + size.height() / 2};
    }

    QRectF toScreen(const Box& box) const { return {toScreen(box.corner()), toScreen(box.farCorner())}; }

    Point toFloor(QPointF pixel) const
    {
        return {center.xM + (pixel.x() - size.width() / 2) / scale,
                center.yM + (pixel.y() - size.height() / 2) / scale};
    }

    QRectF viewport() const { return {{}, size}; }

    Box visible() const { return Box::between(toFloor({}), toFloor(viewport().bottomRight())); }

    /// Moves so that `point` lies under `pixel`.
    void pin(Point point, QPointF pixel)
    {
        center = {point.xM - (pixel.x() - size.width() / 2) / scale,
                  point.yM - (pixel.y() - size.height() / 2) / scale};
    }

    /// Part of the way to `other`. Moving the view's width evenly keeps the destination in sight.
    Camera toward(const Camera& other, double share) const
    {
        return {other.size,
                {std::lerp(center.xM, other.center.xM, share), std::lerp(center.yM, other.center.yM, share)},
                1 / std::lerp(1 / scale, 1 / other.scale, share)};
    }

    static Camera fitting(const Box& box, QSizeF size, QMarginsF margins)
    {
        const QRectF room = QRectF({}, size).marginsRemoved(margins);
        Camera camera{size,
                      {},
                      std::max(1e-3, std::min(room.width() / std::max(box.widthM, 0.1),
                                              room.height() / std::max(box.depthM, 0.1)))};
        camera.pin(box.center(), room.center());
        return camera;
    }
};

} // namespace fabricscape
