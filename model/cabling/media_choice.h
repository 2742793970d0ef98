#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// The links of each connected set of cages, in the order of their first links.
Grouped<LinkId> linksBySet(const Fabric& fabric);

/// Chooses the medium of every cable and cage from the cables' lengths. Links that no medium reaches become Problems.
void chooseMedia(const Fabric& fabric, const Grouped<LinkId>& sets, Cabling& cabling);

} // namespace fabricscape
