#include "model/importing/readers/subnet_hosts.h"

#include "model/base/partition.h"

namespace fabricscape {

namespace {

class HostFinder {
public:
    HostFinder(const Subnet& subnet, Wiring& wiring) : m_subnet(subnet), m_wiring(wiring) {}

    void attach(const std::vector<AdapterEnd>& ends)
    {
        std::map<std::string, std::vector<const AdapterEnd*>> byHostName;
        std::vector<const AdapterEnd*> nameless;
        for (const AdapterEnd& end : ends) {
            if (const std::string& description = m_subnet.chips[end.chip].description; isFactoryName(description))
                nameless.push_back(&end);
            else
                byHostName[lowercase(hostNameIn(description))].push_back(&end);
        }
        std::vector<Wiring::NodeId> namesakes;
        for (auto& [name, own] : byHostName)
            attachNamed(own, namesakes);
        m_wiring.noteNodes(namesakes, "host name",
                           "on several adapters with the same device name, so taken as several hosts.");
        attachNameless(nameless);
    }

private:
    static std::string_view hostNameIn(std::string_view description)
    {
        return description.substr(0, description.find(' '));
    }

    Wiring::End& ownEnd(const AdapterEnd& end)
    {
        return end.side == 0 ? m_wiring.cables[end.cable].a : m_wiring.cables[end.cable].b;
    }

    /// Invalid where the far end is an adapter whose host is not known yet.
    Wiring::NodeId farNode(const AdapterEnd& end) const
    {
        return (end.side == 0 ? m_wiring.cables[end.cable].b : m_wiring.cables[end.cable].a).node;
    }

    std::string farName(const AdapterEnd& end) const
    {
        return farNode(end).valid() ? m_wiring.nodes[farNode(end)].name : "";
    }

    Wiring::NodeId addHost(std::string_view name)
    {
        keepWithin(m_wiring.nodes.size() + 1, limits::importedDevices, "devices");
        return m_wiring.nodes.add({std::string(name), Wiring::Kind::Host});
    }

    void seat(const AdapterEnd& end, Wiring::NodeId host, std::string port)
    {
        std::string order =
            port.empty() ? fmt::format("{} {} {}", farName(end), m_subnet.chips[end.chip].id, end.port) : "";
        ownEnd(end) = {host, std::move(port), std::move(order)};
        m_endsOfHost[host].push_back(&end);
    }

    /// Tells hosts of the same name apart. Taken in switch order, the first adapter with each device name goes to the
    /// first host, the second to the second, and so on.
    void attachNamed(std::vector<const AdapterEnd*>& ends, std::vector<Wiring::NodeId>& namesakes)
    {
        std::ranges::stable_sort(ends, [&](const AdapterEnd* a, const AdapterEnd* b) {
            return farNode(*a) == farNode(*b) ? a->farPort < b->farPort : naturallyBefore(farName(*a), farName(*b));
        });
        std::vector<Wiring::NodeId> hosts;
        std::map<std::string, std::size_t> uses;
        for (const AdapterEnd* end : ends) {
            const std::string_view description = m_subnet.chips[end->chip].description;
            const std::string_view device = trimmed(description.substr(hostNameIn(description).size()));
            std::string port(device);
            if (!device.empty() && end->port > 1)
                port += fmt::format("/{}", end->port);
            const std::size_t copy = device.empty() ? 0 : uses[lowercase(port)]++;
            if (copy == hosts.size())
                hosts.push_back(addHost(hostNameIn(description)));
            seat(*end, hosts[copy], std::move(port));
        }
        if (hosts.size() > 1)
            namesakes.push_back(hosts.front());
    }

    /// Whether most named hosts have several adapters, each on another switch and all on the same port of theirs.
    bool namedHostsKeepToOnePort() const
    {
        const auto keeping = std::ranges::count_if(m_endsOfHost, [](const auto& entry) {
            const std::vector<const AdapterEnd*>& ends = entry.second;
            return ends.size() > 1 &&
                   std::ranges::count(ends, ends.front()->farPort, &AdapterEnd::farPort) == std::ssize(ends);
        });
        return 2 * keeping > std::ssize(m_endsOfHost);
    }

    /// In a rail fabric, unnamed adapters on the same port of a unit's leaves form one host. Otherwise each is its own
    /// host.
    void attachNameless(const std::vector<const AdapterEnd*>& ends)
    {
        const bool areRails = namedHostsKeepToOnePort();
        Partition units(m_wiring.nodes.size());
        for (const auto& [host, own] : m_endsOfHost)
            for (const AdapterEnd* end : own)
                units.join(host.index(), farNode(*end).valid() ? farNode(*end).index() : host.index());
        const std::size_t knownNodes = m_wiring.nodes.size();
        std::map<std::pair<std::uint32_t, int>, Wiring::NodeId> hostAtPort;
        // Some adapters of a named host may have been left unnamed.
        std::size_t mostAdapters = 0;
        for (const auto& [host, own] : m_endsOfHost)
            mostAdapters = std::max(mostAdapters, own.size());
        for (const auto& [host, own] : m_endsOfHost)
            if (own.size() < mostAdapters)
                hostAtPort.try_emplace({units.find(host.index()), own.front()->farPort}, host);
        std::map<Subnet::ChipId, Wiring::NodeId> hostOfChip;
        std::size_t joined = 0;
        std::size_t alone = 0;
        for (const AdapterEnd* end : ends) {
            const Subnet::Chip& chip = m_subnet.chips[end->chip];
            Wiring::NodeId& host = hostOfChip[end->chip];
            if (areRails && !host.valid() && farNode(*end).valid() && farNode(*end).index() < knownNodes) {
                Wiring::NodeId& shared = hostAtPort[{units.find(farNode(*end).index()), end->farPort}];
                shared = shared.valid() ? shared : addHost(nameByGuid(chip));
                host = shared;
                ++joined;
            } else if (!host.valid()) {
                host = addHost(nameByGuid(chip));
                alone += chip.description.empty() ? 0 : 1;
            }
            seat(*end, host, "");
        }
        m_wiring.note(joined, "adapter",
                      "no host name was set. Those on the same port of a unit's leaves are taken as one host, as the "
                      "named ones are.");
        m_wiring.note(alone, "adapter", "no host name was set, so each is taken as a host of its own.");
    }

    const Subnet& m_subnet;
    Wiring& m_wiring;
    std::map<Wiring::NodeId, std::vector<const AdapterEnd*>> m_endsOfHost;
};

} // namespace

bool isFactoryName(std::string_view description)
{
    const std::string lower = lowercase(description);
    const auto has = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
    return lower.empty() || has("mellanox technologies") || has(" voltaire") || has("connectx") || has("infinihost") ||
           lower.starts_with("hca-") || lower.starts_with("mlx");
}

std::string_view nameByGuid(const Subnet::Chip& chip)
{
    return chip.guid.empty() ? chip.id : chip.guid;
}

void attachAdapters(const Subnet& subnet, const std::vector<AdapterEnd>& ends, Wiring& wiring)
{
    HostFinder(subnet, wiring).attach(ends);
}

} // namespace fabricscape
