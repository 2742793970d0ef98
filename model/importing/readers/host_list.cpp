#include "model/importing/readers/host_list.h"

#include "model/base/quantity.h"
#include "model/importing/wiring.h"

#include <utility>

namespace fabricscape {

namespace {

/// Expands "0-3,12" to its numbers, keeping the width that leading zeros give them.
std::vector<std::string> expandRanges(std::string_view ranges, std::size_t most)
{
    std::vector<std::string> numbers;
    for (const std::string_view range : splitAt(ranges, ",")) {
        const std::string_view from = range.substr(0, range.find('-'));
        const std::int64_t first = parseCount(from, 0, 1'000'000'000'000);
        const std::int64_t last = parseCount(range.substr(range.find('-') + 1), first, 1'000'000'000'000);
        if (std::cmp_greater(last - first + 1 + std::ssize(numbers), most))
            refuse("the host list makes more than the limit of {} names", formatCount(limits::importedDevices));
        for (std::int64_t number = first; number <= last; ++number)
            numbers.push_back(fmt::format("{:0{}}", number, from.size()));
    }
    return numbers;
}

} // namespace

std::vector<std::string> expandHostList(std::string_view list)
{
    std::vector<std::string> hosts;
    std::vector<std::string> names{""};
    for (std::size_t at = 0; at <= list.size(); ++at) {
        if (at == list.size() || list[at] == ',') {
            std::ranges::copy_if(std::exchange(names, {""}), std::back_inserter(hosts),
                                 [](const std::string& name) { return !name.empty(); });
            continue;
        }
        const bool isRange = list[at] == '[';
        const std::size_t end = isRange ? list.find(']', at) : std::min(list.size(), list.find_first_of("[,", at)) - 1;
        if (end == std::string_view::npos || (isRange && end == at + 1))
            refuse("expected numbers and a ] after the [ in {}", inQuotes(list.substr(at)));
        const std::size_t room = limits::importedDevices - std::min(limits::importedDevices, hosts.size());
        const std::vector<std::string> pieces =
            isRange ? expandRanges(list.substr(at + 1, end - at - 1), room / names.size())
                    : std::vector{std::string(list.substr(at, end + 1 - at))};
        if (room == 0 || pieces.empty() || names.back().size() + pieces.back().size() > limits::nameBytes)
            refuse("the host list makes too many names, an empty one, or one of over {} bytes", limits::nameBytes);
        for (const std::string& start : std::exchange(names, {}))
            for (const std::string& piece : pieces)
                names.push_back(start + piece);
        at = end;
    }
    return hosts;
}

} // namespace fabricscape
