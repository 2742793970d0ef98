#include "model/importing/wiring.h"

#include "model/base/grouped.h"
#include "model/base/partition.h"
#include "model/base/quantity.h"

namespace fabricscape {

namespace {

using Kind = Wiring::Kind;
using Neighbors = Grouped<Wiring::NodeId>;

bool mentions(std::string_view name, std::initializer_list<std::string_view> words)
{
    const std::string lower = lowercase(name);
    return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

template <class Wanted>
Neighbors neighborsBy(const Wiring& wiring, Wanted wanted)
{
    return {wiring.nodes.size(), [&](auto add) {
                for (const Wiring::Cable& cable : wiring.cables) {
                    if (cable.a.node != cable.b.node && wanted(cable)) {
                        add(cable.a.node.index(), cable.b.node);
                        add(cable.b.node.index(), cable.a.node);
                    }
                }
            }};
}

void makeNamesUnique(Wiring& wiring)
{
    std::map<std::string, int> uses;
    for (Wiring::Node& node : wiring.nodes) {
        std::ranges::replace_if(
            node.name, [](unsigned char c) { return c == ':' || c < ' '; }, '_');
        const std::string wish(trimmed(node.name).empty() ? "device" : trimmed(node.name));
        for (node.name = wish; uses[lowercase(node.name)]++ > 0;)
            node.name = fmt::format("{}-{}", wish, uses[lowercase(wish)]++);
    }
}

/// By names, and then by wiring: a host's neighbors are switches, and of the rest, those with the fewest cables are
/// hosts.
void inferKinds(Wiring& wiring)
{
    const Neighbors neighbors = neighborsBy(wiring, [](const Wiring::Cable&) { return true; });
    std::vector<Wiring::NodeId> unknown;
    for (const Wiring::NodeId id : wiring.nodes.ids())
        if (wiring.nodes[id].kind == Kind::Unknown)
            unknown.push_back(id);
    for (const Wiring::NodeId id : unknown) {
        Wiring::Node& node = wiring.nodes[id];
        const bool isSwitch = roleInName(node.name) || mentions(node.name, {"switch", "router", "exit", "border"}) ||
                              lowercase(node.name).starts_with("sw");
        node.kind = isSwitch ? Kind::Switch
                    : mentions(node.name, {"server", "host", "node", "gpu", "dgx", "hgx", "client", "compute"})
                        ? Kind::Host
                        : Kind::Unknown;
    }
    const auto isHost = [&](Wiring::NodeId id) { return wiring.nodes[id].kind == Kind::Host; };
    const auto servesHosts = [&](Wiring::NodeId id) { return std::ranges::any_of(neighbors[id.index()], isHost); };
    const auto cablesAt = [&](Wiring::NodeId id) { return neighbors[id.index()].size(); };
    std::ranges::stable_sort(unknown, {}, cablesAt);
    std::size_t hostCables = 0;
    for (const Wiring::NodeId id : wiring.nodes.ids())
        hostCables = std::max(hostCables, isHost(id) ? cablesAt(id) : 0);
    for (const Wiring::NodeId id : unknown) {
        hostCables = hostCables == 0 ? cablesAt(id) : hostCables;
        if (wiring.nodes[id].kind == Kind::Unknown)
            wiring.nodes[id].kind = !servesHosts(id) && cablesAt(id) < 2 * hostCables + (hostCables == 0 ? 1 : 0)
                                        ? Kind::Host
                                        : Kind::Switch;
    }
    if (!unknown.empty())
        wiring.guesses.push_back(
            fmt::format("The file does not say what {} are; by their names and cables, {} of them are hosts.",
                        counted(unknown.size(), "device"), formatCount(std::ranges::count_if(unknown, isHost))));
}

void dropCablesBetweenHosts(Wiring& wiring)
{
    for (Wiring::Cable& cable : wiring.cables)
        if (wiring.nodes[cable.b.node].kind == Kind::Host)
            std::swap(cable.a, cable.b);
    const auto dropped = std::erase_if(wiring.cables, [&](const Wiring::Cable& cable) {
        return wiring.nodes[cable.b.node].kind == Kind::Host || cable.network == Network::ScaleUp;
    });
    wiring.note(dropped, "link", "from host to host, or of a torus, and left out.");
}

/// A list made from both ends of every cable has each one twice.
void dropRepeatedCables(Wiring& wiring)
{
    using Place = std::pair<Wiring::NodeId, std::string>;
    std::set<std::pair<Place, Place>> seen;
    const auto repeats = std::erase_if(wiring.cables, [&](const Wiring::Cable& cable) {
        const Place a(cable.a.node, lowercase(cable.a.port));
        const Place b(cable.b.node, lowercase(cable.b.port));
        return !a.second.empty() && !b.second.empty() && !seen.insert(std::minmax(a, b)).second;
    });
    wiring.note(repeats, "cable", "listed twice, and taken once.");
}

/// Switches that are joined to each other are one fabric. That with the most hosts' cables is the compute network, with
/// its look-alikes (planes and rails) and those that share no host with it. Others are the front end.
void inferNetworks(Wiring& wiring)
{
    for (Wiring::Node& node : wiring.nodes)
        if (node.kind == Kind::Switch && !node.network &&
            mentions(node.name, {"oob", "mgmt", "management", "front", "storage"}))
            node.network = mentions(node.name, {"front"})     ? Network::FrontEnd
                           : mentions(node.name, {"storage"}) ? Network::Storage
                                                              : Network::Management;
    for (const Wiring::Cable& cable : wiring.cables)
        if (cable.network && (wiring.nodes[cable.a.node].kind == Kind::Host || !wiring.nodes[cable.b.node].network))
            wiring.nodes[cable.b.node].network = cable.network;
    Partition fabrics(wiring.nodes.size());
    for (const Wiring::Cable& cable : wiring.cables)
        if (wiring.nodes[cable.a.node].kind == Kind::Switch &&
            wiring.nodes[cable.a.node].network == wiring.nodes[cable.b.node].network)
            fabrics.join(cable.a.node.index(), cable.b.node.index());

    struct Size {
        std::size_t hostCables = 0;
        std::size_t switches = 0;
        bool sharesHosts = false;
    };

    std::map<std::uint32_t, Size> sizes;
    for (const Wiring::NodeId id : wiring.nodes.ids())
        if (wiring.nodes[id].kind == Kind::Switch && !wiring.nodes[id].network)
            ++sizes[fabrics.find(id.index())].switches;
    const auto forEachHostCable = [&](auto use) {
        for (const Wiring::Cable& cable : wiring.cables)
            if (wiring.nodes[cable.a.node].kind == Kind::Host && !wiring.nodes[cable.b.node].network)
                use(cable.a.node, fabrics.find(cable.b.node.index()));
    };
    forEachHostCable([&](Wiring::NodeId, std::uint32_t fabric) { ++sizes[fabric].hostCables; });
    const auto largest = std::ranges::max_element(
        sizes, {}, [](const auto& entry) { return std::pair(entry.second.hostCables, entry.second.switches); });
    std::set<Wiring::NodeId> itsHosts;
    forEachHostCable([&](Wiring::NodeId host, std::uint32_t fabric) {
        if (fabric == largest->first)
            itsHosts.insert(host);
    });
    forEachHostCable([&](Wiring::NodeId host, std::uint32_t fabric) {
        sizes[fabric].sharesHosts = sizes[fabric].sharesHosts || itsHosts.contains(host);
    });
    std::size_t others = 0;
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        Wiring::Node& node = wiring.nodes[id];
        if (node.kind == Kind::Switch && !node.network) {
            const Size& own = sizes[fabrics.find(id.index())];
            node.network = !own.sharesHosts || 4 * own.hostCables > 3 * largest->second.hostCables ? Network::Compute
                                                                                                   : Network::FrontEnd;
        }
        others += node.network.value_or(Network::Compute) != Network::Compute ? 1 : 0;
    }
    for (Wiring::Cable& cable : wiring.cables) {
        if (wiring.nodes[cable.a.node].network > wiring.nodes[cable.b.node].network)
            std::swap(cable.a, cable.b);
        cable.network = wiring.nodes[cable.b.node].network;
    }
    if (others > 0)
        wiring.guesses.push_back(counted(others, "switch", "switches") +
                                 ": on a front-end, storage or management network, which carries no GPU traffic. The "
                                 "Rack view changes a switch's network.");
}

/// Leaves are the switches that mostly serve hosts. The others are a tier higher for each link further from those.
void inferRoles(Wiring& wiring)
{
    const Neighbors neighbors = neighborsBy(wiring, [&](const Wiring::Cable& cable) {
        return wiring.nodes[cable.a.node].network.value_or(*cable.network) == cable.network;
    });
    const auto isHost = [&](Wiring::NodeId id) { return wiring.nodes[id].kind == Kind::Host; };
    IdVector<Wiring::NodeId, double> shares; // The share of each node's cables that lead to hosts.
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        const auto others = neighbors[id.index()];
        shares.add(std::ranges::count_if(others, isHost) / std::max(1.0, 1.0 * others.size()));
    }
    std::vector<Wiring::NodeId> queue;
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        Wiring::Node& node = wiring.nodes[id];
        const bool isAboveLeaves =
            shares[id] < 0.2 && std::ranges::any_of(neighbors[id.index()], [&](Wiring::NodeId other) {
                return shares[other] > 2 * shares[id];
            });
        const std::optional<Role> named = node.role > Role::Server ? node.role : roleInName(node.name);
        node.role = node.kind == Kind::Host            ? Role::Server
                    : named                            ? named
                    : shares[id] > 0 && !isAboveLeaves ? std::optional(Role::Leaf)
                                                       : std::nullopt;
        if (node.role > Role::Server)
            queue.push_back(id);
    }
    std::ranges::stable_sort(queue, {}, [&](Wiring::NodeId id) { return wiring.nodes[id].role; });
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Wiring::NodeId other : neighbors[queue[next].index()]) {
            if (!wiring.nodes[other].role) {
                wiring.nodes[other].role =
                    static_cast<Role>(std::min(indexOf(*wiring.nodes[queue[next]].role) + 1, indexOf(Role::SuperCore)));
                queue.push_back(other);
            }
        }
    }
    std::map<Role, std::size_t> counts;
    for (Wiring::Node& node : wiring.nodes) {
        node.role = node.role.value_or(Role::Leaf);
        counts[*node.role] += node.network == Network::Compute ? 1 : 0;
    }
    std::vector<std::string> tiers;
    for (const auto& [role, count] : counts)
        if (count > 0)
            tiers.push_back(countedRole(count, role));
    if (!tiers.empty())
        wiring.guesses.push_back(fmt::format(
            "Tiers go by names and by the distance from the hosts: {}. The Rack view changes a switch's tier.",
            listed(tiers, "and")));
}

} // namespace

std::optional<Role> roleInName(std::string_view name)
{
    if (mentions(name, {"super-core", "supercore"}))
        return Role::SuperCore;
    if (mentions(name, {"superspine", "super-spine", "super_spine"}))
        return Role::Core;
    if (mentions(name, {"spine", "leaf"}))
        return mentions(name, {"leaf"}) ? Role::Leaf : Role::Spine;
    const std::string lower = lowercase(name);
    const std::vector<std::string_view> words = splitAt(lower, "-_. 0123456789");
    return std::ranges::count(words, "tor") > 0 ? std::optional(Role::Leaf) : std::nullopt;
}

void inferTiers(Wiring& wiring, int usualGbps)
{
    makeNamesUnique(wiring);
    dropRepeatedCables(wiring);
    inferKinds(wiring);
    dropCablesBetweenHosts(wiring);
    if (wiring.cables.empty())
        refuse("there is no cable that ends at a switch");
    inferNetworks(wiring);
    inferRoles(wiring);
    std::size_t unknown = 0;
    for (Wiring::Cable& cable : wiring.cables) {
        unknown += cable.gbps == 0 && cable.network != Network::Management ? 1 : 0;
        cable.gbps = cable.gbps > 0 ? std::ceil(cable.gbps) : cable.network == Network::Management ? 1 : usualGbps;
        if (cable.gbps > 6400)
            refuse("the link from {} runs at {}, over the limit of 6.4T", inQuotes(wiring.nodes[cable.a.node].name),
                   formatSpeed(cable.gbps));
    }
    wiring.note(unknown, "link", fmt::format("no speed is given, and {} is taken.", formatSpeed(usualGbps)));
}

IdVector<Wiring::NodeId, Groups> inferGroups(Wiring& wiring)
{
    const auto roleOf = [&](Wiring::NodeId id) { return *wiring.nodes[id].role; };
    const bool hasPods = std::ranges::any_of(wiring.nodes, [](const Wiring::Node& node) {
        return node.role > Role::Spine && node.network == Network::Compute;
    });
    Partition units(wiring.nodes.size());
    Partition pods(wiring.nodes.size());
    IdVector<Wiring::NodeId, int> rails(wiring.nodes.size(), 0);
    for (const Wiring::Cable& cable : wiring.cables) {
        const auto [lower, upper] = std::minmax({roleOf(cable.a.node), roleOf(cable.b.node)});
        if (cable.network != Network::Compute || lower == upper)
            continue;
        if (upper == Role::Leaf)
            units.join(cable.a.node.index(), cable.b.node.index());
        if (upper <= Role::Spine)
            pods.join(cable.a.node.index(), cable.b.node.index());
        ++rails[cable.a.node];
        ++rails[cable.b.node];
    }
    std::vector<Wiring::NodeId> order;
    for (const Wiring::NodeId id : wiring.nodes.ids())
        if (rails[id] > 0 && roleOf(id) <= (hasPods ? Role::Spine : Role::Leaf))
            order.push_back(id);
    // Leaves give the numbers, since they have names even where hosts do not.
    std::ranges::stable_sort(order, [&](Wiring::NodeId a, Wiring::NodeId b) {
        return (roleOf(a) == Role::Leaf) != (roleOf(b) == Role::Leaf)
                   ? roleOf(a) == Role::Leaf
                   : naturallyBefore(wiring.nodes[a].name, wiring.nodes[b].name);
    });
    IdVector<Wiring::NodeId, Groups> groups(wiring.nodes.size());
    std::map<std::uint32_t, int> podNumbers;
    std::map<int, std::map<std::uint32_t, int>> unitNumbers;
    std::map<std::uint32_t, std::size_t> leavesInUnit;
    for (const Wiring::NodeId id : order) {
        const int pod =
            hasPods ? podNumbers.try_emplace(pods.find(id.index()), podNumbers.size() + 1).first->second : 0;
        const std::uint32_t unit = units.find(id.index());
        leavesInUnit[unit] += roleOf(id) == Role::Leaf ? 1 : 0;
        groups[id] = {
            pod, 0,
            leavesInUnit[unit] > 0 ? unitNumbers[pod].try_emplace(unit, unitNumbers[pod].size() + 1).first->second : 0};
    }
    const auto inRails = std::ranges::count_if(leavesInUnit, [](const auto& entry) { return entry.second > 1; });
    wiring.note(
        inRails, "unit",
        "the hosts share several leaves, which are taken as rails; a host's adapters are in the order of their names.");
    return groups;
}

} // namespace fabricscape
