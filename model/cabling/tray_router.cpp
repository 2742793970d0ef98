#include "model/cabling/tray_router.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

namespace fabricscape {
namespace {

using Cost = std::int64_t;
using Junction = std::uint32_t;
using TrayGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Cost, boost::no_property,
                                                     Junction, std::uint32_t>;

constexpr Cost unreached = std::numeric_limits<Cost>::max();
constexpr Junction noJunction = std::numeric_limits<Junction>::max();
/// Length decides; among equally short routes, the one with the fewest turns wins.
constexpr Cost costPerMm = 1 << 12;
constexpr Cost costPerTurn = 1;
/// The cost of passing between a sized duct and a hall's trays. It exceeds the longest way around any site.
constexpr Cost costPerEntry = costPerMm << 32;

struct AllFound {};

/// Notes the junctions that a search reaches, and ends the search once every wanted junction is settled.
struct StopWhenFound : boost::default_dijkstra_visitor {
    std::vector<bool>* wanted = nullptr;
    std::size_t* remaining = nullptr;
    std::vector<Junction>* reached = nullptr;

    void discover_vertex(Junction junction,
                         const TrayGraph&) const // NOLINT(readability-identifier-naming): Boost's name.
    {
        reached->push_back(junction);
    }

    void examine_vertex(Junction junction,
                        const TrayGraph&) const // NOLINT(readability-identifier-naming): Boost's name.
    {
        if ((*wanted)[junction] && --*remaining == 0)
            throw AllFound();
    }
};

} // namespace

/// The least costs from one junction, and for every other junction the next one on the way back to it.
struct RouteTree {
    Junction root = noJunction;
    std::vector<Cost> costs;
    std::vector<Junction> toward;
    std::vector<boost::default_color_type> colors;
    std::vector<Junction> reached;

    /// Most searches stay in one hall, so only the junctions that the last one reached are cleared.
    void restartFrom(Junction junction, std::size_t junctionCount)
    {
        costs.resize(junctionCount, unreached);
        toward.resize(junctionCount, noJunction);
        colors.resize(junctionCount, boost::white_color);
        for (const Junction each : reached) {
            costs[each] = unreached;
            toward[each] = noJunction;
            colors[each] = boost::white_color;
        }
        reached.clear();
        costs[junction] = 0;
    }
};

/// A junction is a stop at which lines meet.
struct TrayRouter::Search {
    const TrayNetwork& network;
    std::vector<StopId> stopOf;
    IdVector<StopId, std::array<Junction, 2>> around; ///< The nearest junction of the line on each side.
    TrayGraph graph;
    std::array<RouteTree, 2> trees; ///< From the junctions on both sides of the last search's end.

    Cost costOf(StopId from, StopId to) const { return network.lengthMm({from, to}) * costPerMm; }

    bool inLine(StopId a, StopId b) const { return network.stops[a].line == network.stops[b].line; }
};

TrayRouter::TrayRouter(const TrayNetwork& network, std::optional<int> plane)
    : m_search(std::make_unique<Search>(Search{network}))
{
    Search& s = *m_search;
    const auto lineAt = [&](StopId stop) -> const TrayLine& { return network.lines[network.stops[stop].line]; };
    std::vector<std::pair<StopId, StopId>> meetings;
    for (const auto& [first, second] : network.meetings) {
        if (!plane || (lineAt(first).planes.admits(*plane) && lineAt(second).planes.admits(*plane))) {
            meetings.emplace_back(first, second);
            s.stopOf.insert(s.stopOf.end(), {first, second});
        }
    }
    std::ranges::sort(s.stopOf);
    s.stopOf.erase(std::unique(s.stopOf.begin(), s.stopOf.end()), s.stopOf.end());
    Junction next = 0;
    for (const StopId stop : network.stops.ids()) {
        const auto ifInLine = [&](Junction junction) {
            return junction < s.stopOf.size() && s.inLine(s.stopOf[junction], stop) ? junction : noJunction;
        };
        const bool isJunction = next < s.stopOf.size() && s.stopOf[next] == stop;
        s.around.add({isJunction ? next : ifInLine(next - 1), ifInLine(next)});
        next += isJunction ? 1 : 0;
    }

    std::vector<std::pair<Junction, Junction>> edges;
    std::vector<Cost> costs;
    const auto join = [&](Junction a, Junction b, Cost cost) {
        edges.insert(edges.end(), {{a, b}, {b, a}});
        costs.insert(costs.end(), 2, cost);
    };
    for (Junction junction = 1; junction < s.stopOf.size(); ++junction)
        if (s.inLine(s.stopOf[junction - 1], s.stopOf[junction]))
            join(junction - 1, junction, s.costOf(s.stopOf[junction - 1], s.stopOf[junction]));
    const auto entersHall = [&](StopId from, StopId to) {
        return lineAt(from).kind == LineKind::Duct && lineAt(from).size.isStated() && lineAt(to).kind != LineKind::Duct;
    };
    for (const auto& [first, second] : meetings)
        join(s.around[first][0], s.around[second][0],
             entersHall(first, second) || entersHall(second, first) ? costPerEntry : costPerTurn);
    s.graph =
        TrayGraph(boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(), costs.begin(), s.stopOf.size());
}

TrayRouter::TrayRouter(TrayRouter&&) noexcept = default;
TrayRouter::~TrayRouter() = default;

bool TrayRouter::shareSearch(StopId a, StopId b) const
{
    return m_search->inLine(a, b) && m_search->around[a] == m_search->around[b];
}

void TrayRouter::search(StopId end, std::span<const StopId> starts)
{
    Search& s = *m_search;
    if (std::ranges::all_of(starts, [&](StopId start) { return s.inLine(start, end); }))
        return;
    std::vector<bool> wanted(s.stopOf.size());
    std::size_t wantedCount = 0;
    for (const StopId start : starts) {
        for (const Junction junction : s.around[start]) {
            if (junction != noJunction && !s.inLine(start, end) && !wanted[junction]) {
                wanted[junction] = true;
                ++wantedCount;
            }
        }
    }
    const auto byJunction = [&](auto& values) {
        return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, s.graph));
    };
    for (const std::size_t side : {0, 1}) {
        RouteTree& tree = s.trees[side];
        tree.root = s.around[end][side];
        if (tree.root == noJunction)
            continue;
        tree.restartFrom(tree.root, s.stopOf.size());
        std::size_t remaining = wantedCount;
        try {
            boost::dijkstra_shortest_paths_no_init(
                s.graph, &tree.root, &tree.root + 1, byJunction(tree.toward), byJunction(tree.costs),
                get(boost::edge_bundle, s.graph), get(boost::vertex_index, s.graph), std::less<>(), std::plus<>(),
                Cost{0}, StopWhenFound{{}, &wanted, &remaining, &tree.reached}, byJunction(tree.colors));
        } catch (const AllFound&) {
            continue; // Boost.Graph's way to leave a search early.
        }
    }
}

bool TrayRouter::route(StopId start, StopId end, std::vector<Leg>& legs) const
{
    const Search& s = *m_search;
    legs.assign(1, {start, start});
    const auto moveTo = [&](StopId stop) {
        if (s.inLine(legs.back().to, stop))
            legs.back().to = stop;
        else
            legs.push_back({stop, stop});
    };
    if (!s.inLine(start, end)) {
        Cost least = unreached;
        Junction first = noJunction;
        const RouteTree* best = nullptr;
        for (const Junction junction : s.around[start]) {
            for (const RouteTree& tree : s.trees) {
                if (junction == noJunction || tree.root == noJunction || tree.costs[junction] == unreached)
                    continue;
                const Cost cost =
                    s.costOf(start, s.stopOf[junction]) + tree.costs[junction] + s.costOf(s.stopOf[tree.root], end);
                if (cost < least) {
                    least = cost;
                    first = junction;
                    best = &tree;
                }
            }
        }
        if (!best) {
            legs.clear();
            return false;
        }
        for (Junction junction = first; junction != noJunction; junction = best->toward[junction])
            moveTo(s.stopOf[junction]);
    }
    moveTo(end);
    std::erase_if(legs, [](const Leg& leg) { return leg.from == leg.to; });
    return true;
}

} // namespace fabricscape
