#pragma once

#include "model/edit/rack_edits.h"

namespace fabricscape {

/// A hall after the first gets a duct to its nearest neighbor.
HallId addHall(Design& design, const Box& bounds);
/// Moves the hall with its racks, trays and plant, and lays its ducts again.
void moveHall(Design& design, HallId hall, Point by);
/// Leaves its racks and keep-out areas where they are.
void resizeHall(Design& design, HallId hall, const Box& bounds);
/// Also deletes the hall's racks, plant and trays, and the ducts that end in it.
void deleteHall(Design& design, HallId hall);
RackNumbers racksInHall(const Design& design, HallId hall);
/// Returns the hall of the first rack that the unit serves; invalid if it serves none.
HallId hallServedBy(const PlantUnit& unit, const Racks& racks);

/// Adds a cross tray if the line stays within one hall, and otherwise a duct. Returns its name. The hall's automatic
/// cross trays are first turned into drawn ones, so that they stay.
std::string addTray(Design& design, Point from, Point to);
/// Adds exactly this tray under the next free name, and changes no other tray.
std::string appendTray(Design& design, TrayKind kind, Point from, Point to);
/// Turns the automatic cross trays of a hall into drawn ones, which can be moved and deleted.
void keepAutomaticTrays(Design& design, HallId hall);
/// Returns a tray's index in the design, given its name or a segment's. The trays along rows have no index.
std::optional<std::size_t> findTray(const Design& design, std::string_view name);

/// Scales the floor plan so that the span between two points of it is `trueM` long. The first point stays put.
void scaleFloorPlan(Design& design, Point from, Point to, double trueM);

} // namespace fabricscape
