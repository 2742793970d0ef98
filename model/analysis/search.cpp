#include "model/analysis/search.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"

#include <fmt/format.h>

#include <regex>
#include <utility>

namespace fabricscape {

Item search(const Cluster& cluster, std::string_view text)
{
    const Fabric& fabric = cluster.fabric;
    const std::string typed = lowercase(trimmed(text.substr(0, 200)));
    if (Item named = itemNamed(cluster, typed); (!named.empty() && named.kind != ItemKind::Place) || typed.empty())
        return named;
    const auto racksWhere = [&](auto wanted) {
        std::vector<int> numbers;
        for (const Rack& rack : fabric.racks)
            if (wanted(rack))
                numbers.push_back(rack.number);
        return racksItem(numbers);
    };
    static const std::regex numbered(R"((gpu|pod|unit|rack|)[ -]*(\d[\d,]{0,9}))");
    if (std::smatch match; std::regex_match(typed, match, numbered)) {
        const auto number =
            static_cast<std::size_t>(std::stoll(std::regex_replace(match[2].str(), std::regex(","), "")));
        if (match[1] == "gpu")
            return itemNamed(cluster, "gpu-" + std::to_string(number));
        return racksWhere([&](const Rack& rack) {
            return std::cmp_equal(match[1] == "pod"    ? rack.groups.pod
                                  : match[1] == "unit" ? rack.groups.unit
                                                       : rack.number,
                                  number);
        });
    }
    if (Item place = itemNamed(cluster, typed); !place.empty())
        return place;
    for (const Hall& hall : fabric.design->halls)
        if (lowercase(hall.name).find(typed) != std::string::npos)
            return {ItemKind::Hall, {hall.name}};
    std::vector<bool> typeMatches;
    for (const RackType& type : fabric.design->rackTypes)
        typeMatches.push_back(lowercase(type.name).find(typed) != std::string::npos);
    return racksWhere([&](const Rack& rack) { return typeMatches[rack.type.index()]; });
}

} // namespace fabricscape
