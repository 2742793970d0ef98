#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// Fills in the medium of every cable and cage, from the cables' lengths. What nothing reaches becomes a Problem.
void chooseMedia(const Fabric& fabric, Cabling& cabling);

} // namespace fabricscape
