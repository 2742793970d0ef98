#include "model/cabling/route_tree.h"

#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <algorithm>
#include <utility>

namespace fabricscape {
namespace {

/// Throwing is Boost.Graph's way to leave a search early.
struct AllFound {};

} // namespace

/// Notes the junctions that a search reaches, and ends the search once every wanted junction is settled.
struct RouteTree::StopWhenFound : boost::default_dijkstra_visitor {
    RouteTree* tree = nullptr;

    // NOLINTNEXTLINE(readability-identifier-naming): Boost's name.
    void discover_vertex(Junction junction, const TrayGraph&) const { tree->m_reached.push_back(junction); }

    // NOLINTNEXTLINE(readability-identifier-naming): Boost's name.
    void examine_vertex(Junction junction, const TrayGraph&) const
    {
        tree->m_settledCost = tree->m_costs[junction];
        tree->m_wantedCount -= tree->m_isWanted[junction];
        if (tree->m_wantedCount == 0 && tree->m_settledCost >= tree->m_leastReach)
            throw AllFound();
    }
};

void RouteTree::grow(const TrayGraph& graph, std::span<const Junction> roots, std::span<const Junction> wanted,
                     RouteCost leastReach)
{
    m_leastReach = leastReach;
    clear(num_vertices(graph));
    for (const Junction root : roots)
        m_costs[root] = 0;
    m_wantedCount = 0;
    for (const Junction junction : wanted)
        m_wantedCount += std::exchange(m_isWanted[junction], 1) == 0 ? 1 : 0;
    const auto byJunction = [&](auto& values) {
        return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, graph));
    };
    try {
        boost::dijkstra_shortest_paths_no_init(graph, roots.begin(), roots.end(), byJunction(m_toward),
                                               byJunction(m_costs), get(boost::edge_bundle, graph),
                                               get(boost::vertex_index, graph), std::less<>(), std::plus<>(),
                                               RouteCost{0}, StopWhenFound{{}, this}, byJunction(m_colors));
    } catch (const AllFound&) { // NOLINT(bugprone-empty-catch): it is how the search ends.
    }
    for (const Junction junction : wanted)
        m_isWanted[junction] = 0;
}

bool RouteTree::covers(Junction root, std::span<const Junction> wanted) const
{
    return !m_reached.empty() && m_reached.front() == root &&
           std::ranges::all_of(wanted, [&](Junction junction) { return m_costs[junction] <= m_settledCost; });
}

/// Most searches stay in one hall, so only the junctions that the last one reached are cleared.
void RouteTree::clear(std::size_t junctionCount)
{
    m_costs.resize(junctionCount, unreached);
    m_toward.resize(junctionCount, noJunction);
    m_colors.resize(junctionCount, boost::white_color);
    m_isWanted.resize(junctionCount, 0);
    for (const Junction each : m_reached) {
        m_costs[each] = unreached;
        m_toward[each] = noJunction;
        m_colors[each] = boost::white_color;
    }
    m_reached.clear();
}

} // namespace fabricscape
