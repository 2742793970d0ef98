#include "model/exchange/link_tables.h"

#include "model/base/progress.h"
#include "model/bill/plant_supply.h"
#include "model/design/build_phases.h"
#include "model/fabric/names.h"
#include "model/fabric/site_names.h"
#include "model/report/bill_words.h"

namespace fabricscape {

void writeLinks(const Cluster& cluster, const Sink& sink)
{
    // GPUs and labels keep the numbers that they have in the finished design.
    const Fabric& fabric = cluster.whole().fabric;
    const Cabling& cabling = cluster.whole().cabling;
    const SiteNames names(fabric);
    CsvWriter csv(sink,
                  "link,network,tier,gpu,a_device,a_port,a_rack,b_device,b_port,b_rack,gbps,medium,route_m,"
                  "length_m,strands,a_part,b_part,label,a_hall,b_hall,plane,phase",
                  describeErrors(cluster));
    forEachCable(fabric, [&](LinkId id, const Link& link) {
        if (fabric.buildPhaseOf(link) > cluster.lastPhase())
            return;
        const Cable& cable = cabling.cables[id];
        const GpuId gpu = fabric.gpuOf(id);
        const double routeM = cabling.routeM(id);
        const auto [portA, portB] = portLabels(fabric, id);
        const AddedLink* added = fabric.addedLinkOf(id);
        csv.row(linkName(fabric, id), nameOf(link.network), fabric.tierOf(id),
                gpu.valid() ? std::to_string(gpu.index()) : "", deviceName(fabric, link.a), portA,
                rackName(fabric, fabric.devices[link.a].rack), deviceName(fabric, link.b), portB,
                rackName(fabric, fabric.devices[link.b].rack), link.gbps, nameOf(cable.kind), routeM,
                boughtLengthM(routeM, cluster.design().assumptions), int{cable.strands}, fabric.partOf(link.a).id,
                fabric.partOf(link.b).id, added && !added->label.empty() ? added->label : names.label(id),
                names.hall(fabric.rackOf(link.a).hall), names.hall(fabric.rackOf(link.b).hall), planeNumberOf(link),
                fabric.buildPhaseOf(link));
    });
    csv.finish();
}

void writeLoads(const Fabric& fabric, const Traffic& traffic, const Sink& sink)
{
    CsvWriter csv(sink, "link,from_device,to_device,bytes,utilization");
    for (const LinkId id : fabric.links.ids()) {
        const LinkBytes& bytes = traffic.bytes[id];
        for (const std::size_t way : {0, 1}) {
            const DeviceId from = way == 0 ? fabric.links[id].a : fabric.links[id].b;
            if (bytes[way] > 0)
                csv.row(linkName(fabric, id), deviceName(fabric, from),
                        deviceName(fabric, fabric.links[id].farFrom(from)), bytes[way],
                        static_cast<float>(traffic.utilization(id) * bytes[way] / std::max(bytes[0], bytes[1])));
        }
    }
    csv.finish();
}

void writeBill(const Cluster& cluster, const Sink& sink)
{
    CsvWriter csv(sink,
                  "part,name,category,count,unit_cost_usd,cost_usd,unit_power_w,power_w,cost_grade,power_grade,source",
                  describeErrors(cluster));
    for (const BillLine& line : cluster.bill.lines)
        csv.row(line.part, line.name, nameOf(line.category), line.count,
                line.unitCostUsd ? fmt::to_string(*line.unitCostUsd) : "",
                line.unitCostUsd ? fmt::to_string(line.totals().costUsd) : "", line.unitPowerW, line.totals().powerW,
                nameOf(line.costGrade), nameOf(line.powerGrade), line.source);
    csv.finish();
}

void writeRackList(const Cluster& cluster, const Sink& sink)
{
    const Fabric& fabric = cluster.fabric;
    const Design& design = cluster.design();
    CsvWriter csv(sink, "rack,hall,kind,x_m,y_m,width_m,depth_m,facing,power_w,phase", describeErrors(cluster));
    const auto write = [&](const std::string& name, HallId hall, std::string_view kind, const Box& box, Facing facing,
                           double powerW, int buildPhase) {
        csv.row(name, hall.valid() ? design.halls[hall.index()].name : "", kind, box.xM + 0.0, box.yM + 0.0, box.widthM,
                box.depthM, facing == Facing::Unstated ? "" : nameOf(facing), std::round(powerW * 10) / 10, buildPhase);
    };
    for (const RackId id : fabric.racks.ids()) {
        const Rack& rack = fabric.racks[id];
        const bool hasServers = std::ranges::count(fabric.typeOf(id).slots, Role::Server, &Slot::role) > 0;
        write(rackName(rack.number), rack.hall, hasServers ? "gpu" : "network", rack.bounds, rack.facing,
              cluster.bill.rackPowerW[id], rack.buildPhase);
    }
    for (const PlantUnit& unit : design.plant)
        if (unit.kind == PlantKind::CoolantUnit)
            write(unit.name(), hallAt(design, unit.bounds.center()), "coolant", unit.bounds, unit.facing,
                  coolant::drawW, buildPhaseOf(unit, fabric.racks));
    csv.finish();
}

void forEachCable(const Fabric& fabric, const std::function<void(LinkId, const Link&)>& visit)
{
    for (const LinkId id : fabric.links.ids()) {
        reportProgress(id.index(), fabric.links.size());
        if (const Link& link = fabric.links[id]; isCableToPull(fabric, link))
            visit(id, link);
    }
}

std::string planeNumberOf(const Link& link)
{
    return link.plane == mixed ? "" : std::to_string(link.plane + 1);
}

std::vector<std::string> allDeviceNames(const Fabric& fabric)
{
    std::vector<std::string> names;
    names.reserve(fabric.devices.size());
    for (const DeviceId id : fabric.devices.ids())
        names.push_back(deviceName(fabric, id));
    return names;
}

void writeFindings(std::span<const Finding> findings, const Sink& sink)
{
    CsvWriter csv(sink, "kind,where,what,planned,found");
    for (const Finding& each : findings)
        csv.row(nameOf(each.kind), each.where, each.what, each.planned, each.found);
    csv.finish();
}

void writeComments(const Cluster& cluster, std::span<const std::string> remarks, std::string_view mark,
                   const Sink& sink)
{
    std::vector<std::string> lines = describeErrors(cluster);
    lines.insert(lines.end(), remarks.begin(), remarks.end());
    for (std::string& line : lines) {
        // A name with a line end in it must not end the comment, nor one with a backslash continue it.
        std::ranges::replace_if(
            line, [](unsigned char c) { return c < ' ' || c == '\\'; }, ' ');
        sink(fmt::format("{} {}\n", mark, line));
    }
}

} // namespace fabricscape
