#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// What keeps GPUs from working together: GPUs without a working link, GPUs that cannot reach each other, planes that
/// are not complete by themselves, and server links that leave their hall.
std::vector<Problem> findWiringProblems(const Fabric& fabric, const Cabling& cabling);

} // namespace fabricscape
