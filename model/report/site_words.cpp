#include "model/report/site_words.h"

#include "model/base/quantity.h"
#include "model/bill/plant_supply.h"

#include "model/report/bill_words.h"
#include "model/report/phase_words.h"
#include <numeric>

namespace fabricscape {
namespace {

std::string describeBounds(const Box& bounds)
{
    return fmt::format("{} × {} m", formatShort(bounds.widthM), formatShort(bounds.depthM));
}

} // namespace

std::string describeFilling(const FilledSite& filled, const Cluster& cluster)
{
    const std::vector<double> drawsW = hallDrawsW(cluster.fabric, cluster.bill);
    double limitW = 0;
    for (const Hall& hall : cluster.design().halls)
        limitW += hall.powerLimitW;
    const std::string draw = fmt::format("the halls draw {} of {}",
                                         formatPower(std::reduce(drawsW.begin(), drawsW.end())), formatPower(limitW));
    const std::string_view limit = std::array{"power", "the floor", "the network"}[indexOf(filled.limitedBy)];
    if (cluster.bill.gpus < filled.mostGpus)
        return fmt::format("{}. There is room for {} in all, and then {} ends first.", capitalized(draw),
                           counted(filled.mostGpus, "GPU"), limit);
    return fmt::format("{} ends first: {}.", capitalized(limit), draw);
}

std::string summarizeDesign(const Cluster& cluster, bool hidesPrices)
{
    const Bill& bill = cluster.bill;
    const std::vector<double> drawsW = hallDrawsW(cluster.fabric, bill);
    return fmt::format(
               "{} in {} and {}, with {}\n{}{}\n{}, {} of IT power{}", counted(bill.gpus, "GPU"),
               counted(bill.racks, "rack"), counted(std::ssize(drawsW) - std::ranges::count(drawsW, 0.0), "hall"),
               describePlant(cluster.design()),
               cluster.design().recipe.otherNetworks.empty() ? "" : "Compute network: ", summarizeNetwork(cluster),
               counted(bill.sum(&NetworkBill::transceivers), "transceiver"), formatPower(bill.totals.powerW),
               hidesPrices ? "" : ", about " + formatMoney(bill.totals.costUsd)) +
           (cluster.phases.size() > 1 ? "\nBuilt in phases: " + summarizePhases(cluster) : "");
}

std::string describePlant(const Design& design)
{
    const std::int64_t coolantUnits = countPlant(design, PlantKind::CoolantUnit);
    return (coolantUnits > 0 ? counted(coolantUnits, "coolant unit") + " and " : "") +
           counted(countPlant(design, PlantKind::PowerFeed), "power feed");
}

std::string describeHalls(const Design& site)
{
    constexpr std::size_t mostSizes = 4;
    std::vector<std::string> sizes;
    std::size_t keepOuts = 0;
    for (const Hall& hall : site.halls) {
        keepOuts += hall.keepOuts.size() - std::ranges::count(hall.keepOuts, KeepOutKind::Outdoors, &KeepOut::kind);
        if (std::ranges::count(sizes, describeBounds(hall.bounds)) == 0)
            sizes.push_back(describeBounds(hall.bounds));
    }
    if (sizes.size() > mostSizes) {
        sizes.resize(mostSizes);
        sizes.back() = "other sizes";
    }
    return fmt::format("{} of {}, with {}", counted(site.halls.size(), "hall"), listed(sizes, "and"),
                       counted(keepOuts, "keep-out"));
}

ReportTable buildingsTable(const Cluster& cluster)
{
    const Design& design = cluster.design();
    const Bill& bill = cluster.bill;
    ReportTable table{"Buildings, power and cooling",
                      "lrl",
                      {{"Figure", "Value", "Working"}},
                      "None of this is in the purchase or in IT power. The estimate is the same at any redundancy, and "
                      "leaves out land."};
    if (!bill.pricesAreHidden)
        table.rows.push_back({"Buildings, with their plant", formatMoney(bill.buildingCostUsd),
                              fmt::format("IT power × ${} per watt (an assumption; surveys give $11 to $15)",
                                          design.assumptions.buildingUsdPerW)});
    const std::int64_t coolantUnits = countPlant(design, PlantKind::CoolantUnit);
    if (coolantUnits > 0)
        table.rows.push_back(
            {"Coolant units", formatCount(coolantUnits),
             fmt::format("With the spares. They draw {}{}", formatPower(coolantUnits * coolant::drawW),
                         bill.pricesAreHidden ? ""
                                              : fmt::format(", and are about {} of the above (an estimate)",
                                                            formatMoney(coolantUnits * coolant::costUsd)))});
    double feedsW = 0;
    for (const PlantUnit& unit : design.plant)
        feedsW += unit.kind == PlantKind::PowerFeed ? unit.capacityW : 0;
    if (feedsW > 0)
        table.rows.push_back({"Power feeds", formatCount(countPlant(design, PlantKind::PowerFeed)),
                              formatPower(feedsW) + " in all, with the spares"});
    const std::vector<double> drawsW = hallDrawsW(cluster.fabric, bill);
    for (std::size_t index = 0; index < design.halls.size(); ++index) {
        const Hall& hall = design.halls[index];
        table.rows.push_back({hall.name, formatPower(drawsW[index]),
                              fmt::format("{} of its {}; {}{}", formatShare(drawsW[index], hall.powerLimitW),
                                          formatPower(hall.powerLimitW), describeBounds(hall.bounds),
                                          hall.floorLoadPa > 0 ? fmt::format(", on a floor for {} kPa",
                                                                             formatShort(hall.floorLoadPa / 1000))
                                                               : "")});
    }
    return table;
}

} // namespace fabricscape
