#include "widgets/paint/pattern/pattern_layout.h"

#include <numbers>

namespace fabricscape {
namespace {

/// Members that are drawn together: those in one scale-up domain, or a single member that spans whole domains.
using Huddle = std::vector<std::size_t>;

constexpr double largestMemberPx = 13;

/// Groups the members into huddles. For a ring or a chain, they are in the order in which it visits them.
std::vector<Huddle> huddlesOf(const Fabric& fabric, const TrafficPattern& pattern)
{
    std::vector<std::size_t> order;
    const auto add = [&](std::size_t member) {
        if (std::ranges::count(order, member) == 0)
            order.push_back(member);
    };
    if (pattern.shape == TrafficShape::Ring || pattern.shape == TrafficShape::Chain)
        for (const TrafficPattern::Arrow arrow : pattern.lead)
            add(arrow.from);
    for (std::size_t member = 0; member < pattern.members.size(); ++member)
        add(member);
    const auto domainOf = [&](std::size_t member) { return fabric.gpus[pattern.members[member].first].domain; };
    std::vector<Huddle> huddles;
    for (const std::size_t member : order) {
        if (huddles.empty() || domainOf(member) != domainOf(huddles.back().back()))
            huddles.emplace_back();
        huddles.back().push_back(member);
    }
    // Two domains face each other, so that their rails run side by side, and do not all cross in the middle.
    if (pattern.shape == TrafficShape::Mesh && huddles.size() == 2)
        std::ranges::reverse(huddles.back());
    return huddles;
}

void layOutCircle(PatternLayout& layout, const std::vector<Huddle>& huddles, const QRectF& room)
{
    const double gap = huddles.size() > 1 && huddles.size() < layout.places.size() ? 1.2 : 0;
    const double turn = 2 * std::numbers::pi / (layout.places.size() + gap * huddles.size());
    const double radiusPx = std::min(room.width() / 2 - 70, room.height() / 2 - 40);
    layout.center = room.center();
    layout.radiusPx = std::min(largestMemberPx, turn * radiusPx / 3.6);
    double angle = gap > 0 ? turn * (gap + 1) / 2 : 0;
    for (const Huddle& huddle : huddles) {
        for (const std::size_t member : huddle) {
            layout.outward[member] = {std::sin(angle), -std::cos(angle)};
            layout.places[member] = room.center() + layout.outward[member] * radiusPx;
            angle += turn;
        }
        angle += gap * turn;
    }
}

/// Lays a chain out along the diagonal, which gives it the most room and keeps its ends far apart.
void layOutLine(PatternLayout& layout, const std::vector<Huddle>& huddles, const QRectF& room)
{
    const QRectF inner = room.adjusted(40, 40, -80, -30);
    const QLineF line(inner.topLeft(), inner.bottomRight());
    const double steps = std::max(1.0, layout.places.size() - 1.0);
    layout.radiusPx = std::min(largestMemberPx, line.length() / steps / 3.2);
    for (double step = 0; const Huddle& huddle : huddles) {
        for (const std::size_t member : huddle) {
            layout.places[member] = line.pointAt(step++ / steps);
            layout.outward[member] = {0.9, -0.55};
        }
    }
}

/// Lays a tree out with its root at the top. Huddles keep their order from left to right, so no branches cross.
void layOutTree(PatternLayout& layout, const std::vector<Huddle>& huddles, const TrafficPattern& pattern,
                const QRectF& room)
{
    std::vector<std::size_t> huddleOf(layout.places.size());
    for (std::size_t huddle = 0; huddle < huddles.size(); ++huddle)
        for (const std::size_t member : huddles[huddle])
            huddleOf[member] = huddle;
    // The edges are listed from the root down, whichever way they point.
    std::vector<int> depths(huddles.size(), -1);
    depths.front() = 0;
    for (const TrafficPattern::Arrow arrow : pattern.lead) {
        const auto [lower, upper] = std::minmax({depths[huddleOf[arrow.from]], depths[huddleOf[arrow.to]]});
        if (lower < 0 && upper >= 0 && huddleOf[arrow.from] != huddleOf[arrow.to])
            depths[huddleOf[depths[huddleOf[arrow.from]] < 0 ? arrow.from : arrow.to]] = upper + 1;
    }
    const int deepest = std::ranges::max(depths);
    const double widthPx = room.width() / std::max<std::size_t>(1, huddles.size() - 1);
    const auto widest = static_cast<double>(std::ranges::max(huddles, {}, &Huddle::size).size());
    const double pitchPx = std::min(44.0, std::min(room.width(), widthPx * 1.2) / (widest + 0.5));
    layout.radiusPx = std::min(largestMemberPx, widest > 1 ? pitchPx / 3.4 : widthPx / 2.2);
    for (std::size_t huddle = 0; huddle < huddles.size(); ++huddle) {
        // The root has one child, and stands right above it.
        const auto column =
            huddle > 0 ? huddle : std::max<std::ptrdiff_t>(1, std::ranges::find(depths, 1) - depths.begin());
        const double halfPx = pitchPx * (huddles[huddle].size() - 1) / 2;
        const double xPx = std::clamp(huddles.size() == 1 ? room.center().x() : room.x() + (column - 0.5) * widthPx,
                                      room.left() + halfPx, room.right() - halfPx);
        const double yPx = deepest == 0
                               ? room.center().y()
                               : std::lerp(room.top() + 34, room.bottom() - 36, 1.0 * depths[huddle] / deepest);
        for (std::size_t place = 0; place < huddles[huddle].size(); ++place) {
            layout.places[huddles[huddle][place]] = {xPx - halfPx + place * pitchPx, yPx};
            layout.outward[huddles[huddle][place]] =
                widest > 1 || depths[huddle] == deepest ? QPointF(0, 1) : QPointF(1, 0);
        }
    }
}

} // namespace

PatternLayout layOutPattern(const Fabric& fabric, const TrafficPattern& pattern, const QRectF& room)
{
    const std::vector<Huddle> huddles = huddlesOf(fabric, pattern);
    PatternLayout layout{std::vector<QPointF>(pattern.members.size()),
                         std::vector<QPointF>(pattern.members.size()),
                         {},
                         largestMemberPx};
    if (pattern.shape == TrafficShape::Tree)
        layOutTree(layout, huddles, pattern, room.adjusted(16, 0, -16, 0));
    else if (pattern.shape == TrafficShape::Chain)
        layOutLine(layout, huddles, room);
    else
        layOutCircle(layout, huddles, room);
    for (const Huddle& huddle : huddles) {
        if (huddle.size() < 2)
            continue;
        QPolygonF& through = layout.domains.emplace_back();
        for (const std::size_t member : huddle)
            through << layout.places[member];
        if (layout.center && huddles.size() == 1)
            through << layout.places[huddle.front()];
    }
    return layout;
}

} // namespace fabricscape
