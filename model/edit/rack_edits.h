#pragma once

#include "model/design/racks.h"

/// Edits change a valid design in place, and may refuse. Racks are given by their numbers, in order.
namespace fabricscape {

using RackNumbers = std::vector<int>;

/// Rows of one rack type, side by side with an aisle between each two. They face each other in pairs.
struct RackBlock {
    std::string type;
    Point corner;
    Direction direction = Direction::East;
    int racksPerRow = 1;
    int rows = 1;
};

/// From one row of this type to the next: its depth and an aisle.
double rowPitchM(const RackType& type);
/// The new racks join the unit, pod and build phase of the racks that they stand among, if there are any.
RackNumbers addRacks(Design& design, const RackBlock& block);
void moveRacks(Design& design, const RackNumbers& racks, Point by);
/// Also forgets the links that were drawn or changed by hand at those racks.
void deleteRacks(Design& design, const RackNumbers& racks);
/// Rotates the racks a quarter turn clockwise about their common center.
void rotateRacks(Design& design, const RackNumbers& racks);
/// Each stays where it is, and faces the other way.
void turnRacksAround(Design& design, const RackNumbers& racks);

enum class Side : std::uint8_t { West, East, North, South };

constexpr auto enumNames(Side)
{
    return namesInOrder("west", "east", "north", "south");
}

/// Racks that touch move together, so that rows line up rather than pile up.
void alignRacks(Design& design, const RackNumbers& racks, Side side);

/// Makes the racks a new unit, block or pod. Scope::Campus takes them out of all groups.
void groupRacks(Design& design, const RackNumbers& racks, Scope scope);
void setRackType(Design& design, const RackNumbers& racks, const std::string& type);

/// Ensures that `nextRackNumber` returns at least `next`.
void retireRackNumbersBelow(Design& design, int next);
Racks chosenRacks(const Design& design, const RackNumbers& racks);
RackNumbers numbersOf(const Racks& racks);
/// `racks` must not be empty.
Box boundsOf(const Racks& racks);
/// Rounds the point to the nearest half tile.
Point snapped(Point point);
/// The racks of the unbroken row that this one stands in. A coolant unit does not break a row.
RackNumbers rowOfRack(const Design& design, const Racks& racks, RackId rack);

} // namespace fabricscape
