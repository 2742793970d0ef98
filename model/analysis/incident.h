#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

/// What the snapshot's failures do until they are repaired, with a way of recovering. A job that is only slowed runs on
/// as it is. One that is stopped goes on without the GPUs that are cut off, and without the rest of their copies of the
/// model unless it has spares for them. Empty if the workload does not run even when healthy.
std::optional<Incident> incidentOf(const Snapshot& snapshot, Recovery recovery);
/// With the design's own recovery. Empty also without a price.
std::optional<double> incidentUsdOf(const Snapshot& snapshot);

} // namespace fabricscape
