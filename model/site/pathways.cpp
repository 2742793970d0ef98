#include "model/site/pathways.h"

#include "model/base/mapped.h"
#include "model/cabling/tray_fill.h"
#include "model/site/duct_router.h"

namespace fabricscape {
namespace {

/// A duct runs this far from a wall, clear of the power feeds and the way to them, unless the streets are too narrow.
constexpr double usualSetbackM = 16;

/// A hall that has racks, seen with its rows running east.
struct JoinedHall {
    Box walls;
    bool isTransposed = false;
    Box racks;
    Point firstTap; ///< Where the cables of one of its racks rise to their tray.
    std::vector<Tray> crossTrays;

    template <class Shape>
    Shape oriented(const Shape& shape) const
    {
        return isTransposed ? transposed(shape) : shape;
    }
};

std::vector<JoinedHall> hallsToJoin(const Design& design)
{
    std::map<HallId, JoinedHall> halls;
    for (const Rack& rack : placeRacks(design)) {
        if (!rack.hall.valid())
            continue;
        const auto [entry, isNew] = halls.try_emplace(rack.hall);
        JoinedHall& hall = entry->second;
        if (isNew) {
            hall.isTransposed = rack.direction == Direction::South;
            hall.walls = hall.oriented(design.halls[rack.hall.index()].bounds);
            hall.racks = hall.oriented(rack.bounds);
            hall.firstTap = hall.oriented(tapOf(rack));
        }
        hall.racks = hall.racks.united(hall.oriented(rack.bounds));
    }
    for (Tray tray : design.trays) {
        const auto found = halls.find(hallAt(design, Box::between(tray.from, tray.to).center()));
        if (found == halls.end())
            continue;
        tray.from = found->second.oriented(tray.from);
        tray.to = found->second.oriented(tray.to);
        if (tray.from.xM == tray.to.xM)
            found->second.crossTrays.push_back(tray);
    }
    return mapped(halls, [](auto& entry) { return std::move(entry.second); });
}

/// Returns the duct by which a pathway leaves a hall. It continues the cross tray nearest the middle of the racks. That
/// tray is then removed from `hall`, so that the other pathway gets a different one.
Tray takeExit(JoinedHall& hall, bool goesNorth, PlaneSet planes, double setbackM)
{
    const auto offM = [&](const Tray& tray) {
        return tray.planes.bits == 0 || tray.planes == planes ? std::abs(tray.from.xM - hall.racks.center().xM)
                                                              : HUGE_VAL;
    };
    Point inside = hall.firstTap;
    if (const auto tray = std::ranges::min_element(hall.crossTrays, {}, offM);
        tray != hall.crossTrays.end() && std::isfinite(offM(*tray))) {
        inside = {tray->from.xM,
                  goesNorth ? std::min(tray->from.yM, tray->to.yM) : std::max(tray->from.yM, tray->to.yM)};
        hall.crossTrays.erase(tray);
    }
    const Point outside{inside.xM, goesNorth ? hall.walls.yM - setbackM : hall.walls.bottomM() + setbackM};
    return {.from = hall.oriented(inside) + Point{}, .to = hall.oriented(outside) + Point{}};
}

/// The distance from a duct to a wall. It is at most a third of the narrowest street, so that the two pathways stay
/// apart.
double setbackFor(const std::vector<Hall>& halls)
{
    double setbackM = usualSetbackM;
    for (auto a = halls.begin(); a != halls.end(); ++a) {
        for (auto b = halls.begin(); b != a; ++b) {
            const Box both = a->bounds.united(b->bounds);
            const double gapM = std::max(both.widthM - a->bounds.widthM - b->bounds.widthM,
                                         both.depthM - a->bounds.depthM - b->bounds.depthM);
            setbackM = std::min(setbackM, gapM / 3);
        }
    }
    return std::max(standard::tileM, std::floor(setbackM * 10) / 10);
}

} // namespace

PlaneSet planesOfPathway(std::size_t pathway, int planes)
{
    PlaneSet set;
    for (std::size_t plane = pathway; planes > 1 && std::cmp_less(plane, planes); plane += 2)
        set.bits |= 1U << plane;
    return set;
}

void appendTrays(Design& design, std::vector<Tray> trays)
{
    std::set<std::string> taken;
    for (const Tray& tray : design.trays)
        taken.insert(lowercase(tray.name));
    std::array<int, enumCount<TrayKind>> lastNumbers{};
    for (Tray& tray : trays) {
        do
            tray.name = fmt::format("{}-{}", nameOf(tray.kind), ++lastNumbers[indexOf(tray.kind)]);
        while (taken.contains(tray.name));
        design.trays.push_back(std::move(tray));
    }
}

void keepAllAutomaticTrays(Design& design)
{
    std::vector<Tray> trays;
    for (const TrayLine& line : layTrays(design, placeRacks(design)).lines)
        if (line.kind == LineKind::Automatic && line.fromMm < line.toMm)
            trays.push_back({.from = line.pointAt(line.fromMm), .to = line.pointAt(line.toMm)});
    appendTrays(design, std::move(trays));
}

void extendPathwaysToAllRows(Design& design)
{
    std::map<std::pair<HallId, Direction>, Box> taps;
    for (const Rack& rack : placeRacks(design)) {
        const Box tap = Box::between(tapOf(rack), tapOf(rack));
        Box& all = taps.try_emplace({rack.hall, rack.direction}, tap).first->second;
        all = all.united(tap);
    }
    for (Tray& tray : design.trays) {
        const Box line = Box::between(tray.from, tray.to);
        const HallId hall = hallAt(design, line.center());
        const Direction ofCrossedRows = line.widthM == 0 ? Direction::East : Direction::South;
        const auto rows = taps.find({hall, ofCrossedRows});
        if (tray.kind == TrayKind::Duct || tray.planes.bits == 0 || !hall.valid() || rows == taps.end())
            continue;
        const Box reach = line.united(rows->second);
        tray.from = ofCrossedRows == Direction::East ? Point{line.xM, reach.yM} : Point{reach.xM, line.yM};
        tray.to = ofCrossedRows == Direction::East ? Point{line.xM, reach.bottomM()} : Point{reach.rightM(), line.yM};
    }
}

void layDucts(Design& design, DuctExits style)
{
    std::erase_if(design.trays, [](const Tray& tray) { return tray.kind == TrayKind::Duct; });
    if (hallsToJoin(design).size() < 2)
        return;
    keepAllAutomaticTrays(design);
    std::vector<JoinedHall> halls = hallsToJoin(design);
    Box site = halls.front().oriented(halls.front().walls);
    for (const JoinedHall& hall : halls)
        site = site.united(hall.oriented(hall.walls));
    const bool areOpposite = style == DuctExits::OppositeWalls;
    for (const std::size_t pathway : {0, 1}) {
        const PlaneSet planes = planesOfPathway(pathway, planesOfTrays(design));
        const double setbackM = setbackFor(design.halls) / (areOpposite || pathway == 1 ? 1 : 2);
        std::vector<Tray> ducts;
        std::vector<Point> exits;
        for (JoinedHall& hall : halls) {
            const bool goesNorth =
                areOpposite ? pathway == 0 : hall.walls.center().yM > hall.oriented(site).center().yM;
            exits.push_back(ducts.emplace_back(takeExit(hall, goesNorth, planes, setbackM)).to);
        }
        std::vector<Point> corners;
        for (const Hall& hall : design.halls) {
            if (!areOpposite || pathway == 0)
                corners.push_back(hall.bounds.grown(setbackM).corner() + Point{});
            if (!areOpposite || pathway == 1)
                corners.push_back(hall.bounds.grown(setbackM).farCorner() + Point{});
        }
        for (const auto& [from, to] : routeDucts(exits, corners, design.halls))
            ducts.push_back({.from = from, .to = to});
        for (Tray& duct : ducts)
            duct = {{}, TrayKind::Duct, duct.from, duct.to, sizeFor(LineKind::Duct, 0), planes};
        appendTrays(design, std::move(ducts));
    }
}

RoutedDesign routeLinks(const Design& design, const Fabric* like)
{
    validate(design);
    RoutedDesign routed{compile(std::make_shared<const Design>(design), like)};
    routed.cabling = cable(routed.fabric);
    return routed;
}

RoutedDesign sizeTrays(Design& design, const Fabric* like)
{
    // Routing depends on whether a duct has a size, so give every duct one first.
    for (Tray& tray : design.trays)
        if (tray.kind == TrayKind::Duct)
            tray.size = sizeFor(LineKind::Duct, 0);
    RoutedDesign routed = routeLinks(design, like);
    IdVector<LineId, FullestPlace> places = findFullestPlaces(routed.fabric, routed.cabling);
    const TrayNetwork& trays = routed.cabling.trays;
    bool hasOverfullAutomaticTray = false;
    for (const LineId line : places.ids())
        hasOverfullAutomaticTray =
            hasOverfullAutomaticTray || (trays.lines[line].kind == LineKind::Automatic && places[line].fill > 1);
    if (hasOverfullAutomaticTray) {
        keepAllAutomaticTrays(design);
        routed = routeLinks(design, &routed.fabric);
        places = findFullestPlaces(routed.fabric, routed.cabling);
    }

    const auto sizeOf = [&](LineId line) { return sizeFor(trays.lines[line].kind, places[line].cablesM2); };
    for (std::size_t tray = 0; tray < design.trays.size(); ++tray)
        design.trays[tray].size = sizeOf(LineId(tray));
    Racks racks = routed.fabric.racks;
    for (const RackId rack : racks.ids())
        racks[rack].tray = sizeOf(trays.stops[trays.rackStops[rack]].line);
    setRacks(design, racks);
    return routed;
}

void growOverfullTrays(Design& design)
{
    const RoutedDesign routed = routeLinks(design, nullptr);
    const IdVector<LineId, FullestPlace> places = findFullestPlaces(routed.fabric, routed.cabling);
    const TrayNetwork& trays = routed.cabling.trays;
    const auto grow = [&](TraySize& size, LineId line) {
        if (size.isStated() && places[line].fill > 1)
            size = sizeFor(trays.lines[line].kind, places[line].cablesM2);
    };
    for (std::size_t tray = 0; tray < design.trays.size(); ++tray)
        grow(design.trays[tray].size, LineId(tray));
    Racks racks = routed.fabric.racks;
    for (const RackId rack : racks.ids())
        grow(racks[rack].tray, trays.stops[trays.rackStops[rack]].line);
    setRacks(design, racks);
}

RoutedDesign joinHalls(Design& design)
{
    layDucts(design, DuctExits::OppositeWalls);
    RoutedDesign routed = sizeTrays(design);
    if (routed.cabling.problems.empty() || std::ranges::count(design.trays, TrayKind::Duct, &Tray::kind) == 0)
        return routed;
    layDucts(design, DuctExits::TowardMiddle);
    return sizeTrays(design);
}

} // namespace fabricscape
