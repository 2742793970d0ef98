#pragma once

#include "model/reliability/risks.h"

namespace fabricscape {

/// Lists one risk for each distinct kind of scale-up link, chip and tray, without simulating it yet. Assemblies count
/// as alike if they have the same layout and hold the same number of the workload's GPUs. Each kind is represented by
/// its busiest part in the busiest of those assemblies.
std::vector<Risk> listScaleUpRisks(const Trials& trials);

} // namespace fabricscape
