#include "model/fabric/cable_ends.h"

#include "model/fabric/names.h"
#include "model/fabric/port_spelling.h"

#include <set>
#include <unordered_map>

namespace fabricscape {
namespace {

/// Indexes the devices by name without the DNS domain. A name that several devices share maps to an invalid id.
std::unordered_map<std::string, DeviceId> devicesByShortName(const Fabric& fabric)
{
    std::unordered_map<std::string, DeviceId> devices;
    for (const DeviceId id : fabric.devices.ids())
        if (const auto [entry, isNew] = devices.try_emplace(lowercase(withoutDomain(deviceName(fabric, id))), id);
            !isNew)
            entry->second = {};
    return devices;
}

IdVector<DeviceId, std::uint32_t> placesInPlan(const Fabric& capture, const Fabric& plan)
{
    const auto planned = devicesByShortName(plan);
    const auto found = devicesByShortName(capture);
    IdVector<DeviceId, std::uint32_t> places;
    for (const DeviceId id : capture.devices.ids()) {
        const std::string name = deviceName(capture, id);
        const std::string shortName = lowercase(withoutDomain(name));
        DeviceId same = findDevice(plan, name);
        if (const auto other = planned.find(shortName);
            !same.valid() && other != planned.end() && found.at(shortName).valid())
            same = other->second;
        places.add(same.valid() ? same.index() : plan.devices.size() + id.index());
    }
    return places;
}

/// The ways to identify a port when matching a plan with a capture.
enum class PortKey : std::uint8_t {
    Name,
    NumbersInName,
    Number,        ///< The design's port number. In a server, that is the adapter's position.
    Count,         ///< Counting ports of the link's width, as a switch's own labels do.
    HalvesOfCages, ///< "3/2" and "1/3/2" are the sixth port, as on a switch with two ports in each cage.
    Cage,          ///< "3/1" is the third.
    LastNumber,    ///< "1/3" is the third.
    None,
};

/// One of a device's ports, in the plan or in the capture.
struct UsedPort {
    KnownEnd* end = nullptr;
    std::uint32_t farDevice = 0;
    PortSpelling name;
    PortName number;
    int count = 0;

    /// Returns a number in the port's name, counting from the end; 0 if the name has too few.
    int numberFromEnd(std::size_t place) const
    {
        return place < name.numbers.size() ? name.numbers.rbegin()[static_cast<std::ptrdiff_t>(place)] : 0;
    }

    PortSpelling keyBy(PortKey key) const
    {
        switch (key) {
        case PortKey::Name: return name;
        case PortKey::NumbersInName: return {"", name.numbers};
        case PortKey::Number:
            return {"", number.part > 0 ? std::vector{number.number, number.part} : std::vector{number.number}};
        case PortKey::Count: return {"", {count}};
        case PortKey::HalvesOfCages: return {"", {2 * (numberFromEnd(1) - 1) + numberFromEnd(0)}};
        case PortKey::Cage: return {"", {numberFromEnd(1)}};
        case PortKey::LastNumber: return {"", {numberFromEnd(0)}};
        case PortKey::None: break;
        }
        return {};
    }
};

using UsedPorts = std::vector<UsedPort>;

/// A fabric's cables, with an index from each device to the cable ends at it.
class CableIndex {
public:
    CableIndex(const Fabric& fabric, const IdVector<DeviceId, std::uint32_t>& places, std::size_t placeCount,
               std::vector<KnownCable>& cables)
        : m_fabric(fabric), m_cables(cables)
    {
        for (const LinkId id : fabric.links.ids())
            if (const Link& link = fabric.links[id]; link.network != Network::ScaleUp)
                cables.push_back({id, {KnownEnd{places[link.a]}, KnownEnd{places[link.b]}}});
        m_ends = Grouped<std::uint32_t>(placeCount, [&](auto add) {
            for (std::uint32_t end = 0; end < 2 * cables.size(); ++end)
                add(cables[end / 2].ends[end % 2].device, end);
        });
    }

    /// A port that its file did not name is left out, and so stays `anyPort`.
    UsedPorts portsOf(std::uint32_t place) const
    {
        UsedPorts ports;
        for (const std::uint32_t end : m_ends[place]) {
            KnownCable& cable = m_cables[end / 2];
            const std::size_t side = end % 2;
            if (m_fabric.ownPortNames(cable.link)[side] == unstatedPort)
                continue;
            const Link& link = m_fabric.links[cable.link];
            ports.push_back({&cable.ends[side], cable.ends[1 - side].device,
                             spellingOf(portLabels(m_fabric, cable.link)[side]),
                             side == 0 ? m_fabric.portNameAtA(link) : m_fabric.portNameAtB(link),
                             (side == 0 ? (link.portA - 1) / link.lanesA : (link.portB - 1) / link.lanesB) + 1});
        }
        return ports;
    }

private:
    const Fabric& m_fabric;
    std::vector<KnownCable>& m_cables;
    Grouped<std::uint32_t> m_ends; ///< Twice a cable's index, plus its side.
};

/// Whether the port name prefixes of one side all occur on the other, and some name on each side has the same count of
/// numbers.
bool areNamedAlike(const UsedPorts& planned, const UsedPorts& found)
{
    const auto prefixesOf = [](const UsedPorts& ports) {
        std::set<std::string_view> prefixes;
        for (const UsedPort& port : ports)
            prefixes.insert(port.name.prefix());
        return prefixes;
    };
    const auto ofPlan = prefixesOf(planned);
    const auto ofCapture = prefixesOf(found);
    const auto lengthsOf = [](const UsedPorts& ports) {
        std::set<std::size_t> lengths;
        for (const UsedPort& port : ports)
            lengths.insert(port.name.numbers.size());
        return lengths;
    };
    const auto lengths = lengthsOf(planned);
    const bool shareALength =
        planned.empty() || found.empty() ||
        std::ranges::any_of(lengthsOf(found), [&](std::size_t each) { return lengths.contains(each); });
    return shareALength && (std::ranges::includes(ofPlan, ofCapture) || std::ranges::includes(ofCapture, ofPlan));
}

struct Pairing {
    PortKey planned = PortKey::Name;
    PortKey found = PortKey::Name;
};

bool tellsPortsApart(PortKey key, const UsedPorts& ports)
{
    std::map<PortSpelling, PortSpelling> names;
    return std::ranges::all_of(ports, [&](const UsedPort& port) {
        return names.try_emplace(port.keyBy(key), port.name).first->second == port.name;
    });
}

/// How many of the planned ports lead to the same device in the capture.
std::size_t agreementOf(Pairing pairing, const UsedPorts& planned, const UsedPorts& found)
{
    std::set<std::pair<std::uint32_t, PortSpelling>> seen;
    for (const UsedPort& port : found)
        seen.emplace(port.farDevice, port.keyBy(pairing.found));
    return std::ranges::count_if(planned, [&](const UsedPort& port) {
        return seen.contains({port.farDevice, port.keyBy(pairing.planned)});
    });
}

Pairing bestPairing(const UsedPorts& planned, const UsedPorts& found, bool isServer, bool bothAreImported)
{
    using enum PortKey;
    const bool areAlike = areNamedAlike(planned, found);
    if (areAlike && (bothAreImported || isServer))
        return {};
    // An import numbers only the adapters that it saw, so their positions mean nothing if some are missing.
    if (isServer && planned.size() != found.size())
        return {None, None};
    Pairing best;
    std::size_t mostAgreed = 0;
    for (const Pairing pairing : {Pairing{Name, Name},
                                  {NumbersInName, NumbersInName},
                                  {Number, Number},
                                  {Count, Count},
                                  {Count, NumbersInName},
                                  {NumbersInName, Count},
                                  {HalvesOfCages, HalvesOfCages},
                                  {HalvesOfCages, NumbersInName},
                                  {NumbersInName, HalvesOfCages},
                                  {Count, HalvesOfCages},
                                  {Cage, NumbersInName},
                                  {NumbersInName, Cage},
                                  {LastNumber, NumbersInName},
                                  {NumbersInName, LastNumber}}) {
        if (mostAgreed == std::min(planned.size(), found.size()))
            break;
        if (const std::size_t agreed = agreementOf(pairing, planned, found);
            agreed > mostAgreed && tellsPortsApart(pairing.planned, planned) && tellsPortsApart(pairing.found, found)) {
            mostAgreed = agreed;
            best = pairing;
        }
    }
    return best;
}

} // namespace

KnownCables identifyCableEnds(const Fabric& plan, const Fabric& capture)
{
    IdVector<DeviceId, std::uint32_t> ownPlaces(plan.devices.size());
    std::iota(ownPlaces.begin(), ownPlaces.end(), 0);
    const std::size_t placeCount = plan.devices.size() + capture.devices.size();
    KnownCables cables;
    const CableIndex ofPlan(plan, ownPlaces, placeCount, cables.planned);
    const CableIndex ofCapture(capture, placesInPlan(capture, plan), placeCount, cables.found);
    const bool bothAreImported = !plan.design->guesses.empty() && !capture.design->guesses.empty();
    for (const DeviceId device : plan.devices.ids()) {
        const UsedPorts planned = ofPlan.portsOf(device.index());
        const UsedPorts found = ofCapture.portsOf(device.index());
        const Pairing pairing = bestPairing(planned, found, plan.devices[device].isServer(), bothAreImported);
        if (pairing.planned == PortKey::None)
            continue;
        std::map<PortSpelling, std::uint32_t> numbers;
        for (const auto& [ports, key] : {std::pair(&planned, pairing.planned), std::pair(&found, pairing.found)})
            for (const UsedPort& port : *ports)
                port.end->port = numbers.try_emplace(port.keyBy(key), numbers.size() + 1).first->second;
    }
    return cables;
}

} // namespace fabricscape
