#pragma once

#include "model/bill/bill.h"

/// What coolant units and power feeds give the racks that they serve.
namespace fabricscape {

/// A coolant distribution unit for a row. The figures are second-hand, and the price an estimate.
namespace coolant {
constexpr double capacityW = 2e6;
constexpr double widthM = 0.75;
constexpr double drawW = 12'000;
constexpr double costUsd = 250'000;
/// The fraction of a liquid-cooled rack's heat that the coolant removes. Air takes the rest.
constexpr double shareOfHeat = 0.9;
} // namespace coolant

bool isLiquidCooled(const RackType& type, const Design& design);
std::int64_t countPlant(const Design& design, PlantKind kind);
/// What the racks and coolant units in each hall draw, which is what its power limit is for.
std::vector<double> hallDrawsW(const Fabric& fabric, const Bill& bill);

struct Supply {
    /// Racks that need this kind of unit but that no unit serves, in order.
    std::vector<RackId> unserved;
    std::vector<RackId> starved; ///< Racks whose units have too little capacity left for them, in order.
};

/// The racks draw on their units in the order of their numbers. `remaining` has the share of its capacity that each
/// unit of the design's plant keeps; if it is empty, all are whole.
Supply assessSupply(const Fabric& fabric, const Bill& bill, PlantKind kind, std::span<const double> remaining = {});

} // namespace fabricscape
