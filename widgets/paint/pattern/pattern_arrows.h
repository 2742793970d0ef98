#pragma once

#include "widgets/paint/particles.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// The arrows that are drawn in full. With `Following::All`, the rest are drawn faintly behind them.
const std::vector<TrafficPattern::Arrow>& litArrowsOf(const TrafficPattern& pattern, Following following);
/// Amber if most of the bytes go over scale-up, and blue if most go over scale-out.
QColor colorOf(const TrafficPattern::Bytes& bytes);

/// A curve whose midpoint is offset by `bow` from the midpoint of the straight line.
QPolygonF bowedPath(QPointF from, QPointF to, QPointF bow);
/// Paints a line with an arrowhead at its middle, and adds moving dots along it to `particles`.
void paintArrow(QPainter& painter, Particles& particles, const QPolygonF& path, const QColor& color, double widthPx);
/// Paints the pattern's transfers, and returns their moving dots. `pathOf` may return an empty path to skip one.
Particles paintArrows(QPainter& painter, const TrafficPattern& pattern, Following following,
                      const std::function<QPolygonF(TrafficPattern::Arrow)>& pathOf);

/// The pattern to lay over the floor or the topology. It is null if none is wanted, or nothing is being sent.
const TrafficPattern* overlaidPattern(const ShownSnapshot& snapshot);
/// Dims the view and draws `overlaidPattern` between `places`, one per member. With `areInLine`, arrows arch upward.
Particles paintPatternOver(QPainter& painter, const QRectF& view, const ShownSnapshot& snapshot,
                           std::span<const QPointF> places, bool areInLine);

} // namespace fabricscape
