#pragma once

#include "model/design/racks.h"
#include "model/recipe/service_networks.h"

/// From a sized network to the racks that each hall must hold.
namespace fabricscape {

enum class RunRole : std::uint8_t {
    Unit,         ///< A leaf group, with its leaves and coolant units.
    AmongUnits,   ///< Switches for one pod or block, which stand in its middle.
    InNetworkRows ///< Switches for several pods or blocks.
};

/// Racks that belong side by side.
struct RackRun {
    PlannedRacks racks;
    RunRole role = RunRole::Unit;
    HallId hall;
    /// The range of the hall's leaf groups that this run is, or serves.
    std::size_t firstGroup = 0;
    std::size_t groups = 0;
};

/// A network with the hall of each of its leaf groups. The groups of one hall are consecutive.
struct HousedFabric {
    FabricPlan fabric;
    std::vector<HallId> hallOfGroup;
    std::vector<HallId> topTierHalls; ///< If there are any, they share the top tier evenly.
};

struct RackPlan {
    Design design; ///< Only the parts, rack types, layers and protocol that the racks need.
    std::vector<RackRun> runs;
    std::vector<RackRanges> coolantLoops; ///< The racks that each loop serves.
};

/// Numbers the racks from `firstNumber`, in the order of the plan: each pod's units and then its switches, and last the
/// top tier. Every tier is shared among the halls of the servers below it, but the top tier only among those of the
/// first build phase. It adds the recipe's other networks. With `serversStand`, a unit is only its leaves.
RackPlan planRacks(HousedFabric housed, const Recipe& recipe, const Catalog& catalog, int firstNumber,
                   bool serversStand = false);

/// Adds coolant units to the ends of the runs that have liquid-cooled racks.
void addCoolantUnits(RackPlan& plan, const Assumptions& assumptions, Redundancy redundancy);
PlannedRack plannedCoolantUnit(std::size_t loop);

double lengthOf(std::span<const PlannedRack> racks);
double powerOf(std::span<const PlannedRack> racks);

/// A planned rack or coolant unit with its place on the site.
struct StandingRack {
    PlannedRack rack;
    Box bounds;
    Direction direction = Direction::East;
    Facing facing = Facing::Unstated;
};

/// Adds the racks to the design, which must already have their rack types.
void addStandingRacks(Design& design, std::span<const StandingRack> standing, std::span<const RackRanges> coolantLoops);

} // namespace fabricscape
