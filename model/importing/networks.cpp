#include "model/importing/inference.h"

#include "model/base/partition.h"
#include "model/base/quantity.h"
#include "model/fabric/port_spelling.h"
#include "model/importing/name_evidence.h"

#include <set>

namespace fabricscape {

namespace {

/// If the file also has much faster links, gigabit links are taken to be for management.
void markManagementCables(Wiring& wiring)
{
    constexpr double fabricGbps = 25;
    const bool hasFastLinks =
        std::ranges::any_of(wiring.cables, [](const Wiring::Cable& cable) { return cable.gbps >= fabricGbps; });
    std::unordered_map<std::string_view, bool> byPort;
    const auto isForManagement = [&](const std::string& port) {
        const auto [entry, isNew] = byPort.try_emplace(port);
        entry->second = isNew ? isManagementPort(port) : entry->second;
        return entry->second;
    };
    for (Wiring::Cable& cable : wiring.cables)
        if (!cable.network && (isForManagement(cable.a.port) || isForManagement(cable.b.port) ||
                               (hasFastLinks && cable.gbps > 0 && cable.gbps <= 1 && !wiring.protocol)))
            cable.network = Network::Management;
}

/// A switch belongs to the network that the file states for most of its cables, or else to the one that its name
/// suggests.
void findStatedNetworks(Wiring& wiring)
{
    constexpr std::size_t unstated = enumCount<Network>;
    IdVector<Wiring::NodeId, std::array<int, unstated + 1>> votes(wiring.nodes.size());
    for (const Wiring::Cable& cable : wiring.cables)
        for (const Wiring::End* end : {&cable.a, &cable.b})
            ++votes[end->node][cable.network ? indexOf(*cable.network) : unstated];
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        Wiring::Node& node = wiring.nodes[id];
        if (wiring.isHost(id) || node.network)
            continue;
        // Every switch has a port for management, which says nothing of its other ports.
        int& management = votes[id][indexOf(Network::Management)];
        if (management == 1 && std::reduce(votes[id].begin(), votes[id].end()) > 1)
            management = 0;
        const auto most = std::ranges::max_element(votes[id]);
        if (const auto network = static_cast<std::size_t>(most - votes[id].begin()); *most > 0 && network != unstated)
            node.network = static_cast<Network>(network);
        else
            node.network = serviceNetworkIn(withoutDomain(node.name));
    }
}

/// Switches that are joined to each other form one fabric. The fabric with the most host cables is the compute network,
/// along with its look-alikes (planes and rails) and fabrics that share no host with it. The rest are the front end.
void guessOtherNetworks(Wiring& wiring)
{
    Partition fabrics(wiring.nodes.size());
    for (const Wiring::Cable& cable : wiring.cables)
        if (wiring.nodes[cable.a.node].kind == Wiring::Kind::Switch &&
            wiring.nodes[cable.a.node].network == wiring.nodes[cable.b.node].network)
            fabrics.join(cable.a.node.index(), cable.b.node.index());

    struct Size {
        std::size_t hostCables = 0;
        std::size_t switches = 0;
        bool sharesHosts = false;
    };

    std::map<std::uint32_t, Size> sizes;
    for (const Wiring::NodeId id : wiring.nodes.ids())
        if (wiring.nodes[id].kind == Wiring::Kind::Switch && !wiring.nodes[id].network)
            ++sizes[fabrics.find(id.index())].switches;
    const auto forEachHostCable = [&](auto use) {
        for (const Wiring::Cable& cable : wiring.cables)
            if (wiring.isHost(cable.a.node) && !wiring.isHost(cable.b.node) && !wiring.nodes[cable.b.node].network)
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
    for (const Wiring::NodeId id : wiring.nodes.ids()) {
        if (Wiring::Node& node = wiring.nodes[id]; !wiring.isHost(id) && !node.network) {
            const Size& own = sizes[fabrics.find(id.index())];
            node.network = !own.sharesHosts || 4 * own.hostCables > 3 * largest->second.hostCables ? Network::Compute
                                                                                                   : Network::FrontEnd;
        }
    }
}

/// Sites name InfiniBand switches like "ib-leaf-01" or "ibsw3".
void guessProtocolFromNames(Wiring& wiring)
{
    int votes = 0;
    for (const Wiring::Node& node : wiring.nodes) {
        if (node.network != Network::Compute)
            continue;
        const std::string name = lowercase(withoutDomain(node.name));
        const auto saysSo = [](std::string_view word) {
            return word == "ib" || word == "ibsw" || word == "ibleaf" || word == "ibspine";
        };
        votes += std::ranges::any_of(splitAt(name, "-_ 0123456789"), saysSo) ? 1 : -1;
    }
    if (!wiring.protocol && votes > 0) {
        wiring.protocol = Protocol::InfiniBand;
        wiring.guesses.emplace_back("By their names, the switches are taken to be InfiniBand.");
    }
}

/// A cable between two hosts counts as their fabric if they have no other.
void dropCablesThatCarryNoFabric(Wiring& wiring, bool keepsStrayCables)
{
    std::vector<bool> hasLeaf(wiring.nodes.size());
    for (const Wiring::Cable& cable : wiring.cables)
        if (wiring.nodes[cable.b.node].network == Network::Compute)
            hasLeaf[cable.a.node.index()] = true;
    const auto besideTheFabric = std::erase_if(wiring.cables, [&](const Wiring::Cable& cable) {
        return wiring.isHost(cable.b.node) &&
               (cable.a.node == cable.b.node ||
                (!keepsStrayCables && (hasLeaf[cable.a.node.index()] || hasLeaf[cable.b.node.index()])) ||
                cable.network.value_or(Network::Compute) != Network::Compute);
    });
    wiring.note(besideTheFabric, "link", "from host to host beside the network, and left out.");
    const auto intoTheFabric = std::erase_if(wiring.cables, [&](const Wiring::Cable& cable) {
        return wiring.isHost(cable.a.node) && cable.network.value_or(Network::Compute) != Network::Compute &&
               wiring.nodes[cable.b.node].network == Network::Compute;
    });
    wiring.note(intoTheFabric, "link", "of another network, but to a compute switch, and left out.");
}

} // namespace

void inferNetworks(Wiring& wiring, bool keepsStrayCables)
{
    const auto ofTorus =
        std::erase_if(wiring.cables, [](const Wiring::Cable& cable) { return cable.network == Network::ScaleUp; });
    wiring.note(ofTorus, "link", "of a torus, and left out.");
    for (Wiring::Cable& cable : wiring.cables)
        if (wiring.isHost(cable.b.node) && !wiring.isHost(cable.a.node))
            std::swap(cable.a, cable.b);
    markManagementCables(wiring);
    findStatedNetworks(wiring);
    guessOtherNetworks(wiring);
    dropCablesThatCarryNoFabric(wiring, keepsStrayCables);
    guessProtocolFromNames(wiring);
    for (Wiring::Cable& cable : wiring.cables) {
        if (wiring.nodes[cable.a.node].network > wiring.nodes[cable.b.node].network)
            std::swap(cable.a, cable.b);
        cable.network = wiring.nodes[cable.b.node].network.value_or(Network::Compute);
    }
    const auto others = std::ranges::count_if(wiring.nodes, [](const Wiring::Node& node) {
        return node.network.value_or(Network::Compute) != Network::Compute;
    });
    if (others > 0)
        wiring.guesses.push_back(counted(others, "switch", "switches") +
                                 ": on a front-end, storage or management network, which carries no GPU traffic. The "
                                 "Rack view changes a switch's network.");
    const auto isDirect = [&](const Wiring::Cable& cable) { return wiring.isHost(cable.b.node); };
    wiring.note(std::ranges::count_if(wiring.cables, isDirect), "link",
                "from host to host. Such hosts pass traffic on, and their GPUs share all their links.");
}

} // namespace fabricscape
