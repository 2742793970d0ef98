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

struct AllFound {};

/// Ends the search once every wanted junction is settled.
struct StopWhenFound : boost::default_dijkstra_visitor {
    std::vector<bool>* wanted = nullptr;
    std::size_t* remaining = nullptr;

    void examine_vertex(Junction junction,
                        const TrayGraph&) const // NOLINT(readability-identifier-naming): Boost's name.
    {
        if ((*wanted)[junction] && --*remaining == 0)
            throw AllFound();
    }
};

} // namespace

/// A junction is a stop at which lines meet.
struct TrayRouter::Search {
    const TrayNetwork& network;
    std::vector<StopId> stopOf;
    IdVector<StopId, std::array<Junction, 2>> around; ///< The nearest junction of the line on each side.
    TrayGraph graph;
    StopId end;
    std::vector<Cost> costs;
    std::vector<Junction> toward;

    Cost costOf(StopId from, StopId to) const { return network.lengthMm({from, to}) * costPerMm; }

    bool inLine(StopId a, StopId b) const { return network.stops[a].line == network.stops[b].line; }
};

TrayRouter::TrayRouter(const TrayNetwork& network) : m_search(std::make_unique<Search>(Search{network}))
{
    Search& s = *m_search;
    for (const auto& [first, second] : network.meetings)
        s.stopOf.insert(s.stopOf.end(), {first, second});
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
    for (const auto& [first, second] : network.meetings)
        join(s.around[first][0], s.around[second][0], costPerTurn);
    s.graph =
        TrayGraph(boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(), costs.begin(), s.stopOf.size());
}

TrayRouter::~TrayRouter() = default;

void TrayRouter::search(StopId end, std::span<const StopId> starts)
{
    Search& s = *m_search;
    s.end = end;
    if (std::ranges::all_of(starts, [&](StopId start) { return s.inLine(start, end); }))
        return;
    std::vector<bool> wanted(s.stopOf.size());
    std::size_t remaining = 0;
    for (const StopId start : starts) {
        for (const Junction junction : s.around[start]) {
            if (junction != noJunction && !s.inLine(start, end) && !wanted[junction]) {
                wanted[junction] = true;
                ++remaining;
            }
        }
    }
    s.costs.assign(s.stopOf.size(), unreached);
    s.toward.assign(s.stopOf.size(), noJunction);
    std::vector<Junction> sources;
    for (const Junction junction : s.around[end]) {
        if (junction != noJunction && s.costs[junction] == unreached) {
            s.costs[junction] = s.costOf(end, s.stopOf[junction]);
            sources.push_back(junction);
        }
    }
    std::vector<boost::default_color_type> colors(s.stopOf.size(), boost::white_color);
    const auto byJunction = [&](auto& values) {
        return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, s.graph));
    };
    try {
        boost::dijkstra_shortest_paths_no_init(s.graph, sources.begin(), sources.end(), byJunction(s.toward),
                                               byJunction(s.costs), get(boost::edge_bundle, s.graph),
                                               get(boost::vertex_index, s.graph), std::less<>(), std::plus<>(), Cost{0},
                                               StopWhenFound{{}, &wanted, &remaining}, byJunction(colors));
    } catch (const AllFound&) {
        return; // Boost.Graph's way to leave a search early.
    }
}

bool TrayRouter::route(StopId start, std::vector<Leg>& legs) const
{
    const Search& s = *m_search;
    legs.assign(1, {start, start});
    const auto moveTo = [&](StopId stop) {
        if (s.inLine(legs.back().to, stop))
            legs.back().to = stop;
        else
            legs.push_back({stop, stop});
    };
    if (!s.inLine(start, s.end)) {
        std::pair best{unreached, noJunction};
        for (const Junction junction : s.around[start])
            if (junction != noJunction && s.costs[junction] != unreached)
                best = std::min(best, {s.costs[junction] + s.costOf(start, s.stopOf[junction]), junction});
        if (best.second == noJunction) {
            legs.clear();
            return false;
        }
        for (Junction junction = best.second; junction != noJunction; junction = s.toward[junction])
            moveTo(s.stopOf[junction]);
    }
    moveTo(s.end);
    std::erase_if(legs, [](const Leg& leg) { return leg.from == leg.to; });
    return true;
}

} // namespace fabricscape
