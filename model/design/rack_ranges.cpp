#include "model/design/rack_ranges.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/design/design.h"

#include <sstream>

namespace fabricscape {

RackRanges parseRackRanges(std::string_view text)
{
    std::string plain = lowercase(text);
    std::erase(plain, 'r');
    std::istringstream parts(plain);
    RackRanges ranges;
    for (std::string part; std::getline(parts, part, ',');)
        if (!trimmed(part).empty())
            ranges.emplace_back(parseCount(part.substr(0, part.find('-')), 1, limits::rackNumber),
                                parseCount(part.substr(part.find('-') + 1), 1, limits::rackNumber));
    return ranges;
}

std::string formatRackRanges(const RackRanges& ranges)
{
    std::string text;
    for (const auto& [first, last] : ranges)
        text +=
            (text.empty() ? "" : ", ") + (first == last ? fmt::to_string(first) : fmt::format("{}-{}", first, last));
    return text;
}

RackRanges rangesOf(std::vector<int> numbers)
{
    sortDistinct(numbers);
    RackRanges ranges;
    for (const int number : numbers) {
        if (ranges.empty() || ranges.back().second + 1 != number)
            ranges.emplace_back(number, number);
        ranges.back().second = number;
    }
    return ranges;
}

} // namespace fabricscape
