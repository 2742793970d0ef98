#include "model/bill/summary.h"

#include "model/base/quantity.h"

#include <fmt/format.h>

namespace fabricscape {

std::string describeSwitches(const NetworkBill& network)
{
    std::vector<std::string> tiers;
    for (std::size_t tier = 0; tier < network.switchesByTier.size(); ++tier)
        if (network.switchesByTier[tier] > 0)
            tiers.push_back(countedRole(network.switchesByTier[tier], static_cast<Role>(tier + 1)));
    return tiers.empty() ? "no switches" : fmt::format("{}", fmt::join(tiers, ", "));
}

std::string describeOversubscription(const NetworkBill& network)
{
    std::vector<std::string> thinned;
    for (std::size_t tier = 0; tier + 1 < network.gbpsByTier.size(); ++tier)
        if (network.gbpsByTier[tier + 1] > 0 && network.oversubscription(tier) > 1)
            thinned.push_back(fmt::format("{} above the {}", formatRatio(network.oversubscription(tier)),
                                          pluralOf(static_cast<Role>(tier + 1))));
    return network.links == 0 ? "not wired" : thinned.empty() ? "non-blocking" : listed(thinned, "and");
}

std::vector<std::pair<std::string, std::string>> factsOf(const NetworkBill& network)
{
    return {{"Switches", describeSwitches(network)},
            {"Links", fmt::format("{}, of which {} copper and {} active optical", formatCount(network.links),
                                  formatCount(network.copperLinks), formatCount(network.activeOpticalLinks))},
            {"Oversubscription", describeOversubscription(network)},
            {"Transceivers", fmt::format("{}, of which {} at the servers", formatCount(network.transceivers),
                                         formatCount(network.transceiversAtServers))},
            {"Fiber", fmt::format("{} in {} of cords", counted(network.fiberStrands, "strand"),
                                  formatLength(network.fiberKm * 1000))},
            {"Cost and power",
             fmt::format("{}, {}", formatMoney(network.totals.costUsd), formatPower(network.totals.powerW))}};
}

} // namespace fabricscape
