#pragma once

#include "model/edit/rack_edits.h"

namespace fabricscape {

/// A hall after the first gets a duct to its nearest neighbor.
HallId addHall(Design& design, const Box& bounds);
/// Takes its racks, trays and plant along, and lays its ducts anew.
void moveHall(Design& design, HallId hall, Point by);
/// Leaves its racks and keep-out areas where they are.
void resizeHall(Design& design, HallId hall, const Box& bounds);
/// With its racks, its plant, its trays and the ducts that end in it.
void deleteHall(Design& design, HallId hall);
RackNumbers racksInHall(const Design& design, HallId hall);
/// That of its first rack; invalid if it serves none.
HallId hallServedBy(const PlantUnit& unit, const Racks& racks);

/// A cross tray if it stays within one hall, and otherwise a duct. Gives its name.
/// The hall's automatic cross trays become drawn ones first, so that they stay.
std::string addTray(Design& design, Point from, Point to);
/// As it is, with the next free name.
std::string appendTray(Design& design, TrayKind kind, Point from, Point to);
/// Turns the automatic cross trays of a hall into drawn ones, which can be moved and deleted.
void keepAutomaticTrays(Design& design, HallId hall);
/// Its place among the design's trays, by its name or that of a segment. The trays along rows are not among them.
std::optional<std::size_t> findTray(const Design& design, std::string_view name);

/// Scales the floor plan so that the span between two points of it is `trueM` long. The first point stays put.
void scaleFloorPlan(Design& design, Point from, Point to, double trueM);

} // namespace fabricscape
