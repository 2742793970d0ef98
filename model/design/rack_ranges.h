#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fabricscape {

/// Racks by their numbers, as the first and the last of each run.
using RackRanges = std::vector<std::pair<int, int>>;

/// "1-32, 40", with or without the R of their names.
RackRanges parseRackRanges(std::string_view text);
std::string formatRackRanges(const RackRanges& ranges);
/// The fewest runs that hold just these numbers.
RackRanges rangesOf(std::vector<int> numbers);

} // namespace fabricscape
