#include "model/importing/readers/subnet.h"

#include "model/base/quantity.h"
#include "model/importing/readers/node_description.h"
#include "model/importing/readers/subnet_hosts.h"

#include <set>

namespace fabricscape {

namespace {

/// An XDR cable is four links, each seen from both ends.
constexpr std::size_t mostSubnetLinks = 8 * limits::importedCables;

bool describes(const Subnet::Chip& chip, std::initializer_list<std::string_view> words)
{
    const std::string lower = lowercase(chip.description);
    return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

class SubnetInterpreter {
public:
    explicit SubnetInterpreter(Subnet subnet) : m_subnet(std::move(subnet)), m_seats(m_subnet.chips.size()) {}

    Wiring interpret()
    {
        m_wiring.protocol = Protocol::InfiniBand;
        m_wiring.listsEachCableOnce = true;
        mergeBothEnds();
        tellSwitchesFromAdapters();
        addSwitches();
        addCables();
        attachAdapters(m_subnet, m_adapterEnds, m_wiring);
        const auto isLoop = [](const Wiring::Cable& cable) { return cable.a.node == cable.b.node; };
        m_wiring.note(std::ranges::count_if(m_wiring.cables, isLoop), "cable",
                      "from a switch back to itself, so billed but idle.");
        m_wiring.note(m_subnet.downPorts, "port", "down, and left out.");
        m_wiring.note(m_subnet.strayLines, "line", "neither a device nor a port, and passed over.");
        return std::move(m_wiring);
    }

private:
    using ChipId = Subnet::ChipId;

    /// A switch chip's place in its chassis.
    struct Seat {
        Wiring::NodeId node;
        bool isOneOfSeveral = false;
        /// Each chip of the chassis carries one lane of every cable, as in a Quantum-X800.
        bool isPlane = false;
    };

    void mergeBothEnds()
    {
        std::vector<Subnet::Link>& links = m_subnet.links;
        for (Subnet::Link& link : links)
            if (link.b < link.a)
                std::swap(link.a, link.b);
        std::ranges::sort(
            links, {}, [](const Subnet::Link& link) { return std::tuple(link.a, link.b, link.gbps == 0, link.gbps); });
        std::size_t disagreements = 0;
        const auto repeats = std::ranges::unique(links, [&](const Subnet::Link& one, const Subnet::Link& other) {
            const bool isSame = one.a == other.a && one.b == other.b;
            disagreements += isSame && one.gbps > 0 && other.gbps > 0 && one.gbps != other.gbps ? 1 : 0;
            return isSame;
        });
        links.erase(repeats.begin(), repeats.end());
        std::erase_if(links, [&](const Subnet::Link& link) {
            return isAggregationNode(link.a.chip) || isAggregationNode(link.b.chip);
        });
        m_wiring.note(disagreements, "link", "the two ends report different speeds, and the slower is taken.");
    }

    bool isAggregationNode(ChipId id) const { return describesAnAggregationNode(m_subnet.chips[id].description); }

    void tellSwitchesFromAdapters()
    {
        constexpr int mostAdapterPorts = 4;
        for (Subnet::Chip& chip : m_subnet.chips) {
            if (chip.isSwitch)
                continue;
            if (describes(chip, {"mlx", "hca", "connectx", "infinihost", "hfi1", " ibp", "aggregation node"}))
                chip.isSwitch = false;
            else if (chip.highestPortSeen > mostAdapterPorts ||
                     describes(chip, {"mf0;", "switch", "quantum", "infiniscale"}))
                chip.isSwitch = true;
        }
        for (const Subnet::Link& link : m_subnet.links)
            for (const auto& [own, far] : {std::pair(link.a.chip, link.b.chip), std::pair(link.b.chip, link.a.chip)})
                if (!m_subnet.chips[own].isSwitch && m_subnet.chips[far].isSwitch == false)
                    m_subnet.chips[own].isSwitch = true;
    }

    /// Chips belong to one chassis if they share a system GUID, or have the same name with different slots.
    std::vector<std::vector<ChipId>> findChassis() const
    {
        std::map<std::string, std::vector<ChipId>> byKey;
        for (const ChipId id : m_subnet.chips.ids()) {
            const Subnet::Chip& chip = m_subnet.chips[id];
            const SwitchDescription description(chip.description);
            if (chip.isSwitch == true && !isAggregationNode(id))
                byKey[!description.slot.empty() ? fmt::format("name {}:{}", description.name, description.model)
                      : chip.systemGuid.empty() ? "chip " + chip.id
                                                : "system " + chip.systemGuid]
                    .push_back(id);
        }
        std::vector<std::vector<ChipId>> chassis;
        for (const auto& [key, chips] : byKey) {
            std::set<std::string_view> slots;
            for (const ChipId id : chips)
                slots.insert(SwitchDescription(m_subnet.chips[id].description).slot);
            // A slot that occurs twice shows that several switches have the same name.
            std::map<std::string_view, std::vector<ChipId>> bySystem;
            for (const ChipId id : chips) {
                const Subnet::Chip& chip = m_subnet.chips[id];
                bySystem[slots.size() == chips.size() ? std::string_view()
                         : chip.systemGuid.empty()    ? chip.id
                                                      : chip.systemGuid]
                    .push_back(id);
            }
            for (auto& system : bySystem)
                chassis.push_back(std::move(system.second));
        }
        return chassis;
    }

    void addSwitches()
    {
        constexpr double xdrLaneGbps = 200;
        std::vector<bool> hasOtherLinks(m_subnet.chips.size());
        for (const Subnet::Link& link : m_subnet.links)
            for (const ChipId id : {link.a.chip, link.b.chip})
                hasOtherLinks[id.index()] = hasOtherLinks[id.index()] || link.gbps != xdrLaneGbps;
        for (const std::vector<ChipId>& chips : findChassis()) {
            const Subnet::Chip& first = m_subnet.chips[chips.front()];
            const SwitchDescription description(first.description);
            const bool isSeveral = chips.size() > 1;

            const bool arePlanes = isSeveral && !description.isOnABlade() &&
                                   (description.model.starts_with("Q3") || !hasOtherLinks[chips.front().index()]);
            const Wiring::NodeId node = m_wiring.nodeFor("switch " + first.id);
            m_wiring.nodes[node] = {.name = std::string(isFactoryName(first.description) || description.name.empty()
                                                            ? nameByGuid(first)
                                                            : firstBytes(description.name, limits::nameBytes)),
                                    .kind = Wiring::Kind::Switch,
                                    .model = std::string(isSeveral && !arePlanes ? "" : description.model),
                                    .switchPorts = isSeveral && !arePlanes ? 0 : first.ports};
            for (const ChipId id : chips)
                m_seats[id] = {node, isSeveral, arePlanes};
        }
    }

    /// An adapter's end stays empty, as its host is not known yet.
    Wiring::End endAt(Subnet::ChipPort port) const
    {
        const Seat& seat = m_seats[port.chip];
        const Subnet::Chip& chip = m_subnet.chips[port.chip];
        if (!seat.node.valid())
            return {};
        const auto label = chip.portLabels.find(port.port);
        const std::string name = label == chip.portLabels.end() ? std::to_string(port.port) : label->second;
        if (!seat.isOneOfSeveral || seat.isPlane)
            return {seat.node, name};
        const std::string_view slot = SwitchDescription(chip.description).slot;
        return {seat.node,
                fmt::format("{}/{}", firstBytes(slot.empty() ? nameByGuid(chip) : slot, 40), firstBytes(name, 40))};
    }

    void addCables()
    {
        std::map<std::pair<Wiring::NodeId, int>, std::size_t> cableAtPlanePort;
        std::size_t inChassis = 0;
        std::size_t lanes = 0;
        for (const Subnet::Link& link : m_subnet.links) {
            if (link.a.chip != link.b.chip && m_seats[link.a.chip].node.valid() &&
                m_seats[link.a.chip].node == m_seats[link.b.chip].node) {
                ++inChassis;
                continue;
            }
            std::size_t cable = m_wiring.cables.size();
            for (const Subnet::ChipPort end : {link.a, link.b})
                if (m_seats[end.chip].isPlane)
                    cable = cableAtPlanePort.try_emplace({m_seats[end.chip].node, end.port}, cable).first->second;
            if (cable < m_wiring.cables.size()) {
                m_wiring.cables[cable].gbps += link.gbps;
                ++lanes;
                continue;
            }
            m_wiring.add({endAt(link.a), endAt(link.b), link.gbps});
            const bool isOfPlanes = m_seats[link.a.chip].isPlane || m_seats[link.b.chip].isPlane;
            if (!m_seats[link.a.chip].node.valid())
                m_adapterEnds.push_back({cable, 0, link.a.chip, isOfPlanes ? 1 : link.a.port, link.b.port});
            if (!m_seats[link.b.chip].node.valid())
                m_adapterEnds.push_back({cable, 1, link.b.chip, isOfPlanes ? 1 : link.b.port, link.a.port});
        }
        m_wiring.note(inChassis, "link", "between the chips of one chassis, so not cables.");
        m_wiring.note(lanes, "link", "further lanes of a cable, on the other chips of an XDR switch, and added to it.");
    }

    Subnet m_subnet;
    IdVector<ChipId, Seat> m_seats;
    std::vector<AdapterEnd> m_adapterEnds;
    Wiring m_wiring;
};

} // namespace

Subnet::ChipId Subnet::chipFor(std::string_view id, std::string_view description)
{
    constexpr std::size_t mostIdBytes = 150;
    if (chips.size() > 2 * limits::importedCables || id.size() > mostIdBytes)
        refuse("there are over {} records, or an id of over {} bytes", formatCount(2 * limits::importedCables),
               mostIdBytes);
    const auto [entry, isNew] = byId.try_emplace(lowercase(id), chips.size());
    if (isNew)
        chips.add({std::string(id)});
    if (std::string& own = chips[entry->second].description; own.empty())
        own = firstBytes(trimmed(description), limits::nameBytes);
    return entry->second;
}

void Subnet::join(ChipPort a, ChipPort b, double gbps)
{
    for (const ChipPort end : {a, b})
        chips[end.chip].highestPortSeen = std::max(chips[end.chip].highestPortSeen, end.port);
    links.push_back({a, b, gbps});
    keepWithin(links.size(), mostSubnetLinks, "links");
}

void Subnet::noteDownPort(ChipPort port)
{
    chips[port.chip].highestPortSeen = std::max(chips[port.chip].highestPortSeen, port.port);
    ++downPorts;
}

int parseSubnetPort(std::string_view text)
{
    return static_cast<int>(within("a port", [&] { return parseCount(text, 0, 4000); }));
}

Wiring wiringOf(Subnet subnet)
{
    return SubnetInterpreter(std::move(subnet)).interpret();
}

} // namespace fabricscape
