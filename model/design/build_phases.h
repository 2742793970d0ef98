#pragma once

#include "model/design/racks.h"

namespace fabricscape {

/// A build phase is a label on racks, counted from 1. Everything else is built with the first rack that needs it.

/// Returns 1 for a design that is built all at once.
int countBuildPhases(const Design& design);
std::string buildPhaseName(const Design& design, int phase);
/// Returns the phase with that number or name. Refuses one that the design does not have.
int requireBuildPhase(const Design& design, std::string_view numberOrName);
void validateBuildPhases(const Design& design);

/// Returns the earliest build phase among the racks that the unit serves, or 1 if it serves none.
int buildPhaseOf(const PlantUnit& unit, const Racks& racks);
/// Returns the earliest build phase among each hall's racks. An empty hall opens in phase 1.
std::vector<int> openingPhasesOfHalls(const Design& design, const Racks& racks);

/// Returns the design without the rows and plant of later phases. All halls, trays and layers are kept. Compiling the
/// result would wire it afresh, so use `clusterByPhase` to see what really stands at the end of a phase.
Design designByPhase(const Design& design, int phase);

} // namespace fabricscape
