#include "model/report/scale_up_words.h"

#include "model/base/quantity.h"
#include "model/parts/system_inside.h"
#include "model/reliability/scale_up_failures.h"
#include "model/report/bill_words.h"
#include "model/report/report_tables.h"
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

std::string describeTorus(const std::vector<int>& shape)
{
    return fmt::format("a {} torus", fmt::join(shape, " × "));
}

std::string describeOwnInside(const SystemPart& system, const Catalog& parts)
{
    const Inside inside = insideOf(system);
    if (system.isTorusPod())
        return fmt::format("Racks of {} that circuit switches join", describeTorus(inside.shape).substr(2));
    const std::string layout = describeLayout(planInside(system, {inside.gpus}, parts.scaleUpCableGbps(system)));
    return fmt::format("{} on {}{}", counted(inside.gpus, "GPU"), layout,
                       system.inside.gpus == 0 ? ", which stands in for an inside that is not known" : "");
}

} // namespace

std::string describeLayout(const InsideLayout& layout)
{
    if (layout.kind == ScaleUpKind::Mesh)
        return "a mesh, with no switch";
    if (layout.kind == ScaleUpKind::Torus)
        return describeTorus(layout.shape) + ", with no switch";
    const std::string chips = counted(layout.chips.size(), "switch chip");
    if (layout.secondTier)
        return chips + " in two tiers";
    if (layout.switches.empty() || layout.switches.front().heightU == 0)
        return chips + (!layout.switches.empty() && layout.switches.front().isOnBoard ? " on the board" : "");
    return chips + " in " + counted(layout.switches.size(), "tray");
}

std::string describeGpuLinks(const InsideLayout& layout, int gpu)
{
    std::map<double, int, std::greater<>> bySpeed;
    for (const InsideLinkId link : layout.linksByGpu[gpu])
        ++bySpeed[layout.links[link].gbs];
    std::vector<std::string> kinds;
    kinds.reserve(bySpeed.size());
    for (const auto& [gbs, count] : bySpeed)
        kinds.push_back(fmt::format("{} of {} GB/s", counted(count, "link"), formatShort(gbs)));
    return kinds.empty() ? "no links" : listed(kinds, "and");
}

std::string titleOf(const Fabric& fabric, const InsidePart& part)
{
    const InsideLayout& layout = fabric.layoutOf(part.assembly);
    if (part.link.valid())
        return layout.links[part.link].cable.valid() ? "Scale-up link to the second tier" : "Scale-up link";
    const bool isChip = insideTarget(fabric, part).kind == TargetKind::ScaleUpChip;
    return fmt::format("{} switch {}", layout.switches[part.holder].isSecondTier ? "Second-tier scale-up" : "Scale-up",
                       isChip ? "chip" : "tray");
}

std::string describeReaction(const Fabric& fabric, const InsidePart& part)
{
    const InsideLayout& layout = fabric.layoutOf(part.assembly);
    const SystemPart& system = fabric.systemOf(fabric.assemblies[part.assembly].firstGpu);
    std::string reaction = "Traffic takes the links that are left";
    if (const std::size_t gpus = gpusDrainedBy(fabric, part).size(); gpus > 0)
        reaction = counted(gpus, "GPU goes", "GPUs go") + " out of service";
    else if (part.link.valid() && layout.links[part.link].a.isGpu() &&
             system.inside.linkFailure == LinkFailure::IsolatesGpu)
        reaction = "Its GPU loses scale-up altogether";
    return fmt::format("{} ({})", reaction, meaningOf(system.gradeOf("link_failure")));
}

std::string describeCarrier(Carrier carrier, MediumKind medium)
{
    switch (carrier) {
    case Carrier::Board: return "board trace";
    case Carrier::Spine: return "copper spine";
    case Carrier::Cable: break;
    }
    if (!isModule(medium))
        return lowercase(titleOf(medium)) + " cable";
    return medium == MediumKind::Multimode ? "multimode fiber" : "single-mode fiber";
}

std::string describeLengthAndSpeed(const Hop& hop)
{
    return fmt::format("{}{}, {} GB/s", hop.carrier == Carrier::Cable ? "" : "about ", formatLength(hop.lengthM),
                       formatShort(hop.gbs));
}

ReportTable scaleUpTable(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    const ScaleUpBill& up = bill.scaleUp;
    const NetworkBill& added = bill.network(Network::ScaleUp);
    ReportTable table{
        "GPUs and scale-up",
        "lrl",
        {{"Figure", "Value", "Working"},
         {"GPUs", formatCount(bill.gpus),
          fmt::format("In {} and {}", counted(bill.servers, "server"), counted(bill.racks, "rack"))},
         {"Scale-up domains", formatCount(up.domains),
          fmt::format("The largest has {}{}", counted(up.largestDomainGpus, "GPU"),
                      up.mostRacksInDomain > 1 ? fmt::format(", in up to {} racks", up.mostRacksInDomain) : "")},
         {"Scale-up per GPU", formatShort(up.gbsPerGpu) + " GB/s",
          up.scaleOutGbsPerGpu > 0
              ? fmt::format("One way: {} times its {} GB/s of scale-out",
                            formatShort(up.gbsPerGpu / up.scaleOutGbsPerGpu), formatShort(up.scaleOutGbsPerGpu))
              : "One way; there is no scale-out network"},
         {"Scale-up switch chips", formatCount(up.chips),
          up.addedChips > 0 ? formatCount(up.addedChips) + " are added to join systems into larger domains"
          : up.chips > 0    ? "All come with the systems"
                            : "The GPUs are linked to each other"},
         {"Scale-up links", formatCount(up.links),
          fmt::format("{} on circuit boards{}", formatCount(up.traces),
                      up.uplinks == 0 ? ""
                                      : fmt::format("; {} lead to a second tier, in {} copper and {} optical cables",
                                                    formatCount(up.uplinks), formatCount(up.copperCables),
                                                    formatCount(up.opticalCables)))},
         {"On copper", formatShare(up.copperGbps, up.copperGbps + up.opticalGbps),
          formatCount(up.copperPairs) + " pairs on boards, backplanes and cables: bandwidth ÷ lane rate, both ways"},
         {"Optics avoided", formatCount(up.avoidedModules),
          "The copper's bandwidth ÷ the fastest single-mode module, at both ends"},
         {"Power avoided", formatPower(up.avoidedPowerW), "What those modules would draw (an estimate)"},
         {"Optics paid for", formatCount(added.transceivers),
          "Between racks of one domain that copper does not reach"}},
        "A system's own scale-up copper and switches are in its price and power. Added chips are estimates. Their "
        "cables are measured along the floor's axes, and are not in the trays' fill."};
    if (added.totals.costUsd > 0)
        table.rows.push_back(
            {"Added cost", formatMoney(added.totals.costUsd), "Switches, cables and optics beyond the systems' own"});
    if (added.totals.powerW > 0)
        table.rows.push_back({"Added power", formatPower(added.totals.powerW), "What those draw"});
    for (const SystemPart& system : cluster.design().parts.systems)
        if (system.gpusPerServer > 0 && system.domainGpus > 1)
            table.rows.push_back({system.name, formatShort(system.scaleUpGbs) + " GB/s",
                                  fmt::format("{}; {}: {}", describeOwnInside(system, cluster.design().parts),
                                              meaningOf(system.gradeOf("inside")), system.source)});
    return table;
}

} // namespace fabricscape
