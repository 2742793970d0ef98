#pragma once

#include "model/parts/parts.h"

namespace fabricscape {

/// The system's own inside. One that describes none gets the plainest of its kind, as large as its domain: one switch
/// with one link from each GPU, a full mesh, or a cube.
Inside insideOf(const SystemPart& system);

/// How many scale-up links one GPU of a full enclosure has.
int scaleUpLinksPerGpu(const SystemPart& system);
/// How many enclosures its hardware must join to hold one domain.
int enclosuresPerDomain(const SystemPart& system);

/// Gives a system that has no inside that of `known`, if their servers and kinds agree.
void takeInsideFrom(const SystemPart& known, SystemPart& system);

/// Refuses figures that contradict each other. The message starts with the key that is wrong.
void validateSystem(const SystemPart& system);

} // namespace fabricscape
