#include "model/cabling/tray_router.h"

#include "model/base/partition.h"
#include "model/cabling/route_tree.h"

#include <boost/range/iterator_range_core.hpp>

#include <utility>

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

/// A tree that leads to a route's end: from the junction on one side of the end, or from outside a door of its area.
struct TrayApproach {
    const RouteTree* tree = nullptr;
    Junction root = noJunction;
    RouteCost cost = unreached; ///< From the root to the end.
    Junction last = noJunction; ///< The junction beside the end.
    std::optional<std::size_t> door;
};

/// The way from a route's start to its end.
struct TrayWay {
    RouteCost cost = unreached;
    Junction first = noJunction;
    std::optional<std::size_t> door; ///< The door by which it leaves the start's area, if it follows that door's tree.
    TrayApproach approach;
};

/// An area is a set of junctions that are joined without any door between them, such as the trays of one hall, or the
/// ducts of a site.
///
/// A route between two halls has three parts: to a door, along the ducts, and from a door. The first and the last are
/// looked up in `doorTrees`, and the middle is searched once for each door of the end's hall. So no search covers the
/// whole site.
struct TrayRouter::Search {
    const TrayNetwork& network;
    std::vector<StopId> stopOf;
    IdVector<StopId, std::array<Junction, 2>> around; ///< The nearest junction of the line on each side.
    TrayGraph graph;
    std::vector<Junction> areaOf; ///< An area is named by one of its junctions.
    Grouped<TrayDoor> doors;      ///< By area.
    /// Tree i grows from door i of all areas at once, as areas do not overlap.
    std::vector<RouteTree> doorTrees;
    std::array<RouteTree, 2> nearTrees;        ///< From the junctions on both sides of the last search's end.
    std::array<RouteTree, mostDoors> farTrees; ///< From outside each door of its area.
    mutable std::vector<Junction> backward;    ///< Room for the last part of a route.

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
                if (areaOf[area] == area && number < doorsOf(area).size())
                    insides.push_back(doorsOf(area)[number].inside);
            if (!insides.empty())
                doorTrees.emplace_back().grow(graph, insides, {}, costPerEntry);
        }
    }

    /// The doors of the junction's area, or none if there are too many to have trees.
    std::span<const TrayDoor> doorsOf(Junction junction) const
    {
        const std::span<const TrayDoor> all = doors[areaOf[junction]];
        return all.first(all.size() > mostDoors ? 0 : all.size());
    }

    /// The doors at which a search from `root` stops short of the junction. There are none if it goes all the way.
    std::span<const TrayDoor> doorsBetween(Junction junction, Junction root) const
    {
        return areaOf[junction] == areaOf[root] ? std::span<const TrayDoor>() : doorsOf(junction);
    }

    /// Makes sure that the tree from `root` leads to all of the junctions, or to their doors.
    void reach(RouteTree& tree, Junction root, std::span<const Junction> junctions, RouteCost leastReach) const
    {
        std::vector<Junction> wanted;
        Junction lastArea = noJunction;
        for (const Junction junction : junctions) {
            if (const std::span<const TrayDoor> exits = doorsBetween(junction, root); exits.empty())
                wanted.push_back(junction);
            else if (std::exchange(lastArea, areaOf[junction]) != areaOf[junction])
                std::ranges::transform(exits, std::back_inserter(wanted), &TrayDoor::outside);
        }
        if (!wanted.empty() && !tree.covers(root, wanted))
            tree.grow(graph, {&root, 1}, wanted, leastReach);
    }

    TrayApproach approachThrough(std::size_t door, StopId end) const
    {
        TrayApproach best{&farTrees[door], doorsOf(std::ranges::min(around[end]))[door].outside};
        best.door = door;
        for (const Junction last : around[end]) {
            const RouteCost cost = last == noJunction
                                       ? unreached
                                       : costPerEntry + doorTrees[door].costOf(last) + costOf(stopOf[last], end);
            if (cost < best.cost) {
                best.cost = cost;
                best.last = last;
            }
        }
        return best;
    }

    /// Replaces `best` by the cheapest way from the start along the approach, if that is cheaper.
    void tryApproach(StopId start, const TrayApproach& approach, TrayWay& best) const
    {
        for (const Junction first : around[start]) {
            if (first == noJunction)
                continue;
            const auto consider = [&](Junction inTree, RouteCost toTree, std::optional<std::size_t> door) {
                if (const RouteCost alongTree = approach.tree->costOf(inTree); alongTree != unreached)
                    if (const RouteCost cost = costOf(start, stopOf[first]) + toTree + alongTree + approach.cost;
                        cost < best.cost)
                        best = {cost, first, door, approach};
            };
            const std::span<const TrayDoor> exits = doorsBetween(first, approach.root);
            if (exits.empty())
                consider(first, 0, std::nullopt);
            for (std::size_t door = 0; door < exits.size(); ++door)
                consider(exits[door].outside, doorTrees[door].costOf(first) + costPerEntry, door);
        }
    }

    TrayWay wayBetween(StopId start, StopId end) const
    {
        TrayWay best;
        const Junction nearStart = std::ranges::min(around[start]);
        const Junction nearEnd = std::ranges::min(around[end]);
        if (nearStart == noJunction || nearEnd == noJunction)
            return best;
        const std::size_t entrances = doorsBetween(nearEnd, nearStart).size();
        for (std::size_t door = 0; door < entrances; ++door)
            tryApproach(start, approachThrough(door, end), best);
        for (const std::size_t side : {0, 1})
            if (const Junction last = around[end][side]; entrances == 0 && last != noJunction)
                tryApproach(start, {&nearTrees[side], last, costOf(stopOf[last], end), last}, best);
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
    const Junction nearEnd = std::ranges::min(s.around[end]);
    if (nearEnd == noJunction)
        return;
    std::vector<Junction> direct;
    std::vector<Junction> outOfArea;
    for (const StopId start : starts)
        for (const Junction junction : s.around[start])
            if (junction != noJunction && !s.inLine(start, end))
                (s.doorsBetween(nearEnd, junction).empty() ? direct : outOfArea).push_back(junction);
    // Ends come in their order along a line, so the junction behind this one is often the one that was ahead of the
    // last.
    std::swap(s.nearTrees[0], s.nearTrees[1]);
    for (const std::size_t side : {0, 1})
        if (s.around[end][side] != noJunction)
            s.reach(s.nearTrees[side], s.around[end][side], direct, 0);
    // These cover all the ducts at once, as the hall's other racks will need them too.
    for (std::size_t door = 0; door < s.doorsOf(nearEnd).size(); ++door)
        s.reach(s.farTrees[door], s.doorsOf(nearEnd)[door].outside, outOfArea, costPerEntry);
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
        way.approach.tree->walkToRoot(way.door ? s.doorsOf(way.first)[*way.door].outside : way.first, pass);
        if (way.approach.door) {
            s.backward.clear();
            s.doorTrees[*way.approach.door].walkToRoot(way.approach.last,
                                                       [&](Junction each) { s.backward.push_back(each); });
            std::for_each(s.backward.rbegin(), s.backward.rend(), pass);
        }
    }
    moveTo(end);
    std::erase_if(legs, [](const Leg& leg) { return leg.from == leg.to; });
    return true;
}

} // namespace fabricscape
