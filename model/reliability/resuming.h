#pragma once

#include "model/workload/workload.h"

namespace fabricscape {

/// A stopped workload starts again on the racks that have no GPU cut off. Returns how much the damage slows it there:
/// 0.5 if it takes half as long again. It is 0 if the workload cannot run on those racks.
double slowdownOnResuming(const Cluster& cluster, const Workload& workload, const Damage& damage, const Run& healthy,
                          const Run& stopped);

} // namespace fabricscape
