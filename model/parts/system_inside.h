#pragma once

#include "model/parts/parts.h"

namespace fabricscape {

/// Returns the system's scale-up hardware. A system that describes none gets the simplest of its kind, as large as its
/// domain: one switch with one link from each GPU, a full mesh, or a cube.
Inside insideOf(const SystemPart& system);

/// How many scale-up links one GPU of a full enclosure has.
int scaleUpLinksPerGpu(const SystemPart& system);
/// How many enclosures its hardware must join to hold one domain.
int enclosuresPerDomain(const SystemPart& system);

/// If `system` describes no inside, copies it from `known`, provided that their servers and scale-up kinds match.
void takeInsideFrom(const SystemPart& known, SystemPart& system);

/// Refuses figures that contradict each other. The message starts with the key that is wrong.
void validateSystem(const SystemPart& system);

} // namespace fabricscape
