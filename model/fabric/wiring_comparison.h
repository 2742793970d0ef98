#pragma once

#include "model/fabric/findings.h"

namespace fabricscape {

/// Returns the cables that differ between plan and capture. A cable counts as moved if one of its ends, or both of its
/// devices, are as planned. A port that either side does not name is assumed to be right. Refuses two fabrics that have
/// no device name in common.
std::vector<Finding> compareWiring(const Fabric& plan, const Fabric& capture);

} // namespace fabricscape
