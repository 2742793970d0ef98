#include "widgets/paint/describe.h"

#include "model/base/quantity.h"
#include "model/cabling/tray_fill.h"
#include "model/design/rack_load.h"
#include "model/fabric/names.h"
#include "widgets/controls/theme.h"

#include "model/base/mapped.h"
#include "model/bill/plant_supply.h"
#include "model/cabling/scale_up_cables.h"
#include "model/design/fixtures.h"
#include "model/design/site_fields.h"
#include "model/reliability/failures.h"
#include "model/report/scale_up_words.h"
#include <fmt/format.h>

namespace fabricscape {
namespace {

class Describer {
public:
    Describer(const ShownSnapshot& snapshot, const Item& item, const Members& members)
        : m_snapshot(snapshot), m_cluster(*snapshot.cluster), m_fabric(m_cluster.fabric), m_members(members),
          m_text{item.title()}
    {
    }

    Description describe(const Item& item)
    {
        const ItemKind kind = item.kind;
        if (item.isFixtures())
            fixtures(fixturesNamed(m_cluster.design(), item.names));
        else if (m_members.hall.valid())
            hall();
        else if (m_members.stretch)
            tray();
        else if (m_members.racks.empty())
            return m_text;
        else if (!m_members.insideParts.empty())
            insidePart(m_members.insideParts.front());
        else if (m_members.gpus.size() == 1)
            gpu(m_members.gpus.front());
        else if (kind == ItemKind::Racks || kind == ItemKind::Place)
            m_members.racks.size() == 1 ? rack() : racks(m_members.racks);
        else if (kind == ItemKind::Devices && m_members.devices.size() == 1)
            device();
        else if (kind == ItemKind::Links && m_members.links.size() == 1)
            link();
        else
            links();
        return m_text;
    }

private:
    void fact(std::string name, std::string value)
    {
        m_text.facts.emplace_back(withChipWords(m_fabric, std::move(name)), std::move(value));
    }

    void fixtures(const std::vector<Fixture>& all)
    {
        if (all.empty())
            return;
        const Fixture& first = all.front();
        if (first.unit) {
            plant(all);
        } else if (all.size() == 1 && first.line) {
            m_text.subtitle = "Dimension line, " + formatLength(std::hypot(first.bounds.widthM, first.bounds.depthM));
        } else if (all.size() == 1) {
            const std::string_view what =
                namesInOrder("Keep-out area", "Column", "Door", "Outside the walls")[indexOf(first.keepOut->kind)];
            m_text.subtitle = fmt::format("{} in {}, {:g} × {:g} m", what, first.hall->name, first.bounds.widthM,
                                          first.bounds.depthM);
        }
    }

    void plant(const std::vector<Fixture>& all)
    {
        const PlantUnit& unit = *all.front().unit;
        const bool isCoolant = unit.kind == PlantKind::CoolantUnit;
        m_text.subtitle = isCoolant ? "Coolant unit" : "Power feed";
        double loadW = 0;
        for (const RackId rack : m_members.racks)
            loadW += m_cluster.bill.rackPowerW[rack] * (isCoolant ? coolant::shareOfHeat : 1);
        fact("Serves", fmt::format("{}, {}{}", counted(m_members.racks.size(), "rack"), formatPower(loadW),
                                   isCoolant ? " of heat" : ""));
        const auto sharers = std::ranges::count_if(m_cluster.design().plant, [&](const PlantUnit& other) {
            return other.kind == unit.kind && other.racks == unit.racks;
        });
        fact("Capacity", sharers == 1 ? formatPower(unit.capacityW)
                                      : fmt::format("{}; {} share the load", formatPower(unit.capacityW), sharers));
        if (all.size() == 1)
            fact("If it alone fails",
                 damageFrom(m_cluster, std::vector<Failure>{{{unit.name()}}}).empty() ? "no rack stops" : "racks stop");
    }

    void hall()
    {
        const Hall& hall = m_cluster.design().halls[m_members.hall.index()];
        m_text.subtitle =
            fmt::format("{} × {} m, {} m², up to {}", formatShort(hall.bounds.widthM), formatShort(hall.bounds.depthM),
                        formatCount(hall.bounds.widthM * hall.bounds.depthM), formatPower(hall.powerLimitW));
        std::vector<RackId> inside;
        for (const RackId rack : m_fabric.racks.ids())
            if (m_fabric.racks[rack].hall == m_members.hall)
                inside.push_back(rack);
        fact("Racks", formatCount(inside.size()));
        racks(inside);
        if (countPlant(m_cluster.design(), PlantKind::CoolantUnit) > 0)
            fact("With coolant units", formatPower(hallDrawsW(m_fabric, m_cluster.bill)[m_members.hall.index()]));
        if (hall.floorLoadPa > 0)
            fact("Floor load", formatShort(hall.floorLoadPa / 1000) + " kPa");
    }

    void racks(const std::vector<RackId>& racks)
    {
        double gpus = 0;
        double switches = 0;
        double powerW = 0;
        std::set<RackTypeId> types;
        std::set<int> phases;
        for (const RackId rack : racks) {
            phases.insert(m_fabric.racks[rack].buildPhase);
            types.insert(m_fabric.racks[rack].type);
            powerW += m_cluster.bill.rackPowerW[rack];
            for (const DeviceId device : m_fabric.devicesIn(rack)) {
                gpus += m_fabric.gpusOf(device).size();
                switches += m_fabric.devices[device].isServer() ? 0 : 1;
            }
        }
        if (m_text.subtitle.empty())
            m_text.subtitle =
                types.size() == 1 ? m_fabric.typeOf(racks.front()).name : counted(types.size(), "rack type");
        if (m_cluster.whole().phases.size() > 1 && !phases.empty())
            fact("Built in",
                 listedBriefly(mapped(phases, [&](int phase) { return m_cluster.phases[phase - 1].name; }), 3));
        if (gpus > 0)
            fact("GPUs", formatCount(gpus));
        if (switches > 0)
            fact("Switches", formatCount(switches));
        fact("Power", formatPower(powerW) +
                          (racks.size() == 1 ? " of " + formatPower(m_fabric.typeOf(racks.front()).powerLimitW) : ""));
        links();
    }

    void rack()
    {
        const RackId rack = m_members.racks.front();
        const RackType& type = m_fabric.typeOf(rack);
        const RackLoad load = loadOf(type, m_fabric.parts());
        racks({rack});
        fact("Height", fmt::format("{} of {} U", load.usedU, type.heightU));
        fact("Place", placeOf(m_fabric, rack));
        if (m_fabric.racks[rack].facing != Facing::Unstated)
            fact("Faces", std::string(nameOf(m_fabric.racks[rack].facing)));
    }

    void gpu(GpuId id)
    {
        const SystemPart& system = m_fabric.systemOf(id);
        const AssemblyId assembly = m_fabric.assemblyOf(id);
        m_text.subtitle = fmt::format("{} {}, in {}", withChipWords(m_fabric, "GPU"), id.index(), system.name);
        fact("Scale-up", assembly.valid() ? describeGpuLinks(m_fabric.layoutOf(assembly), m_fabric.placeInAssembly(id))
                                          : formatShort(system.scaleUpGbs) + " GB/s among six neighbors");
        if (system.adapters() > 0)
            fact("Scale-out", formatShort(system.adapterGbpsPerGpu() / 8) + " GB/s");
        if (const double speed = m_snapshot.damage->speedOf(id); speed < 1)
            fact("State", speed == 0 ? "out of service" : "at " + formatPercent(speed) + " of its speed");
        else if (assembly.valid())
            fact("Scale-up is busy",
                 formatPercent(m_snapshot.traffic->shareOfTime(m_snapshot.traffic->scaleUpBusyS[id])));
        if (assembly.valid())
            fact("Domain", withChipWords(m_fabric, counted(m_fabric.domains[m_fabric.gpus[id].domain].gpus, "GPU")));
    }

    void insidePart(const InsidePart& part)
    {
        const InsideLayout& layout = m_fabric.layoutOf(part.assembly);
        m_text.subtitle = titleOf(m_fabric, part);
        if (part.link.valid()) {
            const InsideLink& link = layout.links[part.link];
            ScaleUpCabler cabler(m_fabric);
            const ScaleUpRun run = cabler.runOf(part.assembly, part.link);
            const Hop hop{.gbs = link.gbs, .lengthM = run.lengthM, .carrier = run.carrier};
            fact("To", link.b.isGpu() ? gpuName(m_fabric, m_fabric.assemblies[part.assembly].firstGpu + link.b.gpu)
                                      : nameOfPart(m_fabric, chipPart(m_fabric, part.assembly, link.b.chip)));
            fact("Medium", describeCarrier(run.carrier, run.media ? run.media->kind : MediumKind::PassiveCopper));
            fact("Link", describeLengthAndSpeed(hop));
        } else {
            const InsideSwitch& holder = layout.switches[part.holder];
            if (!part.chip.valid() && holder.chips > 1)
                fact("Holds", counted(holder.chips, "chip"));
            fact("Serves", withChipWords(m_fabric, counted(holder.served.count, "GPU")));
            fact("Bought", holder.isAdded ? "added to join the domain" : "with the system");
        }
        fact("If it fails", describeReaction(m_fabric, part));
    }

    void device()
    {
        const DeviceId id = m_members.devices.front();
        const Part& part = m_fabric.partOf(id);
        m_text.subtitle = fmt::format("{}, {}", capitalized(spoken(nameOf(m_fabric.devices[id].role))), part.name);
        if (const auto gpus = m_fabric.gpusOf(id); gpus.size() > 0) {
            const GpuId first = *gpus.begin();
            fact("GPUs", fmt::format("{} to {}", first.index(), first.index() + gpus.size() - 1));
            fact("Scale-up",
                 fmt::format("{} GB/s among {}", formatCount(m_fabric.systemOf(id).scaleUpGbs),
                             m_fabric.systemOf(id).isTorusPod()
                                 ? "six neighbors"
                                 : withChipWords(m_fabric,
                                                 counted(m_fabric.domains[m_fabric.gpus[first].domain].gpus, "GPU"))));
        }
        links();
        const bool isPartOfRack = m_fabric.devices[id].isServer() && m_fabric.systemOf(id).serversPerSystem > 1;
        const std::string_view per = isPartOfRack ? " per rack" : "";
        fact("Power", fmt::format("{}{} ({})", formatPower(part.powerW), per, meaningOf(part.gradeOf("power_w"))));
        if (!m_cluster.bill.pricesAreHidden)
            fact("Price", part.costUsd ? fmt::format("{}{} ({})", formatMoney(*part.costUsd), per,
                                                     meaningOf(part.gradeOf("cost_usd")))
                                       : "not public");
        fact("Place", fmt::format("{}, U{}", placeOf(m_fabric, m_fabric.devices[id].rack), m_fabric.slotOf(id).u));
    }

    void link()
    {
        const LinkId id = m_members.links.front();
        const Link& link = m_fabric.links[id];
        const Cable& cable = m_cluster.cabling.cables[id];
        const LinkBytes& bytes = m_snapshot.traffic->bytes[id];
        m_text.subtitle = "to " + upperEndName(m_fabric, id);
        fact("Medium", fmt::format("{}, {}{}", titleOf(cable.kind), formatSpeed(link.gbps),
                                   cable.reaches() ? "" : ", out of reach"));
        const double routeM = m_cluster.cabling.routeM(id);
        fact("Length", fmt::format("{} run, {} bought", formatLength(routeM),
                                   formatLength(boughtLengthM(routeM, m_cluster.design().assumptions))));
        if (m_fabric.planes > 1 && link.plane != mixed)
            fact("Plane", formatCount(link.plane + 1));
        fact("Load", !cable.carries                        ? "carries nothing"
                     : m_snapshot.damage->shareOf(id) == 0 ? "failed"
                                                           : formatPercent(m_snapshot.traffic->utilization(id)));
        fact("Carries", fmt::format("{} up, {} down", formatBytes(bytes[0]), formatBytes(bytes[1])));
        if (cable.strands > 0)
            fact("Strands", formatCount(cable.strands));
        if (cable.cord != noPart)
            fact("Loss", fmt::format("{} dB, {}",
                                     formatShort(lossDb(m_fabric.parts().cords[CordId(cable.cord)],
                                                        boughtLengthM(routeM, m_cluster.design().assumptions),
                                                        cable.patchPanels)),
                                     counted(cable.patchPanels, "patch panel")));
        const AddedLink* added = m_fabric.addedLinkOf(id);
        if (added && added->delayUs > 0)
            fact("Delay", formatSeconds(added->delayUs * 1e-6));
        if (added && !added->label.empty())
            fact("Label", added->label);
        else
            fact("Layer", m_fabric.layerName(link.layer));
    }

    void tray()
    {
        const TrayLine& line =
            m_cluster.cabling.trays.lines[m_cluster.cabling.trays.stops[m_members.stretch->from].line];
        m_text.title = line.name;
        m_text.subtitle = namesInOrder("Tray along a row", "Cross tray", "Duct", "Automatic tray")[indexOf(line.kind)];
        m_text.subtitle += ", " + formatLength((line.toMm - line.fromMm) / 1000.0);
        if (line.size.isStated())
            fact("Size", describeSize(line.kind, line.size));
        if (line.planes.bits != 0)
            fact("Planes", formatPlanes(line.planes));
        if (m_members.links.empty()) {
            const LinkSummary& sums = m_snapshot.floor->segments[m_members.stretch->from];
            fact("Links", formatCount(sums.links) +
                              (sums.deadLinks > 0 ? fmt::format(" ({} failed)", formatCount(sums.deadLinks)) : ""));
            if (sums.links > 0 && m_snapshot.options().coloring == Coloring::Load)
                fact("Busiest link", formatPercent(sums.heat));
            return;
        }
        links();
        const bool isOnePlace = m_members.stretch->segments().size() == 1;
        const double fill =
            isOnePlace ? crossSectionM2(m_fabric, m_cluster.cabling, m_members.links) / capacityM2(line)
                       : findFullestPlaces(
                             m_fabric, m_cluster.cabling)[m_cluster.cabling.trays.stops[m_members.stretch->from].line]
                             .fill;
        fact("Fill", formatPercent(fill) + (line.size.isStated() ? " of its limit" : " of a usual tray"));
    }

    void links()
    {
        if (m_members.links.empty())
            return;
        double strands = 0;
        double dead = 0;
        double busiest = 0;
        double longestM = 0;
        for (const LinkId link : m_members.links) {
            strands += m_cluster.cabling.cables[link].strands;
            dead += m_snapshot.damage->shareOf(link) == 0 ? 1 : 0;
            busiest = std::max(busiest, m_snapshot.traffic->utilization(link));
            longestM = std::max(longestM, m_cluster.cabling.routeM(link));
        }
        fact("Links",
             formatCount(m_members.links.size()) + (dead > 0 ? fmt::format(" ({} failed)", formatCount(dead)) : ""));
        fact("Busiest link", formatPercent(busiest));
        fact("Longest run", formatLength(longestM));
        if (strands > 0)
            fact("Strands", formatCount(strands));
    }

    const ShownSnapshot& m_snapshot;
    const Cluster& m_cluster;
    const Fabric& m_fabric;
    const Members& m_members;
    Description m_text;
};

} // namespace

QStringList Description::brief() const
{
    constexpr std::size_t mostFacts = 4;
    QStringList lines{qText(title)};
    if (!subtitle.empty())
        lines << qText(subtitle);
    for (std::size_t index = 0; index < std::min(mostFacts, facts.size()); ++index)
        lines << qText(facts[index].first + ": " + facts[index].second);
    return lines;
}

Description describe(const ShownSnapshot& snapshot, const Item& item, const Members& members)
{
    return Describer(snapshot, item, members).describe(item);
}

std::string describeEnds(const Fabric& fabric, LinkId link)
{
    return linkName(fabric, link) + " → " + upperEndName(fabric, link);
}

} // namespace fabricscape
