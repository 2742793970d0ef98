#include "model/fabric/findings.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"

#include <algorithm>
#include <utility>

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

void findThinLeaves(const Fabric& fabric, std::vector<Finding>& findings)
{
    std::vector<DeviceId> leaves;
    std::vector<int> counts;
    for (const DeviceId device : fabric.devices.ids()) {
        if (fabric.devices[device].role != Role::Leaf || fabric.devices[device].network != Network::Compute)
            continue;
        leaves.push_back(device);
        counts.push_back(static_cast<int>(std::ranges::count_if(fabric.linksOf(device), [&](LinkId link) {
            return fabric.links[link].network == Network::Compute &&
                   fabric.devices[fabric.links[link].farFrom(device)].role > Role::Leaf;
        })));
    }
    const int usual = usualOf(counts);
    std::multimap<int, DeviceId> thin;
    for (std::size_t index = 0; index < leaves.size(); ++index)
        if (counts[index] < usual)
            thin.emplace(counts[index], leaves[index]);
    for (const auto& [count, leaf] : thin)
        findings.push_back(
            {FindingKind::ThinUplinks, deviceName(fabric, leaf), fmt::format("{} of {} uplinks", count, usual)});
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

/// A cable's end, with its device as the plan knows it.
struct KnownEnd {
    std::uint32_t device = 0; ///< Past the plan's devices for one that it does not have.
    PortName port;
    PortName ownPort; ///< Counting ports of the link's width, as a switch's own labels do, rather than lanes.
    bool isServer = false;
};

struct KnownCable {
    LinkId link;
    std::array<KnownEnd, 2> ends;
    bool isMatched = false;
};

std::vector<KnownCable> cablesOf(const Fabric& fabric, const Fabric& plan)
{
    IdVector<DeviceId, std::uint32_t> inPlan;
    for (const DeviceId device : fabric.devices.ids()) {
        const DeviceId same = findDevice(plan, deviceName(fabric, device));
        inPlan.add(same.valid() ? same.index() : plan.devices.size() + device.index());
    }
    std::vector<KnownCable> cables;
    for (const LinkId id : fabric.links.ids()) {
        const Link& link = fabric.links[id];
        const auto endOf = [&](DeviceId device, Port port, int lanes) {
            const Device& owner = fabric.devices[device];
            return KnownEnd{inPlan[device], owner.nameOfPort(port, lanes), {(port - 1) / lanes + 1}, owner.isServer()};
        };
        if (link.network != Network::ScaleUp)
            cables.push_back({id, {endOf(link.a, link.portA, link.lanesA), endOf(link.b, link.portB, link.lanesB)}});
    }
    return cables;
}

using EndKey = std::pair<std::uint32_t, PortName>;
using CableKey = std::pair<EndKey, EndKey>;

/// Pairs up unmatched cables that have a key in common, and calls `matched(planned, found)` for each pair.
template <class Keys, class Matched>
void matchBy(std::vector<KnownCable>& planned, std::vector<KnownCable>& found, Keys keysOf, Matched matched)
{
    std::multimap<CableKey, KnownCable*> open;
    for (KnownCable& cable : found)
        for (const CableKey& key : cable.isMatched ? std::vector<CableKey>() : keysOf(cable))
            open.emplace(key, &cable);
    for (KnownCable& cable : planned) {
        for (const CableKey& key : cable.isMatched ? std::vector<CableKey>() : keysOf(cable)) {
            for (auto other = open.lower_bound(key); !cable.isMatched && other != open.end() && other->first == key;
                 other = open.erase(other))
                if (!std::exchange(other->second->isMatched, true)) {
                    cable.isMatched = true;
                    matched(cable, *other->second);
                }
        }
    }
}

std::string endsOf(const Fabric& fabric, LinkId link)
{
    return linkName(fabric, link) + " to " + upperEndName(fabric, link);
}

} // namespace

std::vector<Finding> findOddities(const Fabric& capture)
{
    std::vector<Finding> findings;
    findThinLeaves(capture, findings);
    findSlowLinks(capture, findings);
    return findings;
}

std::vector<Finding> compareWiring(const Fabric& plan, const Fabric& capture)
{
    std::vector<KnownCable> planned = cablesOf(plan, plan);
    std::vector<KnownCable> found = cablesOf(capture, plan);
    const auto isPlanned = [&](const KnownEnd& end) { return end.device < plan.devices.size(); };
    if (!found.empty() && !planned.empty() && std::ranges::none_of(found, [&](const KnownCable& cable) {
            return std::ranges::any_of(cable.ends, isPlanned);
        }))
        refuse("no device has the same name in both: the plan has names such as {}, and the capture such as {}",
               inQuotes(deviceName(plan, plan.links.back().b)), inQuotes(deviceName(capture, capture.links.back().b)));
    // A capture numbers a server's adapters by those that it saw, so where some are missing, their numbers say nothing.
    std::map<std::uint32_t, int> surplus;
    for (const KnownCable& cable : planned)
        surplus[cable.ends[0].device] += cable.ends[0].isServer ? 1 : 0;
    for (const KnownCable& cable : found)
        surplus[cable.ends[0].device] -= cable.ends[0].isServer ? 1 : 0;
    const auto byBothEnds = [](auto portOf) {
        return [=](const KnownCable& cable) {
            const EndKey a(cable.ends[0].device, portOf(cable.ends[0]));
            const EndKey b(cable.ends[1].device, portOf(cable.ends[1]));
            return std::vector<CableKey>{std::minmax(a, b)};
        };
    };
    std::vector<Finding> findings;
    const auto asPlanned = [&](const KnownCable& from, const KnownCable& to) {
        const int gbps = capture.links[to.link].gbps;
        if (const Link& link = plan.links[from.link]; gbps < link.gbps && link.network != Network::Management)
            findings.push_back({FindingKind::Slower, linkName(plan, from.link),
                                fmt::format("{}, not {}", formatSpeed(gbps), formatSpeed(link.gbps)),
                                endsOf(plan, from.link), endsOf(capture, to.link) + " at " + formatSpeed(gbps)});
    };
    const auto moved = [&](const KnownCable& from, const KnownCable& to) {
        findings.push_back({FindingKind::Moved, linkName(plan, from.link), "now " + endsOf(capture, to.link),
                            endsOf(plan, from.link), endsOf(capture, to.link)});
    };
    matchBy(planned, found, byBothEnds([](const KnownEnd& end) { return end.port; }), asPlanned);
    matchBy(planned, found, byBothEnds([&](const KnownEnd& end) {
                return end.isServer && surplus[end.device] != 0 ? PortName() : end.ownPort;
            }),
            asPlanned);
    for (const std::size_t end : {0, 1})
        matchBy(
            planned, found,
            [end](const KnownCable& cable) {
                return std::vector<CableKey>{{{cable.ends[end].device, cable.ends[end].ownPort}, {}}};
            },
            moved);
    matchBy(planned, found, byBothEnds([](const KnownEnd&) { return PortName(); }), moved);
    for (const KnownCable& cable : planned)
        if (!cable.isMatched)
            findings.push_back(
                {FindingKind::Missing, linkName(plan, cable.link), "missing", endsOf(plan, cable.link), {}});
    for (const KnownCable& cable : found)
        if (const auto end = std::ranges::find_if(cable.ends, isPlanned); !cable.isMatched)
            findings.push_back({FindingKind::Extra,
                                end == cable.ends.end() ? "" : deviceName(plan, DeviceId(end->device)),
                                "extra: " + endsOf(capture, cable.link),
                                {},
                                endsOf(capture, cable.link)});
    std::ranges::stable_sort(findings, {}, &Finding::kind);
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
         {"link is slower than most of its tier", "links are slower than most of their tier"}}};
    std::vector<std::string> parts;
    for (const FindingKind kind : allOf<FindingKind>())
        if (const auto count = std::ranges::count(findings, kind, &Finding::kind); count > 0)
            parts.push_back(counted(count, words[indexOf(kind)][0], words[indexOf(kind)][1]));
    return parts.empty() ? "Nothing is amiss in the wiring." : listed(parts, "and") + ".";
}

} // namespace fabricscape
