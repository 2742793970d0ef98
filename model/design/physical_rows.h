#pragma once

#include "model/design/racks.h"

namespace fabricscape {

/// Racks and coolant units that stand in one line, with no gap wide enough to walk through.
struct PhysicalRow {
    Box bounds;
    Direction direction = Direction::East;
    std::vector<RackId> racks; ///< From its west or north end; there is at least one.

    double lengthM() const { return direction == Direction::East ? bounds.widthM : bounds.depthM; }
};

/// A saved Row holds racks of one type and group, so one physical row is usually several of them.
std::vector<PhysicalRow> findPhysicalRows(const Design& design, const Racks& racks);
/// The racks of the physical row that this one stands in.
std::vector<RackId> racksInRowOf(const Design& design, const Racks& racks, RackId rack);

} // namespace fabricscape
