#include "model/design/fixtures.h"

namespace fabricscape {

std::string nameOf(const KeepOut& keepOut)
{
    return "keepout-" + std::to_string(keepOut.number);
}

std::string nameOf(const DimensionLine& line)
{
    return "dimension-" + std::to_string(line.number);
}

std::vector<Fixture> fixturesOf(const Design& design)
{
    std::vector<Fixture> fixtures;
    for (const Hall& hall : design.halls)
        for (const KeepOut& keepOut : hall.keepOuts)
            fixtures.push_back(
                {.name = nameOf(keepOut), .bounds = hall.placeOf(keepOut), .keepOut = &keepOut, .hall = &hall});
    for (const DimensionLine& line : design.dimensionLines)
        fixtures.push_back({.name = nameOf(line), .bounds = Box::between(line.from, line.to), .line = &line});
    for (const PlantUnit& unit : design.plant)
        fixtures.push_back({.name = unit.name(), .bounds = unit.bounds, .unit = &unit});
    return fixtures;
}

std::vector<Fixture> fixturesNamed(const Design& design, std::span<const std::string> names)
{
    std::set<std::string> wanted;
    for (const std::string& name : names)
        wanted.insert(lowercase(trimmed(name)));
    std::vector<Fixture> fixtures = fixturesOf(design);
    std::erase_if(fixtures, [&](const Fixture& fixture) { return !wanted.contains(fixture.name); });
    return fixtures;
}

Facing wallOf(const KeepOut& door, const Hall& hall)
{
    const Box& place = door.bounds;
    return std::min({std::pair(place.yM, Facing::North),
                     {hall.bounds.widthM - place.rightM(), Facing::East},
                     {hall.bounds.depthM - place.bottomM(), Facing::South},
                     {place.xM, Facing::West}})
        .second;
}

} // namespace fabricscape
