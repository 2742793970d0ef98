#include "model/importing/readers/node_description.h"

#include "model/base/text.h"
#include "model/fabric/port_spelling.h"

namespace fabricscape {

SwitchDescription::SwitchDescription(std::string_view text)
{
    text.remove_prefix(text.find(';') + 1);
    const std::size_t colon = std::min(text.size(), text.find(':'));
    const std::size_t slash = std::min(text.size(), text.find('/', colon));
    name = trimmed(text.substr(0, colon));
    model = text.substr(colon, slash - colon).substr(colon < slash ? 1 : 0);
    slot = text.substr(std::min(text.size(), slash + 1));
}

bool describesAManagedSwitch(std::string_view text)
{
    return sameLetters(text.substr(0, 4), "MF0;");
}

std::optional<AdapterDescription> adapterDescribedBy(std::string_view text)
{
    constexpr auto prefixes = namesInOrder("mlx", "hca", "hfi", "ibp", "ibs");
    const std::size_t space = text.rfind(' ');
    if (space == std::string_view::npos)
        return std::nullopt;
    const PortSpelling device = spellingOf(text.substr(space + 1));
    if (device.numbers.empty() || std::ranges::count(prefixes, device.prefix()) == 0)
        return std::nullopt;
    return AdapterDescription{trimmed(text.substr(0, space)), text.substr(space + 1)};
}

bool describesAnAggregationNode(std::string_view text)
{
    return text.find(' ') != std::string_view::npos && lowercase(text).find("aggregation node") != std::string::npos;
}

} // namespace fabricscape
