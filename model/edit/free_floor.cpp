#include "model/edit/free_floor.h"

namespace fabricscape {

BoxIndex takenFloor(const Design& design)
{
    std::vector<Box> boxes;
    for (const Rack& rack : placeRacks(design))
        boxes.push_back(rack.bounds);
    for (const PlantUnit& unit : design.plant)
        boxes.push_back(unit.bounds);
    for (const Hall& hall : design.halls)
        for (const KeepOut& keepOut : hall.keepOuts)
            if (keepOut.kind != KeepOutKind::Column)
                boxes.push_back(hall.placeOf(keepOut));
    return BoxIndex(std::move(boxes));
}

} // namespace fabricscape
