#include "model/exchange/tool_formats.h"

#include "model/fabric/names.h"
#include "model/report/bill_words.h"

#include <algorithm>
#include <cctype>

namespace fabricscape {

namespace {

constexpr std::string_view netBoxMaker = "Generic";

std::string slugOf(std::string_view name)
{
    std::string slug = lowercase(name.substr(0, 100));
    std::ranges::replace_if(
        slug, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; }, '-');
    slug.erase(0, slug.find_first_not_of('-'));
    return slug.empty() ? "unnamed" : slug;
}

std::string siteOf(const Cluster& cluster)
{
    const std::string& name = cluster.design().name;
    return name.empty() || name.size() > 100 ? "Cluster" : name;
}

std::string_view interfaceTypeOf(const Fabric& fabric, const Link& link)
{
    using Types = std::map<int, std::string_view>;
    static const Types infiniBand{{10, "infiniband-sdr"},  {20, "infiniband-ddr"},  {40, "infiniband-qdr"},
                                  {56, "infiniband-fdr"},  {100, "infiniband-edr"}, {200, "infiniband-hdr"},
                                  {400, "infiniband-ndr"}, {800, "infiniband-xdr"}};
    static const Types ethernet{{1, "1000base-t"},          {10, "10gbase-x-sfpp"},     {25, "25gbase-x-sfp28"},
                                {100, "100gbase-x-qsfp28"}, {200, "200gbase-x-qsfp56"}, {400, "400gbase-x-osfp"},
                                {800, "800gbase-x-osfp"}};
    const Types& types = fabric.switchOf(link.b).protocol == Protocol::InfiniBand ? infiniBand : ethernet;
    return types.contains(link.gbps) ? types.at(link.gbps) : "other";
}

void writeSites(const Cluster& cluster, const Sink& sink)
{
    const std::string errors = fmt::format("{}", fmt::join(describeErrors(cluster), " "));
    CsvWriter csv(sink, errors.empty() ? "name,slug,status" : "name,slug,status,comments");
    if (errors.empty())
        csv.row(siteOf(cluster), slugOf(siteOf(cluster)), "planned");
    else
        csv.row(siteOf(cluster), slugOf(siteOf(cluster)), "planned", errors);
    csv.finish();
}

void writeManufacturers(const Cluster&, const Sink& sink)
{
    sink(fmt::format("name,slug\n{},{}\n", netBoxMaker, slugOf(netBoxMaker)));
}

void writeRoles(const Cluster&, const Sink& sink)
{
    CsvWriter csv(sink, "name,slug,color");
    for (const Role role : allOf<Role>())
        csv.row(capitalized(spoken(nameOf(role))), nameOf(role),
                namesInOrder("7186ab", "56b4e9", "009e73", "cc79a7", "a78bfa")[indexOf(role)]);
    csv.finish();
}

/// A model is the part's id, since that is what is sure to be unique.
void writeDeviceTypes(const Cluster& cluster, const Sink& sink)
{
    CsvWriter csv(sink, "manufacturer,model,slug,u_height,description");
    for (const SystemPart& part : cluster.design().parts.systems)
        csv.row(netBoxMaker, part.id, slugOf(part.id), part.mountedHeightU(), part.name);
    for (const SwitchPart& part : cluster.design().parts.switches)
        csv.row(netBoxMaker, part.id, slugOf(part.id), part.heightU, part.name);
    csv.finish();
}

void writeRacks(const Cluster& cluster, const Sink& sink)
{
    CsvWriter csv(sink, "site,name,status,width,u_height,description");
    for (const RackId rack : cluster.fabric.racks.ids())
        csv.row(siteOf(cluster), rackName(cluster.fabric, rack), "planned", 19, cluster.fabric.typeOf(rack).heightU,
                placeOf(cluster.fabric, rack));
    csv.finish();
}

void writeDevices(const Cluster& cluster, const Sink& sink)
{
    const Fabric& fabric = cluster.fabric;
    CsvWriter csv(sink, "name,role,manufacturer,device_type,status,site,rack,position,face");
    for (const DeviceId id : fabric.devices.ids())
        csv.row(deviceName(fabric, id), capitalized(spoken(nameOf(fabric.devices[id].role))), netBoxMaker,
                fabric.partOf(id).id, "planned", siteOf(cluster), rackName(fabric, fabric.devices[id].rack),
                fabric.slotOf(id).u, "front");
    csv.finish();
}

void writeInterfaces(const Cluster& cluster, const Sink& sink)
{
    CsvWriter csv(sink, "device,name,type");
    forEachCable(cluster.fabric, [&](LinkId, const Link& link) {
        csv.row(deviceName(cluster.fabric, link.a), formatPort(cluster.fabric.portNameAtA(link)),
                interfaceTypeOf(cluster.fabric, link));
        csv.row(deviceName(cluster.fabric, link.b), formatPort(cluster.fabric.portNameAtB(link)),
                interfaceTypeOf(cluster.fabric, link));
    });
    csv.finish();
}

void writeCables(const Cluster& cluster, const Sink& sink)
{
    constexpr auto types = namesInOrder("dac-passive", "dac-active", "dac-active", "cat6a", "aoc", "mmf-om4", "smf-os2",
                                        "smf-os2", "smf-os2");
    static_assert(types.size() == enumCount<MediumKind>);
    CsvWriter csv(
        sink,
        "side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name,type,status,length,length_unit");
    forEachCable(cluster.fabric, [&](LinkId id, const Link& link) {
        csv.row(deviceName(cluster.fabric, link.a), "dcim.interface", formatPort(cluster.fabric.portNameAtA(link)),
                deviceName(cluster.fabric, link.b), "dcim.interface", formatPort(cluster.fabric.portNameAtB(link)),
                types[indexOf(cluster.cabling.cables[id].kind)], "planned",
                boughtLengthM(cluster.cabling.routeM(id), cluster.design().assumptions), "m");
    });
    csv.finish();
}

} // namespace

std::span<const NetBoxFile> netBoxFiles()
{
    static constexpr std::array<NetBoxFile, 8> files{{{"1-sites.csv", writeSites},
                                                      {"2-manufacturers.csv", writeManufacturers},
                                                      {"3-device-roles.csv", writeRoles},
                                                      {"4-device-types.csv", writeDeviceTypes},
                                                      {"5-racks.csv", writeRacks},
                                                      {"6-devices.csv", writeDevices},
                                                      {"7-interfaces.csv", writeInterfaces},
                                                      {"8-cables.csv", writeCables}}};
    return files;
}

} // namespace fabricscape
