#include "model/exchange/tool_formats.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/partition.h"
#include "model/base/progress.h"
#include "model/exchange/fitted_names.h"

#include <fmt/ranges.h>

#include <cctype>
#include <set>

namespace fabricscape {

namespace {

/// Most other characters have a meaning in Slurm's lists. Its host names are limited to 64 bytes.
constexpr NameRule slurmNameRule{64, [](unsigned char letter) {
                                     return letter >= 0x80 || std::isalnum(letter) != 0 || letter == '-' ||
                                            letter == '.' || letter == '_';
                                 }};

/// "R1-server[1-4],R2-server1".
std::string hostList(const std::vector<std::string_view>& names)
{
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < names.size(); first = ++last) {
        const std::string stem(names[first].substr(0, names[first].find_last_not_of("0123456789") + 1));
        const std::string digits(names[first].substr(stem.size()));
        const auto numberAt = [&](std::size_t index) {
            return fmt::format("{:0{}}", std::stoul(digits) + index - first, digits.size());
        };
        while (!digits.empty() && digits.size() < 9 && last + 1 < names.size() &&
               names[last + 1] == stem + numberAt(last + 1))
            ++last;
        runs.push_back(last == first ? stem + digits : fmt::format("{}[{}-{}]", stem, digits, numberAt(last)));
    }
    return fmt::format("{}", fmt::join(runs, ","));
}

/// A switch or a block, with the host list of what is in it.
struct SlurmGroup {
    std::string name;
    std::string members;
    bool holdsNodes = true;
};

struct SlurmBlocks {
    std::vector<SlurmGroup> blocks;
    std::size_t fewestNodes = 0;
    std::size_t mostNodes = 0;
};

class SlurmTopology {
public:
    explicit SlurmTopology(const Cluster& cluster)
        : m_fabric(cluster.fabric), m_names(fitNames(allDeviceNames(m_fabric), slurmNameRule))
    {
    }

    SlurmBlocks blocks() const
    {
        SlurmBlocks all;
        DeviceId lastListed;
        for (const Domain& domain : m_fabric.domains) {
            std::vector<DeviceId> servers;
            // A server that holds several domains is listed once.
            for (const GpuId gpu : IdRange(domain.firstGpu, domain.gpus))
                if (m_fabric.gpus[gpu].server != lastListed)
                    lastListed = servers.emplace_back(m_fabric.gpus[gpu].server);
            if (servers.empty())
                continue;
            all.fewestNodes = all.blocks.empty() ? servers.size() : std::min(all.fewestNodes, servers.size());
            all.mostNodes = std::max(all.mostNodes, servers.size());
            all.blocks.push_back({fmt::format("domain{}", all.blocks.size() + 1), listOf(servers)});
        }
        return all;
    }

    /// Lists the switches from the leaves up. Empty for a design without compute switches.
    std::vector<SlurmGroup> tree() const
    {
        std::vector<SlurmGroup> groups;
        IdVector<DeviceId, std::vector<DeviceId>> children(m_fabric.devices.size());
        std::vector<bool> hasParent(m_fabric.devices.size());
        for (const Role role : {Role::Leaf, Role::Spine, Role::Core, Role::SuperCore}) {
            for (const DeviceId id : m_fabric.devices.ids()) {
                reportProgress((indexOf(role) - 1) * m_fabric.devices.size() + id.index(), 4 * m_fabric.devices.size());
                if (m_fabric.devices[id].role != role)
                    continue;
                for (const LinkId link : m_fabric.linksOf(id))
                    if (const DeviceId child = m_fabric.links[link].farFrom(id);
                        m_fabric.links[link].network == Network::Compute && m_fabric.devices[child].role < role &&
                        (role == Role::Leaf || !children[child].empty()))
                        children[id].push_back(child);
                sortDistinct(children[id]);
                for (const DeviceId child : children[id])
                    hasParent[child.index()] = true;
                if (!children[id].empty())
                    groups.push_back({m_names[id.index()], listOf(children[id]), role == Role::Leaf});
            }
        }
        std::vector<DeviceId> tops;
        for (const DeviceId id : m_fabric.devices.ids())
            if (!children[id].empty() && !hasParent[id.index()])
                tops.push_back(id);
        if (!tops.empty() && countNodesUnder({tops.back()}, children) < countNodesUnder(tops, children))
            addRoots(tops, groups);
        return groups;
    }

private:
    std::string listOf(const std::vector<DeviceId>& devices) const
    {
        std::vector<std::string_view> names;
        names.reserve(devices.size());
        for (const DeviceId device : devices)
            names.emplace_back(m_names[device.index()]);
        return hostList(names);
    }

    std::size_t countNodesUnder(std::vector<DeviceId> open,
                                const IdVector<DeviceId, std::vector<DeviceId>>& children) const
    {
        std::vector<bool> isSeen(m_fabric.devices.size());
        std::size_t nodes = 0;
        while (!open.empty()) {
            const DeviceId device = open.back();
            open.pop_back();
            nodes += m_fabric.devices[device].isServer() ? 1 : 0;
            for (const DeviceId child : children[device]) {
                if (!isSeen[child.index()])
                    open.push_back(child);
                isSeen[child.index()] = true;
            }
        }
        return nodes;
    }

    /// Slurm runs a job only under a single switch. So top switches that are linked to each other, as in a dragonfly,
    /// get fictitious switches above them: one per pod, and a root.
    void addRoots(const std::vector<DeviceId>& tops, std::vector<SlurmGroup>& groups) const
    {
        Partition islands(m_fabric.devices.size());
        for (const Link& link : m_fabric.links)
            if (link.network == Network::Compute)
                islands.join(link.a.index(), link.b.index());
        std::map<std::uint32_t, std::map<int, std::vector<DeviceId>>> byIslandAndPod;
        for (const DeviceId top : tops)
            byIslandAndPod[islands.find(top.index())][m_fabric.rackOf(top).groups.pod].push_back(top);
        std::set<std::string> taken;
        for (const std::string& name : m_names)
            taken.insert(lowercase(name));
        std::map<std::string, int> lastNumbers;
        const auto addAbove = [&](const std::string& stem, std::string members) {
            std::string name;
            while (name.empty() || taken.contains(name))
                name = stem + std::to_string(++lastNumbers[stem]);
            return groups.emplace_back(SlurmGroup{name, std::move(members), false}).name;
        };
        for (const auto& [island, byPod] : byIslandAndPod) {
            std::vector<std::string> pods;
            for (const auto& [pod, switches] : byPod)
                pods.push_back(switches.size() == 1
                                   ? m_names[switches.front().index()]
                                   : addAbove(byPod.size() == 1 ? "virtual-root" : "virtual-pod", listOf(switches)));
            if (pods.size() > 1)
                addAbove("virtual-root", hostList({pods.begin(), pods.end()}));
        }
    }

    const Fabric& m_fabric;
    std::vector<std::string> m_names;
};

constexpr auto noNetworkForSlurm = "the design has no compute switches to describe";

void writeTreeLines(const Cluster& cluster, const SlurmTopology& topology, const Sink& sink)
{
    const std::vector<SlurmGroup> tree = topology.tree();
    if (tree.empty())
        refuse(noNetworkForSlurm);
    sink("# For TopologyPlugin=topology/tree. A node is listed under each of its leaves.\n");
    if (tree.back().name.starts_with("virtual-"))
        sink("# The virtual switches stand for links between peers: Slurm needs one switch above all of a job's "
             "nodes.\n");
    writeComments(cluster, remarksOnSlurm(cluster), "#", sink);
    for (const SlurmGroup& group : tree)
        sink(fmt::format("SwitchName={} {}={}\n", group.name, group.holdsNodes ? "Nodes" : "Switches", group.members));
}

} // namespace

std::vector<std::string> remarksOnSlurm(const Cluster& cluster)
{
    const std::vector<std::string> names = allDeviceNames(cluster.fabric);
    const std::string renaming = describeRenaming(names, fitNames(names, slurmNameRule), "Slurm");
    return renaming.empty() ? std::vector<std::string>() : std::vector{renaming};
}

void writeSlurmTree(const Cluster& cluster, const Sink& sink)
{
    writeTreeLines(cluster, SlurmTopology(cluster), sink);
}

void writeSlurm(const Cluster& cluster, const Sink& sink)
{
    const SlurmTopology topology(cluster);
    const SlurmBlocks all = topology.blocks();
    if (all.mostNodes < 2)
        return writeTreeLines(cluster, topology, sink);
    sink("# For TopologyPlugin=topology/block. A block is a scale-up domain.\n");
    if (all.fewestNodes < all.mostNodes)
        sink(fmt::format("# Blocks have {} to {} nodes, and BlockSizes must not exceed the smallest.\n",
                         all.fewestNodes, all.mostNodes));
    writeComments(cluster, remarksOnSlurm(cluster), "#", sink);
    for (const SlurmGroup& block : all.blocks)
        sink(fmt::format("BlockName={} Nodes={}\n", block.name, block.members));
    sink(fmt::format("BlockSizes={}\n", all.fewestNodes));
}

void writeSlurmYaml(const Cluster& cluster, const Sink& sink)
{
    const SlurmTopology topology(cluster);
    const SlurmBlocks all = topology.blocks();
    const std::vector<SlurmGroup> tree = topology.tree();
    const bool hasBlocks = all.mostNodes > 1;
    if (!hasBlocks && tree.empty())
        refuse(noNetworkForSlurm);
    sink("# topology.yaml, for Slurm 25.05 and later.\n");
    writeComments(cluster, remarksOnSlurm(cluster), "#", sink);
    sink("---\n");
    if (hasBlocks) {
        sink(fmt::format(
            "- topology: domains\n  cluster_default: true\n  block:\n    block_sizes:\n      - {}\n    blocks:\n",
            all.fewestNodes));
        for (const SlurmGroup& block : all.blocks)
            sink(fmt::format("      - block: {}\n        nodes: \"{}\"\n", block.name, block.members));
    }
    if (!tree.empty())
        sink(fmt::format("- topology: network\n  cluster_default: {}\n  tree:\n    switches:\n", !hasBlocks));
    for (const SlurmGroup& group : tree)
        sink(fmt::format("      - switch: \"{}\"\n        {}: \"{}\"\n", group.name,
                         group.holdsNodes ? "nodes" : "children", group.members));
}

} // namespace fabricscape
