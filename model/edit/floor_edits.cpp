#include "model/edit/floor_edits.h"

#include "model/base/error.h"
#include "model/cabling/tray_lines.h"

#include "model/site/pathways.h"
#include <set>

namespace fabricscape {
namespace {

bool endsIn(const Tray& tray, const Box& walls)
{
    return walls.contains(tray.from) != walls.contains(tray.to);
}

/// Returns the point just inside the wall that is nearest to `toward`.
Point doorOf(const Box& walls, Point toward)
{
    const Box inside = walls.grown(-std::min({standard::tileM, walls.widthM / 2, walls.depthM / 2}));
    return Point{std::clamp(toward.xM, inside.xM, inside.rightM()),
                 std::clamp(toward.yM, inside.yM, inside.bottomM())} +
           Point{};
}

void joinByDuct(Design& design, const Box& first, const Box& second)
{
    const Point to = doorOf(second, doorOf(first, second.center()));
    const Point from = doorOf(first, to);
    const Point bend{to.xM, from.yM};
    for (const Point end : {from, to})
        if (end != bend)
            appendTray(design, TrayKind::Duct, end, bend);
}

void joinToNearestHall(Design& design, HallId hall)
{
    const Box walls = design.halls[hall.index()].bounds;
    const Hall* nearest = nullptr;
    for (const Hall& other : design.halls)
        if (&other != &design.halls[hall.index()] &&
            (!nearest || gridDistanceM(other.bounds.center(), walls.center()) <
                             gridDistanceM(nearest->bounds.center(), walls.center())))
            nearest = &other;
    if (nearest)
        joinByDuct(design, walls, nearest->bounds);
}

/// Takes out the ducts that end in the hall, each with the second leg of its bend, and gives the halls that they led
/// to.
std::set<HallId> cutDucts(Design& design, const Box& walls)
{
    std::set<HallId> neighbors;
    std::vector<Point> looseEnds;
    std::erase_if(design.trays, [&](const Tray& tray) {
        if (endsIn(tray, walls))
            looseEnds.push_back(walls.contains(tray.from) ? tray.to : tray.from);
        return endsIn(tray, walls);
    });
    for (Point end : looseEnds) {
        const auto leg = std::ranges::find_if(design.trays, [&](const Tray& tray) {
            return (tray.from == end || tray.to == end) &&
                   hallAt(design, tray.from == end ? tray.to : tray.from).valid();
        });
        if (!hallAt(design, end).valid() && leg != design.trays.end()) {
            end = leg->from == end ? leg->to : leg->from;
            design.trays.erase(leg);
        }
        neighbors.insert(hallAt(design, end));
    }
    return neighbors;
}

void rejoin(Design& design, HallId hall, const std::set<HallId>& neighbors)
{
    for (const HallId neighbor : neighbors) {
        if (neighbor.valid())
            joinByDuct(design, design.halls[hall.index()].bounds, design.halls[neighbor.index()].bounds);
        else
            joinToNearestHall(design, hall);
    }
}

} // namespace

HallId addHall(Design& design, const Box& bounds)
{
    std::size_t index = 0;
    while (findHall(design, hallNameAt(index)).valid())
        ++index;
    design.halls.push_back({.name = hallNameAt(index), .bounds = bounds, .floorLoadPa = standard::strongFloorLoadPa});
    const HallId hall(design.halls.size() - 1);
    joinToNearestHall(design, hall);
    return hall;
}

RackNumbers racksInHall(const Design& design, HallId hall)
{
    Racks racks = placeRacks(design);
    std::erase_if(racks, [&](const Rack& rack) { return rack.hall != hall; });
    return numbersOf(racks);
}

HallId hallServedBy(const PlantUnit& unit, const Racks& racks)
{
    const std::vector<RackId> served = racksIn(racks, unit.racks);
    return served.empty() ? HallId() : racks[served.front()].hall;
}

void moveHall(Design& design, HallId hall, Point by)
{
    if (by == Point{})
        return;
    Box& walls = design.halls[hall.index()].bounds;
    const Racks racks = placeRacks(design);
    for (PlantUnit& unit : design.plant)
        if (hallServedBy(unit, racks) == hall)
            unit.bounds = unit.bounds.moved(by);
    moveRacks(design, racksInHall(design, hall), by);
    const std::set<HallId> neighbors = cutDucts(design, walls);
    for (Tray& tray : design.trays) {
        if (walls.contains(tray.from) && walls.contains(tray.to)) {
            tray.from = tray.from + by;
            tray.to = tray.to + by;
        }
    }
    walls = walls.moved(by);
    rejoin(design, hall, neighbors);
}

void resizeHall(Design& design, HallId hall, const Box& bounds)
{
    Hall& resized = design.halls[hall.index()];
    for (KeepOut& keepOut : resized.keepOuts)
        keepOut.bounds = keepOut.bounds.moved(resized.bounds.corner() - bounds.corner());
    const bool losesDuct = std::ranges::any_of(design.trays, [&](const Tray& tray) {
        return tray.kind == TrayKind::Duct && endsIn(tray, resized.bounds) && !endsIn(tray, bounds);
    });
    const std::set<HallId> neighbors = losesDuct ? cutDucts(design, resized.bounds) : std::set<HallId>();
    resized.bounds = bounds;
    rejoin(design, hall, neighbors);
}

void deleteHall(Design& design, HallId hall)
{
    const Box walls = design.halls[hall.index()].bounds;
    std::erase_if(design.plant, [&, racks = placeRacks(design)](const PlantUnit& unit) {
        return hallServedBy(unit, racks) == hall || walls.contains(unit.bounds);
    });
    deleteRacks(design, racksInHall(design, hall));
    cutDucts(design, walls);
    std::erase_if(design.trays, [&](const Tray& tray) { return walls.contains(tray.from) && walls.contains(tray.to); });
    design.halls.erase(design.halls.begin() + hall.index());
}

std::string appendTray(Design& design, TrayKind kind, Point from, Point to)
{
    appendTrays(design, {{.kind = kind, .from = from, .to = to}});
    return design.trays.back().name;
}

std::string addTray(Design& design, Point from, Point to)
{
    const TrayKind kind =
        hallAt(design, from).valid() && hallAt(design, from) == hallAt(design, to) ? TrayKind::Tray : TrayKind::Duct;
    if (kind == TrayKind::Tray)
        keepAutomaticTrays(design, hallAt(design, from));
    return appendTray(design, kind, from, to);
}

void keepAutomaticTrays(Design& design, HallId hall)
{
    for (const TrayLine& line : layTrays(design, placeRacks(design)).lines)
        if (line.kind == LineKind::Automatic && line.hall == hall && hall.valid())
            appendTray(design, TrayKind::Tray, line.pointAt(line.fromMm), line.pointAt(line.toMm));
}

std::optional<std::size_t> findTray(const Design& design, std::string_view name)
{
    const auto found = std::ranges::find_if(design.trays, [&](const Tray& tray) {
        return sameLetters(tray.name, name) || sameLetters(tray.name, name.substr(0, name.rfind('@')));
    });
    return found == design.trays.end() ? std::nullopt : std::optional<std::size_t>(found - design.trays.begin());
}

void scaleFloorPlan(Design& design, Point from, Point to, double trueM)
{
    const double factor = trueM / std::hypot(to.xM - from.xM, to.yM - from.yM);
    FloorPlan& plan = design.floorPlan;
    plan.corner = from + Point{(plan.corner.xM - from.xM) * factor, (plan.corner.yM - from.yM) * factor};
    plan.widthM = roundedToMillimeter(plan.widthM * factor);
}

} // namespace fabricscape
