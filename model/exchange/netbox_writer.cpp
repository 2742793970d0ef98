#include "model/exchange/tool_formats.h"

#include "model/base/mapped.h"
#include "model/exchange/fitted_names.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"

#include <algorithm>
#include <boost/crc.hpp>
#include <cctype>
#include <fmt/ranges.h>

namespace fabricscape {

namespace {

constexpr std::string_view netBoxMaker = "Generic";

constexpr NameRule netBoxNameRule{64};
constexpr std::size_t mostTitleBytes = 100;
constexpr std::size_t mostDescriptionBytes = 200;

/// A name that a slug cannot fully represent, such as one in Chinese, gets a checksum to keep its slug distinct.
std::string slugOf(std::string_view name)
{
    constexpr std::size_t mostStemBytes = 90;
    std::string slug = lowercase(name.substr(0, mostStemBytes));
    const auto isForeign = [](unsigned char letter) { return letter >= 0x80; };
    const bool losesLetters = slug.size() < name.size() || std::ranges::any_of(slug, isForeign);
    std::erase_if(slug, isForeign);
    std::ranges::replace_if(
        slug, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, '-');
    slug.erase(0, slug.find_first_not_of('-'));
    if (!losesLetters && !slug.empty())
        return slug;
    boost::crc_32_type checksum;
    checksum.process_bytes(name.data(), name.size());
    return fmt::format("{}{}{:08x}", slug, slug.empty() || slug.ends_with('-') ? "" : "-", checksum.checksum());
}

std::string siteOf(const Cluster& cluster)
{
    return cluster.design().name.empty() ? "Cluster" : fitNames({cluster.design().name}, {mostTitleBytes}).front();
}

/// The names of devices and of their ports as NetBox can hold them.
class NetBoxNames {
public:
    explicit NetBoxNames(const Fabric& fabric)
        : m_fabric(fabric), m_devices(fitNames(allDeviceNames(fabric), netBoxNameRule))
    {
        // Only imported port names can be too long, or occur twice on one device.
        for (const DeviceId device : IdRange(DeviceId(0), fabric.linkSources.empty() ? 0 : fabric.devices.size())) {
            std::vector<End> ends;
            for (const LinkId link : fabric.linksOf(device))
                for (const std::size_t side : {0, 1})
                    if ((side == 0 ? fabric.links[link].a : fabric.links[link].b) == device)
                        ends.emplace_back(link, side);
            const auto names = mapped(ends, [&](End end) { return portLabels(fabric, end.first)[end.second]; });
            const std::vector<std::string> fitted = fitNames(names, netBoxNameRule);
            for (std::size_t index = 0; index < ends.size(); ++index)
                if (fitted[index] != names[index])
                    m_changedPorts[ends[index]] = fitted[index];
        }
    }

    const std::string& device(DeviceId id) const { return m_devices[id.index()]; }

    /// `side` is 0 for end `a`.
    std::string port(LinkId link, std::size_t side) const
    {
        const auto changed = m_changedPorts.find({link, side});
        return changed == m_changedPorts.end() ? portLabels(m_fabric, link)[side] : changed->second;
    }

    std::vector<std::string> describeChanges() const
    {
        std::vector<std::string> names = allDeviceNames(m_fabric);
        std::vector<std::string> fitted = m_devices;
        for (const auto& [end, name] : m_changedPorts) {
            names.push_back(portLabels(m_fabric, end.first)[end.second]);
            fitted.push_back(name);
        }
        const std::string renaming = describeRenaming(names, fitted, "NetBox");
        return renaming.empty() ? std::vector<std::string>() : std::vector{renaming};
    }

private:
    using End = std::pair<LinkId, std::size_t>;

    const Fabric& m_fabric;
    std::vector<std::string> m_devices;
    std::map<End, std::string> m_changedPorts;
};

std::string_view interfaceTypeOf(const Fabric& fabric, const Link& link)
{
    using Types = std::map<int, std::string_view>;
    static const Types infiniBand{{10, "infiniband-sdr"},  {20, "infiniband-ddr"},  {40, "infiniband-qdr"},
                                  {56, "infiniband-fdr"},  {100, "infiniband-edr"}, {200, "infiniband-hdr"},
                                  {400, "infiniband-ndr"}, {800, "infiniband-xdr"}};
    static const Types ethernet{
        {1, "1000base-t"},        {10, "10gbase-x-sfpp"},       {25, "25gbase-x-sfp28"},    {40, "40gbase-x-qsfpp"},
        {50, "50gbase-x-sfp56"},  {100, "100gbase-x-qsfp28"},   {200, "200gbase-x-qsfp56"}, {400, "400gbase-x-osfp"},
        {800, "800gbase-x-osfp"}, {1600, "1.6tbase-x-osfp1600"}};
    const bool isInfiniBand =
        !fabric.devices[link.b].isServer() && fabric.switchOf(link.b).protocol == Protocol::InfiniBand;
    // An InfiniBand type names a generation. HDR100 and NDR200 are half-width links of their switch's generation, not
    // an older one.
    const bool isHalfWidth =
        isInfiniBand && link.gbps >= 100 && 2 * link.gbps == fabric.switchOf(link.b).fastestPortGbps;
    const Types& types = isInfiniBand ? infiniBand : ethernet;
    const auto type = types.find(isHalfWidth ? 2 * link.gbps : link.gbps);
    return type == types.end() ? "other" : type->second;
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

/// The part's id is used as NetBox's model, since only the id is sure to be unique.
void writeDeviceTypes(const Cluster& cluster, const Sink& sink)
{
    const Catalog& parts = cluster.design().parts;
    std::vector<std::pair<const Part*, int>> withHeights;
    for (const SystemPart& part : parts.systems)
        withHeights.emplace_back(&part, part.mountedHeightU());
    for (const SwitchPart& part : parts.switches)
        withHeights.emplace_back(&part, part.heightU);
    const std::vector<std::string> slugs =
        fitNames(mapped(withHeights, [](const auto& each) { return slugOf(each.first->id); }), {mostTitleBytes});
    CsvWriter csv(sink, "manufacturer,model,slug,u_height,description");
    for (std::size_t index = 0; index < slugs.size(); ++index) {
        const auto& [part, heightU] = withHeights[index];
        csv.row(netBoxMaker, part->id, slugs[index], heightU, firstBytes(part->name, mostDescriptionBytes));
    }
    csv.finish();
}

void writeRacks(const Cluster& cluster, const Sink& sink)
{
    const std::string site = siteOf(cluster);
    CsvWriter csv(sink, "site,name,status,width,u_height,description");
    for (const RackId rack : cluster.fabric.racks.ids())
        csv.row(site, rackName(cluster.fabric, rack), "planned", 19, cluster.fabric.typeOf(rack).heightU,
                firstBytes(placeOf(cluster.fabric, rack), mostDescriptionBytes));
    csv.finish();
}

void writeDevices(const Cluster& cluster, const Sink& sink)
{
    const Fabric& fabric = cluster.fabric;
    const NetBoxNames names(fabric);
    const std::string site = siteOf(cluster);
    CsvWriter csv(sink, "name,role,manufacturer,device_type,status,site,rack,position,face");
    for (const DeviceId id : fabric.devices.ids())
        csv.row(names.device(id), capitalized(spoken(nameOf(fabric.devices[id].role))), netBoxMaker,
                fabric.partOf(id).id, "planned", site, rackName(fabric, fabric.devices[id].rack), fabric.slotOf(id).u,
                "front");
    csv.finish();
}

void writeInterfaces(const Cluster& cluster, const Sink& sink)
{
    constexpr std::int64_t kbpsPerGbps = 1'000'000;
    const NetBoxNames names(cluster.fabric);
    CsvWriter csv(sink, "device,name,type,speed");
    forEachCable(cluster.fabric, [&](LinkId id, const Link& link) {
        const std::string_view type = interfaceTypeOf(cluster.fabric, link);
        csv.row(names.device(link.a), names.port(id, 0), type, link.gbps * kbpsPerGbps);
        csv.row(names.device(link.b), names.port(id, 1), type, link.gbps * kbpsPerGbps);
    });
    csv.finish();
}

void writeCables(const Cluster& cluster, const Sink& sink)
{
    constexpr auto types = namesInOrder("dac-passive", "dac-active", "dac-active", "cat6a", "aoc", "mmf-om4", "smf-os2",
                                        "smf-os2", "smf-os2");
    static_assert(types.size() == enumCount<MediumKind>);
    const NetBoxNames names(cluster.fabric);
    const std::string site = siteOf(cluster);
    CsvWriter csv(sink,
                  "side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name,type,status,length,"
                  "length_unit,side_a_site,side_b_site,label");
    forEachCable(cluster.fabric, [&](LinkId id, const Link& link) {
        const AddedLink* added = cluster.fabric.addedLinkOf(id);
        csv.row(names.device(link.a), "dcim.interface", names.port(id, 0), names.device(link.b), "dcim.interface",
                names.port(id, 1), types[indexOf(cluster.cabling.cables[id].kind)], "planned",
                boughtLengthM(cluster.cabling.routeM(id), cluster.design().assumptions), "m", site, site,
                added ? firstBytes(added->label, mostTitleBytes) : "");
    });
    csv.finish();
}

} // namespace

std::vector<std::string> remarksOnNetBox(const Cluster& cluster)
{
    return NetBoxNames(cluster.fabric).describeChanges();
}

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
