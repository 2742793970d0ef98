#pragma once

#include "model/design/racks.h"

namespace fabricscape {

/// A build phase is a label on racks, counted from 1. Everything else is built with the first rack that needs it.

/// 1 for a design that is built at once.
int countBuildPhases(const Design& design);
std::string buildPhaseName(const Design& design, int phase);
/// Gives the phase of that number or name, and refuses one that the design does not have.
int requireBuildPhase(const Design& design, std::string_view numberOrName);
void validateBuildPhases(const Design& design);

/// That of the first rack that it serves.
int buildPhaseOf(const PlantUnit& unit, const Racks& racks);
/// For each hall, that of its first rack. An empty hall is there from the start.
std::vector<int> openingPhasesOfHalls(const Design& design, const Racks& racks);

/// Without the rows and the plant of later phases. It keeps all halls, trays and layers. Compiling it would wire it
/// anew, so what stands at the end of a phase comes from `clusterByPhase`.
Design designByPhase(const Design& design, int phase);

} // namespace fabricscape
