#include "model/site/duct_router.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"
#include "model/design/box_index.h"

#include <map>
#include <optional>
#include <queue>
#include <set>

namespace fabricscape {
namespace {

/// Routing costs, in meters of ordinary duct: a meter along an existing duct, a meter under a hall, and a bend.
constexpr double sharedMeterCost = 0.8;
constexpr double underHallMeterCost = 50;
constexpr double bendCostM = 5;

/// The pairs of exits to join: a minimum spanning tree, and each exit's nearest neighbors to the east and the south.
std::set<std::pair<std::size_t, std::size_t>> neighborsAmong(std::span<const Point> exits)
{
    std::set<std::pair<std::size_t, std::size_t>> pairs;
    const auto apartM = [&](std::size_t a, std::size_t b) { return gridDistanceM(exits[a], exits[b]); };
    std::map<std::size_t, std::size_t> nearestJoined; // For each exit that is not yet in the tree.
    for (std::size_t exit = 1; exit < exits.size(); ++exit)
        nearestJoined[exit] = 0;
    while (!nearestJoined.empty()) {
        const auto [next, joined] = *std::ranges::min_element(
            nearestJoined, {}, [&](const auto& pair) { return apartM(pair.first, pair.second); });
        pairs.insert(std::minmax(next, joined));
        nearestJoined.erase(next);
        for (auto& [exit, nearest] : nearestJoined)
            nearest = apartM(exit, next) < apartM(exit, nearest) ? next : nearest;
    }
    for (std::size_t exit = 0; exit < exits.size(); ++exit) {
        for (const Direction direction : allOf<Direction>()) {
            std::optional<std::size_t> nearest;
            for (std::size_t other = 0; other < exits.size(); ++other) {
                const Point way =
                    direction == Direction::East ? exits[other] - exits[exit] : transposed(exits[other] - exits[exit]);
                if (way.xM > 2 * std::abs(way.yM) && (!nearest || apartM(exit, other) < apartM(exit, *nearest)))
                    nearest = other;
            }
            if (nearest)
                pairs.insert(std::minmax(exit, *nearest));
        }
    }
    return pairs;
}

/// A* over the crossings of the lines. The graph is never built, since a search sees little of it.
class DuctRouter {
public:
    DuctRouter(std::span<const Point> exits, std::span<const Point> corners, std::span<const Hall> halls)
    {
        for (const std::span<const Point> points : {exits, corners}) {
            for (const Point point : points) {
                m_linesM[0].push_back(point.xM);
                m_linesM[1].push_back(point.yM);
            }
        }
        sortDistinct(m_linesM[0]);
        sortDistinct(m_linesM[1]);
        for (const Hall& hall : halls)
            m_halls.add(hall.bounds);
    }

    void join(Point from, Point to)
    {
        // The search state includes the axis of arrival, since a bend at the crossing has a cost.
        using Arrival = std::pair<Crossing, std::size_t>;
        std::map<Arrival, std::pair<double, Arrival>> costAndPrevious;
        std::priority_queue<std::pair<double, Arrival>, std::vector<std::pair<double, Arrival>>, std::greater<>> open;
        const auto reach = [&](const Arrival& arrival, double cost, const Arrival& previous) {
            const auto [known, isNew] = costAndPrevious.try_emplace(arrival, cost, previous);
            if (!isNew && cost >= known->second.first)
                return;
            known->second = {cost, previous};
            open.emplace(cost + sharedMeterCost * gridDistanceM(pointOf(arrival.first), to), arrival);
        };
        for (const std::size_t axis : {0, 1})
            reach({crossingAt(from), axis}, 0, {});
        while (open.top().second.first != crossingAt(to)) {
            const Arrival at = open.top().second;
            open.pop();
            for (const std::size_t axis : {0, 1}) {
                for (const int way : {-1, 1}) {
                    Crossing next = at.first;
                    next[axis] += way;
                    if (next[axis] >= 0 && next[axis] < std::ssize(m_linesM[axis]))
                        reach({next, axis},
                              costAndPrevious[at].first + costOf(at.first, next, axis) +
                                  (axis == at.second ? 0 : bendCostM),
                              at);
                }
            }
        }
        for (Arrival at = open.top().second; at.first != crossingAt(from); at = costAndPrevious[at].second)
            m_dug.insert(stepBetween(at.first, costAndPrevious[at].second.first, at.second));
    }

    std::vector<std::pair<Point, Point>> straightRuns() const
    {
        std::vector<std::pair<Point, Point>> runs;
        for (const auto& [axis, across, along] : m_dug) {
            const auto pointAt = [&, axis = axis, across = across](int place) {
                return pointOf(axis == 0 ? Crossing{place, across} : Crossing{across, place});
            };
            if (!m_dug.contains({axis, across, along - 1}))
                runs.emplace_back(pointAt(along), Point());
            runs.back().second = pointAt(along + 1);
        }
        return runs;
    }

private:
    /// The indexes of the two lines that cross.
    using Crossing = std::array<int, 2>;
    /// From one crossing to the next: the axis that it runs along, the line that it is on, and the line where it
    /// starts.
    using Step = std::tuple<std::size_t, int, int>;

    static Step stepBetween(Crossing a, Crossing b, std::size_t axis)
    {
        return {axis, a[1 - axis], std::min(a[axis], b[axis])};
    }

    Crossing crossingAt(Point point) const
    {
        const auto lineAt = [&](std::size_t axis, double meters) {
            return static_cast<int>(std::ranges::lower_bound(m_linesM[axis], meters) - m_linesM[axis].begin());
        };
        return {lineAt(0, point.xM), lineAt(1, point.yM)};
    }

    Point pointOf(Crossing crossing) const { return {m_linesM[0][crossing[0]], m_linesM[1][crossing[1]]}; }

    double costOf(Crossing a, Crossing b, std::size_t axis) const
    {
        const double lengthM = gridDistanceM(pointOf(a), pointOf(b));
        if (m_halls.anyOverlaps(Box::between(pointOf(a), pointOf(b)).grown(standard::tileM / 2)))
            return lengthM * underHallMeterCost;
        return m_dug.contains(stepBetween(a, b, axis)) ? lengthM * sharedMeterCost : lengthM;
    }

    /// The x coordinates of the lines, and then their y coordinates.
    std::array<std::vector<double>, 2> m_linesM;
    BoxIndex m_halls;
    std::set<Step> m_dug;
};

} // namespace

std::vector<std::pair<Point, Point>> routeDucts(std::span<const Point> exits, std::span<const Point> corners,
                                                std::span<const Hall> halls)
{
    DuctRouter router(exits, corners, halls);
    for (const auto& [a, b] : neighborsAmong(exits)) {
        checkCancelled();
        router.join(exits[a], exits[b]);
    }
    return router.straightRuns();
}

} // namespace fabricscape
