#pragma once

#include "model/reliability/risks.h"

namespace fabricscape {

/// The kinds of scale-up link, chip and tray, not tried yet. Assemblies are alike if they have the same layout and as
/// many of the workload's GPUs. The part that stands for a kind is the busiest, in the busiest of them.
std::vector<Risk> listScaleUpRisks(const Trials& trials);

} // namespace fabricscape
