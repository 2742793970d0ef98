#include "model/cabling/tray_router.h"

#include "model/base/partition.h"
#include "model/cabling/route_tree.h"

#include <boost/range/iterator_range_core.hpp>

namespace fabricscape {
namespace {

/// Length decides; among equally short routes, the one with the fewest turns wins.
constexpr RouteCost costPerMm = 1 << 12;
constexpr RouteCost costPerTurn = 1;
/// The cost of passing between a sized duct and a hall's trays. It exceeds the longest way around any site.
constexpr RouteCost costPerEntry = costPerMm << 32;

/// An area with more doors than this is searched like any other part of the site, which bounds the memory.
constexpr std::size_t mostDoors = 16;

} // namespace

/// A place where a route passes between a sized duct and a hall's trays, as seen from one of the two sides.
struct TrayDoor {
    Junction inside = noJunction;
    Junction outside = noJunction;
};

/// The way from a route's start to the root of one of the last search's trees.
struct TrayWay {
    RouteCost cost = unreached;
    std::size_t side = 0; ///< Which of the two trees.
    Junction first = noJunction;
    std::optional<std::size_t> door; ///< The door by which it leaves the start's area, if it follows a door's tree.
};

/// An area is a set of junctions that are joined without any door between
/// them, such as the trays of one hall, or the ducts of a site.
///
/// A search toward a start in another area ends outside that area's doors, and the rest of the route is looked up in
/// `doorTrees`. That keeps a search from covering every hall of the site.
struct TrayRouter::Search {
    const TrayNetwork& network;
    std::vector<StopId> stopOf;
    IdVector<StopId, std::array<Junction, 2>> around; ///< The nearest junction of the line on each side.
    TrayGraph graph;
    std::vector<Junction> areaOf; ///< An area is named by one of its junctions.
    Grouped<TrayDoor> doors;      ///< By area.
    /// Tree i grows from door i of all areas at once, as areas do not overlap.
    std::vector<RouteTree> doorTrees;
    std::array<Junction, 2> roots{}; ///< The junctions on both sides of the last search's end.
    std::array<RouteTree, 2> trees;  ///< From those.

    RouteCost costOf(StopId from, StopId to) const { return network.lengthMm({from, to}) * costPerMm; }

    bool inLine(StopId a, StopId b) const { return network.stops[a].line == network.stops[b].line; }

    void findAreas()
    {
        Partition areas(stopOf.size());
        for (const auto edge : boost::make_iterator_range(edges(graph)))
            if (graph[edge] != costPerEntry)
                areas.join(source(edge, graph), target(edge, graph));
        for (Junction junction = 0; junction < stopOf.size(); ++junction)
            areaOf.push_back(areas.find(junction));
        doors = Grouped<TrayDoor>(stopOf.size(), [&](auto add) {
            for (const auto edge : boost::make_iterator_range(edges(graph)))
                if (const TrayDoor door{source(edge, graph), target(edge, graph)};
                    areaOf[door.inside] != areaOf[door.outside])
                    add(areaOf[door.inside], door);
        });
    }

    void growDoorTrees()
    {
        for (std::size_t number = 0; number < mostDoors; ++number) {
            std::vector<Junction> insides;
            for (Junction area = 0; area < stopOf.size(); ++area)
                if (number < doors[area].size() && doors[area].size() <= mostDoors)
                    insides.push_back(doors[area][number].inside);
            if (!insides.empty())
                doorTrees.emplace_back().grow(graph, insides, {});
        }
    }

    /// The doors at which the last search stops short of the junction. There are none if it goes all the way.
    std::span<const TrayDoor> doorsBefore(Junction junction) const
    {
        const std::span<const TrayDoor> all = doors[areaOf[junction]];
        return areaOf[junction] == areaOf[std::ranges::min(roots)] || all.size() > mostDoors ? all.first(0) : all;
    }

    /// The cheapest way from a junction to the root on one side of the end.
    TrayWay wayFrom(Junction junction, std::size_t side) const
    {
        const std::span<const TrayDoor> exits = doorsBefore(junction);
        TrayWay best{exits.empty() ? trees[side].costOf(junction) : unreached, side, junction};
        for (std::size_t number = 0; number < exits.size(); ++number) {
            const RouteCost outside = trees[side].costOf(exits[number].outside);
            if (outside == unreached)
                continue;
            if (const RouteCost cost = doorTrees[number].costOf(junction) + costPerEntry + outside; cost < best.cost)
                best = {cost, side, junction, number};
        }
        return best;
    }

    TrayWay wayBetween(StopId start, StopId end) const
    {
        TrayWay best;
        for (const Junction junction : around[start]) {
            for (const std::size_t side : {0, 1}) {
                TrayWay way = junction == noJunction || roots[side] == noJunction ? TrayWay() : wayFrom(junction, side);
                if (way.cost == unreached)
                    continue;
                way.cost += costOf(start, stopOf[junction]) + costOf(stopOf[roots[side]], end);
                best = way.cost < best.cost ? way : best;
            }
        }
        return best;
    }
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
    std::vector<RouteCost> costs;
    const auto join = [&](Junction a, Junction b, RouteCost cost) {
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
    s.findAreas();
    s.growDoorTrees();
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
    s.roots = s.around[end];
    if (std::ranges::min(s.roots) == noJunction)
        return;
    std::vector<Junction> wanted;
    for (const StopId start : starts) {
        for (const Junction junction : s.around[start]) {
            if (junction == noJunction || s.inLine(start, end))
                continue;
            if (s.doorsBefore(junction).empty())
                wanted.push_back(junction);
            for (const TrayDoor& door : s.doorsBefore(junction))
                wanted.push_back(door.outside);
        }
    }
    // Ends come in their order along a line, so the junction behind this one is often the one that was ahead of the
    // last.
    std::swap(s.trees[0], s.trees[1]);
    for (const std::size_t side : {0, 1})
        if (s.roots[side] != noJunction && !wanted.empty() && !s.trees[side].covers(s.roots[side], wanted))
            s.trees[side].grow(s.graph, {&s.roots[side], 1}, wanted);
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
        const TrayWay way = s.wayBetween(start, end);
        if (way.cost == unreached) {
            legs.clear();
            return false;
        }
        const auto pass = [&](Junction junction) { moveTo(s.stopOf[junction]); };
        if (way.door)
            s.doorTrees[*way.door].walkToRoot(way.first, pass);
        s.trees[way.side].walkToRoot(way.door ? s.doorsBefore(way.first)[*way.door].outside : way.first, pass);
    }
    moveTo(end);
    std::erase_if(legs, [](const Leg& leg) { return leg.from == leg.to; });
    return true;
}

} // namespace fabricscape
