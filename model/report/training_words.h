#pragma once

#include "model/training/advice.h"

namespace fabricscape {

std::string describeNeed(const std::optional<NetworkNeed>& need, double share);
/// Names and values, for a table.
std::vector<std::pair<std::string, std::string>> factsOf(const Cluster& cluster, const Job& job, const Step& step);

} // namespace fabricscape
