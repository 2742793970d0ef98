#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fabricscape {

/// Runs of consecutive rack numbers, each given by its first and last number.
using RackRanges = std::vector<std::pair<int, int>>;

/// Reads text such as "1-32, 40". A number may have the R of a rack's name before it.
RackRanges parseRackRanges(std::string_view text);
std::string formatRackRanges(const RackRanges& ranges);
/// The fewest runs that hold just these numbers.
RackRanges rangesOf(std::vector<int> numbers);

} // namespace fabricscape
