#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// Adds a problem for each layer and cause among `links`: no medium reaches, the loss budget is overrun, or a coherent
/// module sits where it cannot work. Their media must be chosen already.
void reportReach(const Fabric& fabric, std::span<const LinkId> links, Cabling& cabling);

} // namespace fabricscape
