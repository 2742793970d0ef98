#include "model/fabric/findings.h"

#include "model/base/partition.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"

#include <algorithm>
#include <set>

namespace fabricscape {

namespace {

/// The most common of the values above 0; of equally common ones, the largest.
int usualOf(const std::vector<int>& values)
{
    std::map<int, std::size_t> counts;
    for (const int value : values)
        counts[value] += value > 0 ? 1 : 0;
    std::pair<std::size_t, int> best;
    for (const auto& [value, count] : counts)
        best = std::max(best, {count, value});
    return best.second;
}

/// Among the devices that `isAlike` picks, reports those with fewer compute uplinks than most of them have.
template <class IsAlike>
void findThin(const Fabric& fabric, IsAlike isAlike, FindingKind kind, std::vector<Finding>& findings)
{
    std::vector<DeviceId> devices;
    std::vector<int> counts;
    for (const DeviceId device : fabric.devices.ids()) {
        if (!isAlike(fabric.devices[device]))
            continue;
        devices.push_back(device);
        counts.push_back(static_cast<int>(std::ranges::count_if(fabric.linksOf(device), [&](LinkId link) {
            return fabric.links[link].network == Network::Compute &&
                   fabric.devices[fabric.links[link].farFrom(device)].role > fabric.devices[device].role;
        })));
    }
    const int usual = usualOf(counts);
    std::multimap<int, DeviceId> thin;
    for (std::size_t index = 0; index < devices.size(); ++index)
        if (counts[index] < usual)
            thin.emplace(counts[index], devices[index]);
    for (const auto& [count, device] : thin)
        findings.push_back(
            {kind, deviceName(fabric, device),
             fmt::format("{} of {} {}", count, usual, kind == FindingKind::ThinHost ? "cables" : "uplinks")});
}

/// Reports each group of switches and GPU hosts that no cable joins to the largest such group.
void findIslands(const Fabric& fabric, std::vector<Finding>& findings)
{
    Partition islands(fabric.devices.size());
    for (const Link& link : fabric.links)
        if (link.network == Network::Compute)
            islands.join(link.a.index(), link.b.index());
    std::map<std::uint32_t, std::set<DeviceId>> hosts;
    for (const Link& link : fabric.links)
        if (link.network == Network::Compute && fabric.devices[link.a].firstGpu.valid())
            hosts[islands.find(link.a.index())].insert(link.a);
    const auto largest = std::ranges::max_element(hosts, {}, [](const auto& entry) { return entry.second.size(); });
    for (const auto& [island, own] : hosts)
        if (island != largest->first)
            findings.push_back(
                {FindingKind::Island, deviceName(fabric, *own.begin()), counted(own.size(), "host") + " apart"});
}

void findSlowLinks(const Fabric& fabric, std::vector<Finding>& findings)
{
    std::map<std::pair<Network, int>, std::vector<int>> speeds;
    for (const LinkId link : fabric.links.ids())
        speeds[{fabric.links[link].network, fabric.tierOf(link)}].push_back(fabric.links[link].gbps);
    std::map<std::pair<Network, int>, int> usual;
    for (const auto& [tier, all] : speeds)
        usual[tier] = usualOf(all);
    for (const LinkId link : fabric.links.ids())
        if (const int gbps = usual[{fabric.links[link].network, fabric.tierOf(link)}]; fabric.links[link].gbps < gbps)
            findings.push_back({FindingKind::SlowLink, linkName(fabric, link),
                                fmt::format("{}, not {}", formatSpeed(fabric.links[link].gbps), formatSpeed(gbps))});
}

/// Reports ports with several cables. Only imported names can show this, since the design gives each cable its own
/// numbered port.
void findSharedPorts(const Fabric& fabric, std::vector<Finding>& findings)
{
    std::vector<std::pair<std::string, LinkId>> plugs;
    for (const DeviceId device : fabric.devices.ids()) {
        plugs.clear();
        for (const LinkId link : fabric.linksOf(device)) {
            const std::size_t side = fabric.links[link].a == device ? 0 : 1;
            if (fabric.ownPortNames(link)[side] != unstatedPort)
                plugs.emplace_back(lowercase(portLabels(fabric, link)[side]), link);
        }
        std::ranges::sort(plugs);
        for (auto first = plugs.begin(); first != plugs.end();) {
            const auto last =
                std::find_if(first, plugs.end(), [&](const auto& plug) { return plug.first != first->first; });
            if (last - first > 1) {
                const auto farName = [&](const auto& plug) {
                    return deviceName(fabric, fabric.links[plug.second].farFrom(device));
                };
                const bool isAtA = fabric.links[first->second].a == device;
                findings.push_back(
                    {FindingKind::SharedPort,
                     isAtA ? linkName(fabric, first->second) : upperEndName(fabric, first->second),
                     fmt::format("has {} cables, to {}{} and {}", last - first == 2 ? "two" : formatCount(last - first),
                                 last - first > 2 ? "such as " : "", farName(first[0]), farName(first[1]))});
            }
            first = last;
        }
    }
}

} // namespace

std::vector<Finding> findOddities(const Fabric& capture)
{
    std::vector<Finding> findings;
    findSharedPorts(capture, findings);
    findThin(
        capture, [](const Device& each) { return each.role == Role::Leaf && each.network == Network::Compute; },
        FindingKind::ThinUplinks, findings);
    findSlowLinks(capture, findings);
    findThin(
        capture, [](const Device& each) { return each.firstGpu.valid(); }, FindingKind::ThinHost, findings);
    findIslands(capture, findings);
    return findings;
}

std::string describeFindings(std::span<const Finding> findings)
{
    constexpr std::array<std::array<std::string_view, 2>, enumCount<FindingKind>> words{
        {{"cable is missing", "cables are missing"},
         {"cable is extra", "cables are extra"},
         {"cable has moved", "cables have moved"},
         {"cable is slower than planned", "cables are slower than planned"},
         {"leaf has fewer uplinks than most", "leaves have fewer uplinks than most"},
         {"link is slower than most of its tier", "links are slower than most of their tier"},
         {"port has more than one cable", "ports have more than one cable"},
         {"host has fewer cables than most", "hosts have fewer cables than most"},
         {"part of the network is not joined to the rest", "parts of the network are not joined to the rest"}}};
    std::vector<std::string> parts;
    for (const FindingKind kind : allOf<FindingKind>())
        if (const auto count = std::ranges::count(findings, kind, &Finding::kind); count > 0)
            parts.push_back(counted(count, words[indexOf(kind)][0], words[indexOf(kind)][1]));
    return parts.empty() ? "Nothing is amiss in the wiring." : listed(parts, "and") + ".";
}

} // namespace fabricscape
