#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <span>
#include <vector>

namespace fabricscape {

using RouteCost = std::int64_t;
/// A stop at which lines of tray meet.
using Junction = std::uint32_t;
using TrayGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, RouteCost,
                                                     boost::no_property, Junction, std::uint32_t>;

constexpr RouteCost unreached = std::numeric_limits<RouteCost>::max();
constexpr Junction noJunction = std::numeric_limits<Junction>::max();

/// The least costs from some roots, and for every other junction the next one on the way back to its root.
class RouteTree {
public:
    /// Searches outward from the roots, until it has settled all of `wanted`, and all that costs less than
    /// `leastReach`.
    void grow(const TrayGraph& graph, std::span<const Junction> roots, std::span<const Junction> wanted,
              RouteCost leastReach = 0);

    /// Whether the tree is from this one root, and has settled all of `wanted` already.
    bool covers(Junction root, std::span<const Junction> wanted) const;

    RouteCost costOf(Junction junction) const { return m_costs[junction]; }

    /// Calls `visit` for the junction, and for each one on the way from it to its root.
    template <class Visit>
    void walkToRoot(Junction junction, Visit visit) const
    {
        for (; junction != noJunction; junction = m_toward[junction])
            visit(junction);
    }

private:
    struct StopWhenFound;

    void clear(std::size_t junctionCount);

    std::vector<RouteCost> m_costs;
    std::vector<Junction> m_toward;
    std::vector<boost::default_color_type> m_colors;
    std::vector<std::uint8_t> m_isWanted;
    std::size_t m_wantedCount = 0;
    RouteCost m_leastReach = 0;
    RouteCost m_settledCost = 0; ///< The junctions that cost no more than this have their least cost.
    std::vector<Junction> m_reached;
};

} // namespace fabricscape
