#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

/// Works out the effect of the snapshot's failures until they are repaired, given a recovery method. A job that is only
/// slowed keeps running as it is. A stopped job resumes without the GPUs that are cut off, and also without the rest of
/// their model replicas unless it has spares, and runs as fast as the damage then allows. Empty if the workload does
/// not run even when healthy.
std::optional<Incident> incidentOf(const Snapshot& snapshot, Recovery recovery);
/// The cost of the incident under the design's own recovery method. Empty if there is no incident or no price.
std::optional<double> incidentUsdOf(const Snapshot& snapshot);

} // namespace fabricscape
