#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// The links of each connected set of cages, in the order of their first links.
Grouped<LinkId> linksBySet(const Fabric& fabric);

/// Fills in the medium of every cable and cage, from the cables' lengths. What nothing reaches becomes a Problem.
void chooseMedia(const Fabric& fabric, const Grouped<LinkId>& sets, Cabling& cabling);

} // namespace fabricscape
