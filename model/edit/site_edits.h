#pragma once

#include "model/design/fixtures.h"
#include "model/design/racks.h"

/// Edits of buildings and fixtures. Those that make fixtures give their names.
namespace fabricscape {

using FixtureNames = std::vector<std::string>;

/// Square columns, centered in their hall. With a pitch of 0 there are none.
struct ColumnGrid {
    Point pitch;
    double sideM = standard::tileM;
};

/// Identical buildings in a grid.
struct Buildings {
    std::string firstName = "Building 1";
    int count = 1;
    Point size{120, 60};
    double powerLimitW = standard::hallPowerW; ///< The limit per building.
    double floorLoadPa = standard::strongFloorLoadPa;
    double streetM = 42;
    ColumnGrid columns;
};

/// Places the buildings south of everything already on the site.
void addBuildings(Design& design, const Buildings& buildings);
/// The first name that no hall has, counting on from `name`: "Building 2", "Hall B", "North 2".
std::string nextHallName(const Design& design, const std::string& name);
/// Replaces the hall's columns.
void setColumnGrid(Design& design, HallId hall, const ColumnGrid& grid);

/// The keep-outs' bounds are in site coordinates. Refuses one whose center is outside the halls.
FixtureNames addKeepOuts(Design& design, std::vector<KeepOut> keepOuts);
/// A door in the wall nearest to `place`, with its bounds on the site. Empty without halls.
std::optional<KeepOut> doorNear(const Design& design, Point place);
std::string addDimensionLine(Design& design, Point from, Point to);

/// A keep-out goes to the hall that it ends up in.
void moveFixtures(Design& design, const FixtureNames& names, Point by);
void deleteFixtures(Design& design, const FixtureNames& names);
/// Returns the keep-outs among the named fixtures, with their bounds in site coordinates.
std::vector<KeepOut> keepOutsNamed(const Design& design, const FixtureNames& names);

} // namespace fabricscape
