#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// "8 leaves, in 2 racks": so many switches like `example`, in racks as full as the design's own, or as they can be.
std::string describeSwitchesToAdd(const Fabric& fabric, std::int64_t count, Role role, const SwitchPart& example);

} // namespace fabricscape
