#pragma once

#include "model/pattern/traffic_pattern.h"

namespace fabricscape {

/// "Ring", "Tree".
std::string_view titleOf(TrafficShape shape);
/// "One ring"; empty for a shape that has no such part to follow.
std::string_view strandTitleOf(TrafficShape shape);
/// What the pattern does, how much of it needs the network, and how it is grouped, a sentence each.
std::vector<std::string> describePattern(const Fabric& fabric, const TrafficPattern& pattern);
/// "Pod 3", "R12–R24", "R7-server2", or a GPU's number.
std::string nameOfMember(const Fabric& fabric, const TrafficPattern& pattern, std::size_t member);

} // namespace fabricscape
