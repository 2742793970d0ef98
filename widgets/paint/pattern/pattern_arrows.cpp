#include "widgets/paint/pattern/pattern_arrows.h"

#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"

namespace fabricscape {

const std::vector<TrafficPattern::Arrow>& litArrowsOf(const TrafficPattern& pattern, Following following)
{
    return following == Following::Gpu ? pattern.ofFollowedGpu : pattern.lead;
}

QColor colorOf(const TrafficPattern::Bytes& bytes)
{
    return bytes.scaleUp > bytes.scaleOut ? scaleUpColor() : scaleOutInk();
}

QPolygonF bowedPath(QPointF from, QPointF to, QPointF bow)
{
    const int steps = bow.isNull() ? 2 : 16;
    QPolygonF path;
    for (int step = 0; step <= steps; ++step) {
        const double share = 1.0 * step / steps;
        path << from + (to - from) * share + bow * 4 * share * (1 - share);
    }
    return path;
}

void paintArrow(QPainter& painter, Particles& particles, const QPolygonF& path, const QColor& color, double widthPx)
{
    constexpr double pixelsPerStreak = 70;
    painter.setPen(QPen(color, widthPx, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(path);
    std::vector<Particles::Stretch> route;
    double lengthPx = 0;
    for (qsizetype index = 1; index < path.size(); ++index) {
        route.push_back({{path[index - 1], path[index]}});
        lengthPx += route.back().line.length();
    }
    particles.addBothWays({static_cast<int>(lengthPx / pixelsPerStreak), 0}, route);
    const double headPx = std::clamp(lengthPx / 7, 3.5, 7.0);
    const QLineF middle(path[path.size() / 2], path[path.size() / 2 + 1]);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawConvexPolygon(QTransform::fromTranslate(middle.x1(), middle.y1())
                                  .rotate(-middle.angle())
                                  .scale(headPx, headPx)
                                  .map(QPolygonF{{1.1, 0}, {-0.7, 0.85}, {-0.7, -0.85}}));
}

Particles paintArrows(QPainter& painter, const TrafficPattern& pattern, Following following,
                      const std::function<QPolygonF(TrafficPattern::Arrow)>& pathOf)
{
    const std::vector<TrafficPattern::Arrow>& lit = litArrowsOf(pattern, following);
    std::vector<TrafficPattern::Arrow> rest;
    for (std::size_t from = 0; from < pattern.members.size() && following == Following::All; ++from)
        for (std::size_t to = 0; to < pattern.members.size(); ++to)
            if (from != to && pattern.bytesOf({from, to}).all() > 0 &&
                std::ranges::count(lit, TrafficPattern::Arrow{from, to}) == 0)
                rest.push_back({from, to});
    painter.setRenderHint(QPainter::Antialiasing);
    // The other arrows get fainter as their number grows. They are fainter still where the lit ones already show the
    // shape, which is everywhere but in a mesh or in pairs.
    const bool isMesh = pattern.shape == TrafficShape::Mesh || pattern.shape == TrafficShape::Pairs;
    const double strength = std::clamp((isMesh ? 3.6 : 1.0) / std::sqrt(rest.size() + 1.0), 0.09, isMesh ? 0.6 : 0.25);
    for (const TrafficPattern::Arrow arrow : rest) {
        painter.setPen(QPen(withAlpha(colorOf(pattern.bytesOf(arrow)), strength), 1));
        painter.drawPolyline(pathOf(arrow));
    }
    Particles particles;
    for (const TrafficPattern::Arrow arrow : lit) {
        const TrafficPattern::Bytes& bytes = pattern.bytesOf(arrow);
        if (const QPolygonF path = arrow.from == arrow.to ? QPolygonF() : pathOf(arrow); !path.empty())
            paintArrow(painter, particles, path, colorOf(bytes), bytes.scaleUp > bytes.scaleOut ? 3 : 2);
    }
    return particles;
}

const TrafficPattern* overlaidPattern(const ShownSnapshot& snapshot)
{
    const bool isComputing = snapshot.healthy->step() && !snapshot.settings.phase;
    return snapshot.options().overlaysPattern && !isComputing && !snapshot.pattern->members.empty()
               ? snapshot.pattern.get()
               : nullptr;
}

Particles paintPatternOver(QPainter& painter, const QRectF& view, const ShownSnapshot& snapshot,
                           std::span<const QPointF> places, bool areInLine)
{
    const TrafficPattern& pattern = *snapshot.pattern;
    painter.fillRect(view, withAlpha(theme().canvas, 0.66));
    Particles particles = paintArrows(painter, pattern, snapshot.options().following, [&](TrafficPattern::Arrow arrow) {
        const QLineF line(places[arrow.from], places[arrow.to]);
        if (line.length() < 4)
            return QPolygonF();
        // The two directions between a pair take different curves.
        const double risePx = std::min(line.y1() - 12, 14 + line.length() / 2.5) * (line.dx() > 0 ? 1 : 0.7);
        return bowedPath(line.p1(), line.p2(), areInLine ? QPointF(0, -risePx) : QPointF(line.dy(), -line.dx()) / 9);
    });
    for (std::size_t member = 0; member < places.size(); ++member) {
        const bool sendsInside = pattern.bytesOf({member, member}).scaleUp > 0;
        painter.setPen(QPen(sendsInside ? scaleUpColor() : theme().canvas, 2));
        painter.setBrush(member == pattern.followedMember ? theme().text : gpuColor());
        painter.drawEllipse(places[member], 6, 6);
    }
    return particles;
}

} // namespace fabricscape
