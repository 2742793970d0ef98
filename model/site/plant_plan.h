#pragma once

#include "model/bill/plant_supply.h"

namespace fabricscape {

/// Consecutive racks and the units that serve them together.
struct SupplyGroup {
    std::size_t firstRack = 0; ///< Index into the loads that it was formed from.
    std::size_t racks = 0;
    int units = 0; ///< The count includes spares.
    double unitCapacityW = 0;
};

/// Coolant units are sized for all of their racks' power, so the share that air takes is their margin.
std::vector<SupplyGroup> formCoolantLoops(std::span<const double> racksW, Redundancy redundancy);

/// The next free number in a series.
int nextPlantNumber(const Design& design, PlantKind kind);

/// Adds power feeds, along the outside of the hall, for the racks that have none. With one spare, four feeds share a
/// load that three can carry. `fabric` and `bill` must belong to `design`.
void addPowerFeeds(Design& design, const Fabric& fabric, const Bill& bill, Redundancy redundancy);

} // namespace fabricscape
