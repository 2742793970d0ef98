#pragma once

#include "model/design/design.h"

namespace fabricscape {

using HallId = Id<Hall>;
using RackTypeId = Id<RackType>;
using RackId = Id<struct Rack>;

/// One rack of a row, on the floor.
struct Rack {
    int number = 0;
    RackTypeId type;
    Box bounds;
    Direction direction = Direction::East;
    Groups groups;
    HallId hall;   ///< The first hall that holds its center; invalid outside all halls.
    int plane = 0; ///< `plane`, `facing` and `tray` are copied from the rack's row.
    Facing facing = Facing::Unstated;
    TraySize tray;
    int buildPhase = 1;
};

using Racks = IdVector<RackId, Rack>;

/// Every rack of a valid design, in the order of their numbers.
Racks placeRacks(const Design& design);
/// Rewrites the rows to hold exactly these racks, which are in the order of their numbers.
void setRacks(Design& design, const Racks& racks);
/// The number for a new rack. A deleted rack's number is never given to another.
int nextRackNumber(const Design& design);
Box footprint(const RackType& type, Point corner, Direction direction);
/// The corner of the rack that would stand at `index` in the row.
Point cornerAt(const Row& row, const RackType& type, int index);
HallId hallAt(const Design& design, Point point);
/// Invalid when no hall has that name.
HallId findHall(const Design& design, std::string_view name);
/// Like `findHall`, but refuses if there is no such hall. Edits use this.
HallId requireHall(const Design& design, std::string_view name);
/// Invalid when no rack has that number.
RackId findRack(const Racks& racks, int number);
/// Returns the racks in the ranges, skipping numbers that no rack has.
std::vector<RackId> racksIn(const Racks& racks, const RackRanges& ranges);
std::string rackName(int number);
/// Returns 12 for "R12", and 0 for text that is not a rack's name.
int rackNumberIn(std::string_view name);
/// "Hall A" to "Hall Z", then "Hall AA".
std::string hallNameAt(std::size_t index);

} // namespace fabricscape
