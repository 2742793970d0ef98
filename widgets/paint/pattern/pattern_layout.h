#pragma once

#include "model/pattern/traffic_pattern.h"

#include <QPainterPath>

namespace fabricscape {

/// Where the members of a pattern stand, so that its shape is plain: on a circle, as a tree, or in a line.
struct PatternLayout {
    std::vector<QPointF> places;
    /// The way from each member to where its name has room.
    std::vector<QPointF> outward;
    /// Through the members of each scale-up domain that is opened.
    std::vector<QPolygonF> domains;
    double radiusPx = 0;           ///< Of a member.
    std::optional<QPointF> center; ///< Of a circle.
};

PatternLayout layOutPattern(const Fabric& fabric, const TrafficPattern& pattern, const QRectF& room);

} // namespace fabricscape
