#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

/// "the all-to-all", "a training step": the workload, inside a sentence.
std::string nounOf(const Workload& workload);
/// "All-to-all", "Training step".
std::string titleOf(const Workload& workload);

/// What the snapshot's workload and failures come to, in a few sentences. `isBrief` is for an audience: it leaves
/// out the names of devices and the remarks on the method.
std::string describeVerdict(const Snapshot& snapshot, bool isBrief = false);

/// "all on scale-up", "35% over the network".
std::string describeExpertPath(double shareOnNetwork);
std::string describeNeed(const std::optional<NetworkNeed>& need, double share);
/// Names and values, for a table.
std::vector<std::pair<std::string, std::string>> factsOf(const Cluster& cluster, const Job& job, const Step& step);

} // namespace fabricscape
