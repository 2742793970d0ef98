#pragma once

#include "model/pattern/traffic_pattern.h"

#include <QPainterPath>

namespace fabricscape {

/// Where the members of a pattern stand, so that its shape is plain: on a circle, as a tree, or in a line.
struct PatternLayout {
    std::vector<QPointF> places;
    /// For each member, the direction in which there is room for its name.
    std::vector<QPointF> outward;
    /// For each scale-up domain that has several members, a line through them.
    std::vector<QPolygonF> domains;
    double radiusPx = 0;           ///< The radius of one member.
    std::optional<QPointF> center; ///< Set only when the members stand on a circle.
};

PatternLayout layOutPattern(const Fabric& fabric, const TrafficPattern& pattern, const QRectF& room);

} // namespace fabricscape
