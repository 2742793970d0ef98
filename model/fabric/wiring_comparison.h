#pragma once

#include "model/fabric/findings.h"

namespace fabricscape {

/// The cables that differ. A cable has moved if one end, or both its devices, are as planned. A port that either side
/// does not name is taken to be right. Refuses two fabrics that share no device's name.
std::vector<Finding> compareWiring(const Fabric& plan, const Fabric& capture);

} // namespace fabricscape
