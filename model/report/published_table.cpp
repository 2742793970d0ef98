#include "model/report/report_tables.h"

#include "model/base/quantity.h"
#include "model/report/bill_words.h"

#include <fmt/format.h>

namespace fabricscape {

std::string measureOf(const Cluster& cluster, Measure measure)
{
    const Bill& bill = cluster.bill;
    const NetworkBill& network =
        bill.network(bill.network(Network::Compute).exists() ? Network::Compute : Network::ScaleUp);
    switch (measure) {
    case Measure::Gpus: return formatCount(bill.gpus);
    case Measure::Halls: return formatCount(cluster.design().halls.size());
    case Measure::Switches: return fmt::format("{} ({})", formatCount(network.switches), describeSwitches(network));
    case Measure::Oversubscription: return describeOversubscription(network);
    case Measure::ModulesAtServers: return formatCount(network.transceiversAtServers);
    case Measure::Strands: return formatCount(network.fiberStrands);
    case Measure::CopperShare: return formatShare(network.copperLinks, network.links);
    case Measure::ItPower: return formatPower(bill.totals.powerW);
    case Measure::FacilityPower: return formatPower(bill.facilityPowerW);
    case Measure::Energy: return formatEnergy(bill.energyKwhPerYear);
    case Measure::DomainGpus: return formatCount(bill.scaleUp.largestDomainGpus);
    case Measure::CopperPairs: return formatCount(bill.scaleUp.copperPairs);
    case Measure::PowerAvoided: break;
    }
    return formatPower(bill.scaleUp.avoidedPowerW);
}

ReportTable publishedTable(const Cluster& cluster)
{
    constexpr auto titles =
        namesInOrder("GPUs", "Halls", "Switches", "Oversubscription", "Modules at the servers", "Strands",
                     "Copper's share of links", "IT power", "Facility power", "Energy a year", "GPUs a scale-up domain",
                     "Scale-up copper pairs", "Power that copper avoids");
    static_assert(titles.size() == enumCount<Measure>);
    ReportTable table{
        "Published figures", "llll", {{"Figure", "Ours", "Published", "Source"}}, cluster.design().description};
    for (const PublishedFigure& figure : cluster.design().published)
        table.rows.push_back({std::string(titles[indexOf(figure.measure)]), measureOf(cluster, figure.measure),
                              figure.value, fmt::format("{} ({})", figure.source, meaningOf(figure.grade))});
    return table;
}

} // namespace fabricscape
