#pragma once

#include "model/edit/rack_edits.h"

namespace fabricscape {

/// These change only when racks are built, so no rack and no cable moves.

/// Gives the design this many phases, and assigns its racks to them as the planner does.
void planBuildPhases(Design& design, int phases);
/// If any of the racks holds servers, the switches follow as in `bringSwitchesInTime`. Racks of switches alone go where
/// they are put.
void setBuildPhase(Design& design, const RackNumbers& racks, int phase);
/// See `giveEachPhaseItsSwitches`.
void bringSwitchesInTime(Design& design);

} // namespace fabricscape
