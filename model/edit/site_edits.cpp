#include "model/edit/site_edits.h"

#include "model/base/quantity.h"
#include "model/edit/rack_edits.h"
#include "model/site/hall_layout.h"

namespace fabricscape {
namespace {

/// The width of a double door that a rack can pass through.
constexpr double doorWidthM = 2.4;

std::string followingName(std::string name)
{
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::size_t width = name.size() - digits;
    if (width > 0 && width < 9)
        return fmt::format("{}{:0{}}", name.substr(0, digits), std::stoi(name.substr(digits)) + 1, width);
    if (name.size() > 1 && name[name.size() - 2] == ' ' && name.back() >= 'A' && name.back() < 'Z') {
        ++name.back();
        return name;
    }
    return name + " 2";
}

void requireRoomForKeepOuts(double count)
{
    if (count > limits::keepOuts)
        refuse("{} would be over the limit of {}", counted(count, "keep-out"), formatCount(limits::keepOuts));
}

} // namespace

std::string nextHallName(const Design& design, const std::string& name)
{
    std::set<std::string> taken;
    for (const Hall& hall : design.halls)
        taken.insert(lowercase(hall.name));
    std::string next = name;
    while (taken.contains(lowercase(next)))
        next = followingName(next);
    return next;
}

void addBuildings(Design& design, const Buildings& buildings)
{
    if (design.halls.size() + buildings.count > limits::halls)
        refuse("that is over the limit of {} halls", formatCount(limits::halls));
    Point corner;
    if (!design.halls.empty()) {
        Box all = design.halls.front().bounds;
        for (const Hall& hall : design.halls)
            all = all.united(hall.bounds);
        corner = snapped({all.xM, all.bottomM() + buildings.streetM});
    }
    Design one{.halls = {{buildings.firstName,
                          {0, 0, buildings.size.xM, buildings.size.yM},
                          buildings.powerLimitW,
                          {},
                          buildings.floorLoadPa}}};
    setColumnGrid(one, HallId(0), buildings.columns);
    requireRoomForKeepOuts(1.0 * one.halls.front().keepOuts.size() * buildings.count);
    for (KeepOut& column : one.halls.front().keepOuts)
        column.number = 0;

    const Point plot = buildings.size + Point{buildings.streetM, buildings.streetM};
    const double rows = std::round(std::sqrt(buildings.count * plot.xM / plot.yM / pleasingAspect));
    const auto columns = static_cast<int>(std::ceil(buildings.count / std::max(1.0, rows)));
    for (int index = 0; index < buildings.count; ++index) {
        const int row = index / columns;
        Hall hall = one.halls.front();
        hall.name = nextHallName(design, index == 0 ? hall.name : design.halls.back().name);
        hall.bounds = hall.bounds.moved(corner + Point{index % columns * plot.xM, row * plot.yM});
        design.halls.push_back(std::move(hall));
    }
    numberKeepOuts(design);
}

void setColumnGrid(Design& design, HallId hall, const ColumnGrid& grid)
{
    Hall& owner = design.halls[hall.index()];
    std::erase_if(owner.keepOuts, [](const KeepOut& keepOut) { return keepOut.kind == KeepOutKind::Column; });
    if (grid.pitch.xM == 0 || grid.pitch.yM == 0)
        return;
    if (std::min(grid.pitch.xM, grid.pitch.yM) <= grid.sideM)
        refuse("columns of {} m must stand more than {} m apart", grid.sideM, grid.sideM);
    // No column stands at a wall. The outer spans are between half a pitch and a whole pitch long.
    const auto countIn = [](double lengthM, double pitchM) {
        return std::max(0.0, std::ceil(lengthM / pitchM - 1e-9) - 1);
    };
    const Point counts{countIn(owner.bounds.widthM, grid.pitch.xM), countIn(owner.bounds.depthM, grid.pitch.yM)};
    requireRoomForKeepOuts(counts.xM * counts.yM);
    const Point first{(owner.bounds.widthM - (counts.xM - 1) * grid.pitch.xM - grid.sideM) / 2,
                      (owner.bounds.depthM - (counts.yM - 1) * grid.pitch.yM - grid.sideM) / 2};
    for (int row = 0; row < counts.yM; ++row)
        for (int column = 0; column < counts.xM; ++column)
            owner.keepOuts.push_back(
                {Box{first.xM, first.yM, grid.sideM, grid.sideM}.moved({column * grid.pitch.xM, row * grid.pitch.yM}),
                 KeepOutKind::Column});
    numberKeepOuts(design);
}

FixtureNames addKeepOuts(Design& design, std::vector<KeepOut> keepOuts)
{
    requireRoomForKeepOuts(keepOuts.size());
    std::vector<std::pair<HallId, std::size_t>> places;
    for (KeepOut& keepOut : keepOuts) {
        const HallId hall = hallAt(design, keepOut.bounds.center());
        if (!hall.valid())
            refuse("a keep-out goes inside a hall");
        Hall& owner = design.halls[hall.index()];
        keepOut.bounds = keepOut.bounds.moved(Point{} - owner.bounds.corner());
        places.emplace_back(hall, owner.keepOuts.size());
        owner.keepOuts.push_back(keepOut);
    }
    numberKeepOuts(design);
    FixtureNames names;
    for (const auto& [hall, index] : places)
        names.push_back(nameOf(design.halls[hall.index()].keepOuts[index]));
    return names;
}

std::optional<KeepOut> doorNear(const Design& design, Point place)
{
    std::optional<KeepOut> nearest;
    for (const Hall& hall : design.halls) {
        const Box& walls = hall.bounds;
        const double sideM = std::min({doorWidthM, walls.widthM, walls.depthM});
        const double xM = std::max(walls.xM, std::min(place.xM - sideM / 2, walls.rightM() - sideM));
        const double yM = std::max(walls.yM, std::min(place.yM - sideM / 2, walls.bottomM() - sideM));
        for (const Point corner :
             {Point{xM, walls.yM}, {xM, walls.bottomM() - sideM}, {walls.xM, yM}, {walls.rightM() - sideM, yM}}) {
            const Box clearFloor = Box{0, 0, sideM, sideM}.moved(corner);
            if (!nearest || gridDistanceM(clearFloor.center(), place) < gridDistanceM(nearest->bounds.center(), place))
                nearest = {clearFloor, KeepOutKind::Door};
        }
    }
    return nearest;
}

std::string addDimensionLine(Design& design, Point from, Point to)
{
    if (from == to)
        refuse("a dimension line needs some length");
    int number = 1;
    for (const DimensionLine& line : design.dimensionLines)
        number = std::max(number, line.number + 1);
    design.dimensionLines.push_back({number, from, to});
    return nameOf(design.dimensionLines.back());
}

void moveFixtures(Design& design, const FixtureNames& names, Point by)
{
    if (by == Point{})
        return;
    const std::set<std::string> chosen(names.begin(), names.end());
    std::vector<KeepOut> keepOuts = keepOutsNamed(design, names);
    for (KeepOut& keepOut : keepOuts)
        keepOut.bounds = keepOut.bounds.moved(by);
    for (Hall& hall : design.halls)
        std::erase_if(hall.keepOuts, [&](const KeepOut& keepOut) { return chosen.contains(nameOf(keepOut)); });
    addKeepOuts(design, std::move(keepOuts));
    for (DimensionLine& line : design.dimensionLines)
        if (chosen.contains(nameOf(line)))
            line = {line.number, line.from + by, line.to + by};
    for (PlantUnit& unit : design.plant)
        if (chosen.contains(unit.name()))
            unit.bounds = unit.bounds.moved(by);
}

void deleteFixtures(Design& design, const FixtureNames& names)
{
    const std::set<std::string> chosen(names.begin(), names.end());
    for (Hall& hall : design.halls)
        std::erase_if(hall.keepOuts, [&](const KeepOut& keepOut) { return chosen.contains(nameOf(keepOut)); });
    std::erase_if(design.dimensionLines, [&](const DimensionLine& line) { return chosen.contains(nameOf(line)); });
    std::erase_if(design.plant, [&](const PlantUnit& unit) { return chosen.contains(unit.name()); });
}

std::vector<KeepOut> keepOutsNamed(const Design& design, const FixtureNames& names)
{
    std::vector<KeepOut> keepOuts;
    for (const Fixture& fixture : fixturesNamed(design, names))
        if (fixture.keepOut)
            keepOuts.push_back({fixture.bounds, fixture.keepOut->kind, fixture.keepOut->number});
    return keepOuts;
}

} // namespace fabricscape
