#pragma once

#include "widgets/paint/particles.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// The arrows that are drawn in full. With `Following::All`, the rest are drawn faintly behind them.
const std::vector<TrafficPattern::Arrow>& litArrowsOf(const TrafficPattern& pattern, Following following);
/// Amber or blue, by where most of the bytes go.
QColor colorOf(const TrafficPattern::Bytes& bytes);

/// A curve whose middle lies `bow` away from that of the straight line.
QPolygonF bowedPath(QPointF from, QPointF to, QPointF bow);
/// A line with an arrowhead at its middle, and streaks along it.
void paintArrow(QPainter& painter, Particles& particles, const QPolygonF& path, const QColor& color, double widthPx);
/// Paints the pattern's transfers along the paths that `pathOf` gives, which may be empty. Gives the streaks.
Particles paintArrows(QPainter& painter, const TrafficPattern& pattern, Following following,
                      const std::function<QPolygonF(TrafficPattern::Arrow)>& pathOf);

/// The pattern to lay over the floor or the topology. It is null if none is wanted, or nothing is being sent.
const TrafficPattern* overlaidPattern(const ShownSnapshot& snapshot);
/// Dims the view, and draws that pattern between the places of its members. With `areInLine`, the arrows arch upward.
Particles paintPatternOver(QPainter& painter, const QRectF& view, const ShownSnapshot& snapshot,
                           std::span<const QPointF> places, bool areInLine);

} // namespace fabricscape
