#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

struct CabledFabric {
    Fabric fabric;
    Cabling cabling;
};

/// What stands at the end of a build phase: the racks up to that phase, and the links between them. Every device, port,
/// cable, route and name is as in the finished design, but the ids are new. The problems of wiring and cabling are
/// those of the finished design too.
CabledFabric maskByPhase(const Fabric& finished, const Cabling& cabling, int phase);

} // namespace fabricscape
