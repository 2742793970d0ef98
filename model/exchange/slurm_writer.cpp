#include "model/exchange/tool_formats.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/fabric/names.h"

#include "model/exchange/link_tables.h"
#include <cctype>

namespace fabricscape {

namespace {

/// Slurm's lists give meaning to most other characters.
std::string slurmName(const Fabric& fabric, DeviceId device)
{
    std::string name = deviceName(fabric, device);
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.' && c < 0x80; }, '_');
    return name;
}

/// "R1-server[1-4],R2-server1".
std::string hostList(const Fabric& fabric, std::vector<DeviceId> devices)
{
    sortDistinct(devices);
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < devices.size(); first = ++last) {
        const std::string name = slurmName(fabric, devices[first]);
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        const std::string digits = name.substr(stem.size());
        const auto numberAt = [&](std::size_t index) {
            return fmt::format("{:0{}}", std::stoul(digits) + index - first, digits.size());
        };
        while (!digits.empty() && digits.size() < 9 && last + 1 < devices.size() &&
               slurmName(fabric, devices[last + 1]) == stem + numberAt(last + 1))
            ++last;
        runs.push_back(last == first ? name : fmt::format("{}[{}-{}]", stem, digits, numberAt(last)));
    }
    return fmt::format("{}", fmt::join(runs, ","));
}

void noteRenaming(const Fabric& fabric, const Sink& sink)
{
    if (std::ranges::any_of(fabric.ownNames, [&](const auto& entry) {
            return slurmName(fabric, entry.second) != deviceName(fabric, entry.second);
        }))
        sink("# Characters that Slurm gives a meaning have become _ in some names.\n");
}

} // namespace

void writeSlurmTree(const Cluster& cluster, const Sink& sink)
{
    const Fabric& fabric = cluster.fabric;
    if (cluster.bill.network(Network::Compute).links == 0)
        refuse("the design has no compute network to describe");
    sink("# For TopologyPlugin=topology/tree. A node is listed under each of its leaves.\n");
    writeErrorsAsComments(cluster, "#", sink);
    noteRenaming(fabric, sink);
    std::vector<bool> isListed(fabric.devices.size());
    for (const Role role : {Role::Leaf, Role::Spine, Role::Core, Role::SuperCore}) {
        for (const DeviceId id : fabric.devices.ids()) {
            reportProgress((indexOf(role) - 1) * fabric.devices.size() + id.index(), 4 * fabric.devices.size());
            std::vector<DeviceId> children;
            for (const LinkId link : fabric.devices[id].role == role ? fabric.linksOf(id) : std::span<const LinkId>())
                if (const DeviceId child = fabric.links[link].farFrom(id);
                    fabric.links[link].network == Network::Compute && fabric.devices[child].role < role &&
                    (role == Role::Leaf || isListed[child.index()]))
                    children.push_back(child);
            isListed[id.index()] = isListed[id.index()] || !children.empty();
            if (!children.empty())
                sink(fmt::format("SwitchName={} {}={}\n", slurmName(fabric, id),
                                 role == Role::Leaf ? "Nodes" : "Switches", hostList(fabric, children)));
        }
    }
}

void writeSlurm(const Cluster& cluster, const Sink& sink)
{
    const Fabric& fabric = cluster.fabric;
    const auto serversOf = [&](const Domain& domain) {
        std::vector<DeviceId> servers;
        for (const GpuId gpu : IdRange(domain.firstGpu, domain.gpus))
            servers.push_back(fabric.gpus[gpu].server);
        sortDistinct(servers);
        return servers;
    };
    std::size_t largest = 0;
    for (const Domain& domain : fabric.domains)
        largest = std::max(largest, serversOf(domain).size());
    if (largest < 2)
        return writeSlurmTree(cluster, sink);
    sink("# For TopologyPlugin=topology/block. A block is a scale-up domain.\n");
    writeErrorsAsComments(cluster, "#", sink);
    noteRenaming(fabric, sink);
    for (const DomainId id : fabric.domains.ids())
        sink(fmt::format("BlockName=domain{} Nodes={}\n", id.index() + 1,
                         hostList(fabric, serversOf(fabric.domains[id]))));
    sink(fmt::format("BlockSizes={}\n", largest));
}

} // namespace fabricscape
