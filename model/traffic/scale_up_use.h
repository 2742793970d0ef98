#pragma once

#include "model/traffic/demands.h"

namespace fabricscape {

/// Bytes over one GPU's scale-up links.
struct ScaleUpUse {
    double sent = 0;
    double received = 0;
    /// The share of its scale-up bandwidth that leads to its partners; below 1 in a mesh that is used in part.
    double usableShare = 1;
};

/// Sums the demands for each GPU, without listing the pairs of a pattern.
IdVector<GpuId, ScaleUpUse> scaleUpUseOf(const Fabric& fabric, const DomainDemands& demands);

} // namespace fabricscape
