#pragma once

#include "model/design/box_index.h"
#include "model/design/racks.h"

namespace fabricscape {

/// The floor that racks and plant take. Keep-outs count too, unless they are only columns.
BoxIndex takenFloor(const Design& design);

} // namespace fabricscape
