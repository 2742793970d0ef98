#include "model/report/bill_words.h"

#include "model/base/quantity.h"
#include "model/traffic/simulation.h"
#include <fmt/ranges.h>

namespace fabricscape {

namespace {

/// Names the networks that the design has, or those that it lacks. Scale-up is never listed as lacking, since only a
/// torus pod has such a network.
std::vector<std::string> namesOfNetworks(const Bill& bill, bool arePresent)
{
    std::vector<std::string> names;
    for (const Network network : allOf<Network>())
        if (bill.network(network).exists() == arePresent && (arePresent || network != Network::ScaleUp))
            names.emplace_back(nameOf(network));
    return names;
}

std::string describeNetworks(const std::vector<std::string>& names)
{
    return fmt::format("the {} network{}", listed(names, "and"), names.size() > 1 ? "s" : "");
}

} // namespace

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

std::string describeProtocol(const Fabric& fabric)
{
    std::string text = fmt::format("{}: {}", titleOf(protocolOf(*fabric.design)),
                                   usualRoutingOf(*fabric.design) == Routing::Ecmp ? "hashed paths" : "adaptive paths");
    for (const DeviceId device : fabric.devices.ids())
        if (fabric.devices[device].role == Role::Leaf && fabric.devices[device].network == Network::Compute)
            return text + fmt::format(", {} µs under one leaf, {}reduction in the switches",
                                      formatShort(fabric.switchOf(device).latencyUs +
                                                  fabric.switchOf(device).endpointLatencyUs),
                                      fabric.switchOf(device).reducesInNetwork ? "" : "no ");
    return text;
}

std::vector<std::string> describeErrors(const Cluster& cluster)
{
    std::vector<std::string> lines;
    for (const Problem& problem : cluster.problems)
        if (problem.severity == Severity::Error)
            lines.push_back(problem.message);
    if (!lines.empty())
        lines.insert(lines.begin(), fmt::format("The design has {}.", counted(lines.size(), "error")));
    return lines;
}

std::string leftOutOfTotals(const Bill& bill, bool countsBuildings)
{
    const std::vector<std::string> absent = namesOfNetworks(bill, false);
    std::string text = fmt::format("leave out {}racks, trays, storage servers{} and labor.",
                                   absent.empty() ? "" : describeNetworks(absent) + ", ",
                                   countsBuildings ? "" : ", buildings, cooling plant");
    std::vector<std::string> unpriced;
    for (const BillLine& line : bill.lines)
        if (!line.unitCostUsd)
            unpriced.push_back(line.name);
    if (!unpriced.empty() && !bill.pricesAreHidden)
        text += fmt::format(" The cost also leaves out what has no public price: {}.", listed(unpriced, "and"));
    return text;
}

std::string scopeOfTotals(const Bill& bill)
{
    const std::vector<std::string> included = namesOfNetworks(bill, true);
    return fmt::format("Totals cover the servers, with their adapters and scale-up copper{}. They {}",
                       included.empty() ? "" : ", and " + describeNetworks(included), leftOutOfTotals(bill, false));
}

std::string describeImport(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    return fmt::format("{} with {}, {} and {}.", counted(bill.servers, "host"), counted(bill.gpus, "GPU"),
                       counted(bill.sum(&NetworkBill::switches), "switch", "switches"),
                       counted(bill.sum(&NetworkBill::links), "link"));
}

std::string summarizeNetwork(const Cluster& cluster)
{
    const NetworkBill& network =
        cluster.bill.network(cluster.bill.network(Network::Compute).exists() ? Network::Compute : Network::ScaleUp);
    const auto& switches = cluster.design().parts.switches;
    const auto leaf =
        std::ranges::find_if(cluster.fabric.devices, [](const Device& device) { return !device.isServer(); });
    return fmt::format("{}{}; {}, {}", describeSwitches(network),
                       leaf == cluster.fabric.devices.end() ? "" : " (" + switches[SwitchId(leaf->part)].name + ")",
                       counted(network.links, "link"), describeOversubscription(network));
}

double hallAreaM2(const Design& design)
{
    double areaM2 = 0;
    for (const Hall& hall : design.halls)
        areaM2 += hall.bounds.widthM * hall.bounds.depthM;
    return areaM2;
}

std::string inFootballFields(const Design& design)
{
    const double fields = hallAreaM2(design) / (footballFieldM.xM * footballFieldM.yM);
    return fields < 0.95 ? formatPercent(fields) + " of a football field"
                         : fmt::format("{:.{}f} football fields", fields, fields < 10 ? 1 : 0);
}

std::string inHomes(const Bill& bill)
{
    constexpr double homeW = 1200;
    const double homes = bill.totals.powerW / homeW;
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(std::max(1.0, homes))) - 1));
    return counted(std::round(homes / unit) * unit, "home");
}

} // namespace fabricscape
