#pragma once

#include "model/site/rack_runs.h"

namespace fabricscape {

/// Racks that are to be added to a floor on which others stand.
struct RacksToPlace {
    PlannedRacks racks;
    /// The new racks go as near to these as they can. There is at least one, and all are in one hall.
    std::vector<RackId> served;
    /// The new racks continue the rows of `served` if there is room, and never leave that hall.
    bool extendsRows = false;
};

/// Finds places that keep the planner's rules: rows break by 16 m, and aisles, the way along the walls and keep-outs
/// stay clear. New rows face each other in pairs. `vacated` are racks that were just removed, whose places may be used
/// again. Refuses if there is too little free floor.
std::vector<StandingRack> placeOnDrawnFloor(const Design& design, const Racks& racks, const Racks& vacated,
                                            std::vector<RacksToPlace> wanted);

} // namespace fabricscape
