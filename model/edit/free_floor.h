#pragma once

#include "model/design/box_index.h"
#include "model/design/racks.h"

namespace fabricscape {

/// Indexes the floor occupied by racks, plant and keep-outs other than columns.
BoxIndex takenFloor(const Design& design);

} // namespace fabricscape
