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
    if (network.switches > 0 && network.links > 0 && !network.gbpsByTier.empty() && network.gbpsByTier.front() == 0 &&
        network.linksByTier.front() > 0)
        return counted(network.switches, "circuit switch", "circuit switches");
    return tiers.empty() ? "no switches" : fmt::format("{}", fmt::join(tiers, ", "));
}

std::string describeOversubscription(const NetworkBill& network)
{
    std::vector<std::string> thinned;
    for (std::size_t tier = 0; tier < network.oversubscriptionByTier.size(); ++tier)
        if (network.oversubscriptionByTier[tier] > 1)
            thinned.push_back(fmt::format("{} above the {}", formatRatio(network.oversubscriptionByTier[tier]),
                                          pluralOf(static_cast<Role>(tier + 1))));
    if (network.links == 0)
        return "not wired";
    if (!network.isFullyWired)
        return "not fully wired";
    if (network.gbpsByTier.empty() || network.gbpsByTier.back() == 0)
        return "joined peer to peer";
    return thinned.empty() ? "non-blocking" : listed(thinned, "and");
}

std::vector<std::pair<std::string, std::string>> factsOf(const NetworkBill& network)
{
    return {
        {"Switches", describeSwitches(network)},
        {"Links", fmt::format("{}, of which {} on copper and {} on active optical cables", formatCount(network.links),
                              formatCount(network.copperLinks), formatCount(network.activeOpticalLinks))},
        {"Oversubscription", describeOversubscription(network)},
        {"Transceivers", fmt::format("{}, of which {} at the servers", formatCount(network.transceivers),
                                     formatCount(network.transceiversAtServers))},
        {"Fiber", fmt::format("{} in {} of cords", counted(network.fiberStrands, "strand"),
                              formatLength(network.fiberKm * 1000))},
        {network.totals.costUsd > 0 ? "Its cost and power" : "Its power",
         (network.totals.costUsd > 0 ? formatMoney(network.totals.costUsd) + ", " : "") +
             formatPower(network.totals.powerW)}};
}

bool hashesByDefault(const Design& design)
{
    return protocolOf(design) == FabricProtocol::Roce;
}

std::string describeProtocol(const Fabric& fabric)
{
    std::string text = fmt::format("{}: {}", titleOf(protocolOf(*fabric.design)),
                                   hashesByDefault(*fabric.design) ? "hashed paths" : "adaptive paths");
    for (const DeviceId device : fabric.devices.ids())
        if (fabric.devices[device].role == Role::Leaf && fabric.devices[device].network == Network::Compute)
            return text + fmt::format(", {} µs under one leaf, {}reduction in the switches",
                                      formatShort(fabric.switchOf(device).latencyUs +
                                                  fabric.switchOf(device).endpointLatencyUs),
                                      fabric.switchOf(device).reducesInNetwork ? "" : "no ");
    return text;
}

} // namespace fabricscape
