#include "model/handover/schedule_rows.h"

#include "model/bill/order.h"
#include "model/exchange/link_tables.h"
#include "model/fabric/assemblies.h"
#include "model/fabric/names.h"
#include "model/fabric/scale_up_names.h"

namespace fabricscape {
namespace {

CageId cageAt(const Fabric& fabric, LinkId link, DeviceId end)
{
    return fabric.devices[end].cageOf(fabric.links[link].portAt(end));
}

std::vector<LinkId> linksSharingCage(const Fabric& fabric, LinkId link, DeviceId end)
{
    std::vector<LinkId> links;
    std::ranges::copy_if(fabric.linksOf(end), std::back_inserter(links),
                         [&](LinkId other) { return cageAt(fabric, other, end) == cageAt(fabric, link, end); });
    return links;
}

/// A cage takes one plug, so all the links that are joined through cages are in one cable with fixed ends.
std::vector<LinkId> linksOfOneCable(const Fabric& fabric, LinkId link)
{
    std::vector<LinkId> links{link};
    for (std::size_t done = 0; done < links.size(); ++done)
        for (const DeviceId end : {fabric.links[links[done]].a, fabric.links[links[done]].b})
            for (const LinkId other : linksSharingCage(fabric, links[done], end))
                if (std::ranges::count(links, other) == 0)
                    links.push_back(other);
    return links;
}

/// Faceplates number their cages, and a module with several ports numbers those.
std::string faceplateOf(const Device& device, Port port, int lanes)
{
    const int cage = (port - 1) / device.lanesPerCage + 1;
    return lanes >= device.lanesPerCage
               ? fmt::format("cage {}", cage)
               : fmt::format("cage {} port {}", cage, (port - 1) % device.lanesPerCage / lanes + 1);
}

/// A server's cages are counted within the ports of each network, since those stand apart on its back.
std::string faceplateOfServer(const Fabric& fabric, const Link& link, DeviceId server, Port port, int lanes)
{
    const Device& device = fabric.devices[server];
    if (link.network == Network::Compute)
        return faceplateOf(device, port, lanes);
    return fmt::format("{} port {}", spoken(nameOf(link.network)),
                       (port - fabric.portOf(server, link.network, 0)) / device.lanesPerCage + 1);
}

} // namespace

ScheduleRowMaker::ScheduleRowMaker(const HandOverScope& scope, const SiteNames& names, const PanelPlan& panels,
                                   const CableSchedule::Visit& visit)
    : m_scope(scope), m_fabric(scope.finished.fabric), m_cabling(scope.finished.cabling), m_names(names),
      m_panels(panels), m_visit(visit), m_scaleUpCabler(m_fabric)
{
}

void ScheduleRowMaker::addCablesFrom(RackId rack)
{
    for (const DeviceId device : m_fabric.devicesIn(rack))
        for (const LinkId id : m_fabric.linksOf(device))
            if (const Link& link = m_fabric.links[id];
                link.a == device && isCableToPull(m_fabric, link) && m_scope.covers(m_fabric.buildPhaseOf(link)))
                addLink(id);
    for (const AssemblyId assembly : assembliesIn(m_fabric, rack))
        if (m_fabric.devices[m_fabric.gpus[m_fabric.assemblies[assembly].firstGpu].server].rack == rack &&
            m_scope.covers(m_fabric.racks[rack].buildPhase))
            addScaleUpCables(assembly);
}

void ScheduleRowMaker::addRow(const Part* item, double lengthM)
{
    m_row.item = item ? item->id : "";
    m_row.partNumber = item ? partNumberOf(*item, "part", lengthM) : "";
    m_row.lengthM = lengthM;
    m_visit(m_row);
}

void ScheduleRowMaker::addLink(LinkId id)
{
    const Link& link = m_fabric.links[id];
    m_row.link = m_row.label = m_names.label(id);
    m_row.network = link.network;
    m_row.plane = planeNumberOf(link);
    m_row.gbps = link.gbps;
    m_row.medium = m_cabling.cables[id].kind;
    m_row.buildPhase = m_fabric.buildPhaseOf(link);
    m_cabling.cables[id].cord == noPart ? addFixedCable(id) : addCords(id);
}

/// A twin or breakout cable has one row per link, and the first link to be built carries the purchase. If the cages at
/// both ends are split, as between two servers and two leaves, the twin cables that are bought count as one crossed
/// cable.
void ScheduleRowMaker::addFixedCable(LinkId id)
{
    const Link& link = m_fabric.links[id];
    const DeviceId head = m_cabling.cageMedia[cageAt(m_fabric, id, link.a)] != noPart ? link.a : link.b;
    const SmallIndex medium = m_cabling.cageMedia[cageAt(m_fabric, id, head)];
    const auto firstBuilt = [&](const std::vector<LinkId>& links) {
        return std::ranges::min(
            links, {}, [&](LinkId each) { return std::pair(m_fabric.buildPhaseOf(m_fabric.links[each]), each); });
    };
    const std::vector<LinkId> inCage = linksSharingCage(m_fabric, id, head);
    const std::vector<LinkId> legs = linksOfOneCable(m_fabric, id);
    m_row.piece = medium == noPart   ? "nothing fits"
                  : legs.size() == 1 ? "cable"
                  : firstBuilt(legs) != id
                      ? "leg of " + m_names.label(firstBuilt(legs))
                      : fmt::format("{}cable of {} legs", legs.size() > inCage.size() ? "crossed " : "", legs.size());
    m_row.route = routeAlong(id, 0, m_cabling.legsOf(m_cabling.cables[id].bundle).size());
    m_row.ends = {endOfLink(id, 0), endOfLink(id, 1)};
    addRow(medium != noPart && firstBuilt(inCage) == id ? &m_fabric.parts().media[MediumId(medium)] : nullptr,
           m_cabling.boughtM(id));
}

void ScheduleRowMaker::addCords(LinkId id)
{
    const Cable& cable = m_cabling.cables[id];
    const CordPart& part = m_fabric.parts().cords[CordId(cable.cord)];
    const int cords = cordsFor(cable.strands, part);
    for (int cord = 0; cord < cords; ++cord) {
        const std::string label = cords > 1 ? fmt::format("{}/{}", m_row.link, cord + 1) : m_row.link;
        if (cable.patchPanels > 0) {
            addPatchedCord(id, cord, label);
            continue;
        }
        m_row.label = label;
        m_row.piece = "cord";
        m_row.route = routeAlong(id, 0, m_cabling.legsOf(cable.bundle).size());
        m_row.ends = {endOfCord(id, 0, cord), endOfCord(id, 1, cord)};
        addRow(&part, m_cabling.boughtM(id));
    }
}

/// The pieces are numbered from the lower end. A panel's rear faces the trunk.
void ScheduleRowMaker::addPatchedCord(LinkId id, int cord, const std::string& label)
{
    const Cable& cable = m_cabling.cables[id];
    const CordPart& part = m_fabric.parts().cords[CordId(cable.cord)];
    const Patch& patch = m_panels.patchOf(id);
    const TrunkRun& run = m_panels.runOf(patch.panels);
    const std::size_t legs = m_cabling.legsOf(cable.bundle).size();
    const auto [firstLeg, lastLeg] = run.from.valid() ? legsOfTrunk(m_cabling, cable.bundle, run.panels)
                                                      : std::pair(std::size_t{0}, run.panels > 1 ? legs : 0);
    const int position = patch.firstPosition + cord;
    const int before = run.panelsBeforeTrunk();
    for (int piece = 0; piece <= run.panels; ++piece) {
        m_row.label = fmt::format("{}.{}", label, piece + 1);
        m_row.ends = {piece == 0 ? endOfCord(id, 0, cord) : endAtPanel(id, piece - 1, position, piece <= before),
                      piece == run.panels ? endOfCord(id, 1, cord) : endAtPanel(id, piece, position, piece >= before)};
        if (piece == 0 || piece == run.panels) {
            m_row.piece = "cord";
            m_row.route = piece == 0 ? routeAlong(id, 0, firstLeg) : routeAlong(id, lastLeg, legs);
            addRow(&part, patch.cordsMm[piece == 0 ? 0 : 1] / 1000.0);
        } else if (piece == before) {
            const int firstStrand = patch.firstStrand + cord * part.strands;
            const int lastStrand = std::min(firstStrand + part.strands, patch.firstStrand + cable.strands) - 1;
            m_row.piece = fmt::format("{} strands {} to {}", m_panels.trunkName(patch.trunk), firstStrand, lastStrand);
            m_row.route = routeAlong(id, firstLeg, lastLeg);
            const Trunk& trunk = m_panels.filler().trunks()[patch.trunk];
            const bool isFirst = firstStrand == 1 && trunk.part.valid();
            addRow(isFirst ? &m_fabric.parts().cords[trunk.part] : nullptr, trunk.lengthM);
        } else {
            m_row.piece = "jumper";
            m_row.route.clear();
            addRow(&part, jumperLengthM(m_fabric.design->assumptions));
        }
    }
}

void ScheduleRowMaker::addScaleUpCables(AssemblyId assembly)
{
    const InsideLayout& layout = m_fabric.layoutOf(assembly);
    if (!layout.secondTier)
        return;
    IdVector<InsideSwitchId, CableEnd> holders;
    for (const InsideSwitchId holder : layout.switches.ids()) {
        const SwitchPlace place = placeOfSwitch(m_fabric, assembly, holder);
        holders.add(endIn(place.rack, place.u, nameOfPart(m_fabric, {assembly, holder})));
    }
    IdVector<InsideSwitchId, int> cagesUsed(holders.size(), 0);
    for (const InsideCableId id : layout.cables.ids()) {
        const ScaleUpRun run = m_scaleUpCabler.runOf(assembly, id);
        if (!run.media)
            continue;
        const Catalog& parts = m_fabric.parts();
        const bool hasModules = isModule(run.media->kind);
        const MediaOption::Fiber& fiber = run.media->fibers.front();
        const Part* item = hasModules ? static_cast<const Part*>(&parts.cords[CordId(fiber.cord)])
                                      : &parts.media[MediumId(std::ranges::min(run.media->cageMedia))];
        const int cords = hasModules ? cordsFor(fiber.strands, parts.cords[CordId(fiber.cord)]) : 1;
        for (int copy = 0; copy < layout.secondTier->cablesPerLink; ++copy) {
            m_row = {.piece = hasModules ? "cord" : "cable",
                     .network = Network::ScaleUp,
                     .gbps = layout.secondTier->cableGbps,
                     .medium = run.media->kind,
                     .route = "direct",
                     .buildPhase = m_fabric.racks[run.racks[0]].buildPhase};
            for (const std::size_t end : {0, 1}) {
                const InsideSwitchId holder = end == 0 ? layout.cables[id].lower : layout.cables[id].upper;
                m_row.ends[end] = holders[holder];
                m_row.ends[end].port = std::to_string(++cagesUsed[holder]);
                m_row.ends[end].faceplate = "cage " + m_row.ends[end].port;
                m_row.ends[end].module = hasModules ? parts.media[MediumId(run.media->cageMedia[end])].id : "";
            }
            m_row.link = fmt::format("{}:cage{}", m_row.ends[0].device, m_row.ends[0].port);
            for (int cord = 0; cord < cords; ++cord) {
                m_row.label = cords > 1 ? fmt::format("{}/{}", m_row.link, cord + 1) : m_row.link;
                addRow(item, run.lengthM);
            }
        }
    }
}

CableEnd ScheduleRowMaker::endIn(RackId rack, int u, std::string device) const
{
    return {std::string(m_names.hall(m_fabric.racks[rack].hall)), std::to_string(m_names.rowNumber(rack)),
            m_names.rack(rack), u > 0 ? std::to_string(u) : "", std::move(device)};
}

CableEnd ScheduleRowMaker::endOfLink(LinkId id, std::size_t end) const
{
    const Link& link = m_fabric.links[id];
    const DeviceId holder = end == 0 ? link.a : link.b;
    const Device& device = m_fabric.devices[holder];
    const Port port = end == 0 ? link.portA : link.portB;
    const int lanes = end == 0 ? link.lanesA : link.lanesB;
    CableEnd result = endIn(device.rack, m_fabric.slotOf(holder).u, deviceName(m_fabric, holder));
    result.port = portLabels(m_fabric, id)[end];
    // An imported port's name is the one on its faceplate.
    const bool isImported = m_fabric.addedLinkOf(id) && !m_fabric.design->guesses.empty();
    result.faceplate = isImported          ? result.port
                       : device.isServer() ? faceplateOfServer(m_fabric, link, holder, port, lanes)
                                           : faceplateOf(device, port, lanes);
    if (const SmallIndex medium = m_cabling.cageMedia[device.cageOf(port)]; medium != noPart && isModule(m_row.medium))
        result.module = m_fabric.parts().media[MediumId(medium)].id;
    return result;
}

/// A link of several cords takes a socket of its module for each.
CableEnd ScheduleRowMaker::endOfCord(LinkId id, std::size_t end, int cord) const
{
    const Cable& cable = m_cabling.cables[id];
    CableEnd result = endOfLink(id, end);
    if (cordsFor(cable.strands, m_fabric.parts().cords[CordId(cable.cord)]) > 1)
        result.faceplate += fmt::format(" socket {}", cord + 1);
    return result;
}

CableEnd ScheduleRowMaker::endAtPanel(LinkId id, int place, int position, bool isRear) const
{
    const PanelSetId set = m_panels.patchOf(id).panels;
    const TrunkRun& run = m_panels.runOf(set);
    const bool isAtStart = place < run.panelsBeforeTrunk();
    CableEnd end{.building = std::string(m_names.hall(isAtStart ? run.lowerHall : run.upperHall)),
                 .device = m_panels.panelName(set, place),
                 .port = fmt::format("{} {}", isRear ? "rear" : "front", position)};
    end.faceplate = end.port;
    if (const StopId stop = isAtStart ? run.from : run.to; stop.valid()) {
        const Point point = m_cabling.trays.pointOf(stop);
        end.rack = fmt::format("on {} at x {} y {}", m_cabling.trays.lines[m_cabling.trays.stops[stop].line].name,
                               point.xM + 0.0, point.yM + 0.0);
    }
    return end;
}

std::string ScheduleRowMaker::routeAlong(LinkId id, std::size_t firstLeg, std::size_t lastLeg) const
{
    const BundleId bundle = m_cabling.cables[id].bundle;
    if (m_cabling.bundles[bundle].run == RunKind::Unrouted)
        return "no tray";
    std::string route;
    for (const Leg& leg : m_cabling.legsOf(bundle).subspan(firstLeg, lastLeg - firstLeg))
        route.append(route.empty() ? "" : " > ")
            .append(m_cabling.trays.lines[m_cabling.trays.stops[leg.from].line].name);
    return route.empty() ? "direct" : route;
}

} // namespace fabricscape
