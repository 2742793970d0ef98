#include "model/importing/inference.h"

#include "model/base/partition.h"
#include "model/base/quantity.h"
#include "model/fabric/port_spelling.h"
#include "model/importing/name_evidence.h"

namespace fabricscape {

namespace {

/// Judged by distance from the hosts, a leaf without hosts looks like a core. It is taken to be a leaf if it has no
/// more links than other leaves, they all go to the spines of one pod, and they use the same range of ports.
void findEmptyLeaves(Wiring& wiring, const Neighbors& neighbors, const std::vector<Wiring::NodeId>& guessed)
{
    const auto roleOf = [&](Wiring::NodeId id) { return wiring.nodes[id].role; };
    Partition pods(wiring.nodes.size());
    IdVector<Wiring::NodeId, std::size_t> linksToSpines(wiring.nodes.size(), 0);
    // The lowest-numbered port among those links.
    IdVector<Wiring::NodeId, std::vector<int>> lowestPorts(wiring.nodes.size());
    if (std::ranges::none_of(guessed, [&](Wiring::NodeId id) { return roleOf(id) == Role::Core; }))
        return;
    for (const Wiring::Cable& cable : wiring.cables) {
        for (const auto& [own, far] : {std::pair(&cable.a, &cable.b), std::pair(&cable.b, &cable.a)}) {
            if (roleOf(far->node) != Role::Spine)
                continue;
            if (roleOf(own->node) == Role::Leaf)
                pods.join(own->node.index(), far->node.index());
            const std::vector<int> port = spellingOf(own->port).numbers;
            if (linksToSpines[own->node]++ == 0 || port < lowestPorts[own->node])
                lowestPorts[own->node] = port;
        }
    }
    std::size_t mostUplinks = 0;
    std::optional<std::vector<int>> lowestUplink;
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        if (roleOf(id) == Role::Leaf && linksToSpines[id] > 0) {
            mostUplinks = std::max(mostUplinks, linksToSpines[id]);
            lowestUplink = std::min(lowestPorts[id], lowestUplink.value_or(lowestPorts[id]));
        }
    }
    std::vector<Wiring::NodeId> empty;
    for (const Wiring::NodeId id : guessed) {
        const auto others = neighbors[id.index()];
        if (roleOf(id) == Role::Core && others.size() <= mostUplinks && lowestPorts[id] >= lowestUplink &&
            std::ranges::all_of(others, [&](Wiring::NodeId other) {
                return roleOf(other) == Role::Spine && pods.find(other.index()) == pods.find(others.front().index());
            }))
            empty.push_back(id);
    }
    for (const Wiring::NodeId id : empty)
        wiring.nodes[id].role = Role::Leaf;
    wiring.noteNodes(empty, "device", "without hosts, but cabled to the spines as a leaf is, and taken as one.");
}

void noteTiers(Wiring& wiring)
{
    std::map<Role, std::size_t> counts;
    for (const Wiring::Node& node : wiring.nodes)
        if (node.network == Network::Compute)
            ++counts[*node.role];
    std::vector<std::string> tiers;
    tiers.reserve(counts.size());
    for (const auto& [role, count] : counts)
        tiers.push_back(countedRole(count, role));
    if (!tiers.empty())
        wiring.guesses.push_back(fmt::format(
            "Tiers go by names and by the distance from the hosts: {}. The Rack view changes a switch's tier.",
            listed(tiers, "and")));
}

} // namespace

/// Leaves are the switches that mostly serve hosts. The others are a tier higher for each link further from those.
void inferRoles(Wiring& wiring)
{
    const Neighbors neighbors = neighborsOf(wiring, [&](const Wiring::Cable& cable) {
        return wiring.nodes[cable.a.node].network.value_or(*cable.network) == cable.network;
    });
    const auto isHost = [&](Wiring::NodeId id) { return wiring.isHost(id); };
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
        node.role = wiring.isHost(id)                  ? Role::Server
                    : named                            ? named
                    : shares[id] > 0 && !isAboveLeaves ? std::optional(Role::Leaf)
                                                       : std::nullopt;
        if (node.role > Role::Server)
            queue.push_back(id);
    }
    const std::size_t known = queue.size();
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
    for (Wiring::Node& node : wiring.nodes)
        node.role = node.role.value_or(Role::Leaf);
    findEmptyLeaves(wiring, neighbors, {queue.begin() + static_cast<std::ptrdiff_t>(known), queue.end()});
    noteTiers(wiring);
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
    // The hosts of a scale-up domain must stand together.
    std::map<int, Wiring::NodeId> firstOfDomain;
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        if (const int domain = wiring.nodes[id].domain; domain > 0) {
            const Wiring::NodeId first = firstOfDomain.try_emplace(domain, id).first->second;
            units.join(first.index(), id.index());
            pods.join(first.index(), id.index());
            ++rails[id];
        }
    }
    std::vector<Wiring::NodeId> order;
    for (const Wiring::NodeId id : wiring.nodes.ids())
        if (rails[id] > 0 && roleOf(id) <= (hasPods ? Role::Spine : Role::Leaf))
            order.push_back(id);
    // Groups are numbered in the order of their leaves, which have names even when hosts do not.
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
