#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// Returns text such as "8 leaves, in 2 racks" for `count` switches like `example`. The racks are assumed to be as full
/// as the design's own, or else as full as they can be.
std::string describeSwitchesToAdd(const Fabric& fabric, std::int64_t count, Role role, const SwitchPart& example);

} // namespace fabricscape
