#include "model/importing/import_floor.h"

#include "model/base/quantity.h"
#include "model/design/rack_load.h"
#include "model/edit/rack_edits.h"
#include "model/importing/inference.h"
#include "model/recipe/rack_fit.h"

#include <utility>

namespace fabricscape {

namespace {

struct ImportedRack {
    int number = 0;
    Groups groups;
    std::vector<Wiring::NodeId> nodes;
    std::string name; ///< As the file has it; empty if it does not say.
};

class FloorBuilder {
public:
    FloorBuilder(Wiring& wiring, const MatchedParts& matched, Design& design)
        : m_wiring(wiring), m_matched(matched), m_design(design), m_groups(inferGroups(wiring)),
          m_placedNames(wiring.nodes.size())
    {
        for (const Wiring::NodeId id : wiring.nodes.ids())
            m_order.push_back(id);
        m_namesAreOurs =
            std::ranges::all_of(wiring.nodes, [](const Wiring::Node& node) { return rackOfOurName(node.name) > 0; });
    }

    IdVector<Wiring::NodeId, std::string> build()
    {
        std::ranges::stable_sort(m_order, [&](Wiring::NodeId a, Wiring::NodeId b) {
            return placeInOrder(a) != placeInOrder(b) ? placeInOrder(a) < placeInOrder(b)
                                                      : naturallyBefore(m_wiring.nodes[a].name, m_wiring.nodes[b].name);
        });
        fillRacks();
        layOutRows();
        return std::move(m_placedNames);
    }

private:
    /// The sort key: pod by pod and unit by unit, hosts first, and then everything that is in no unit.
    std::tuple<int, int, Network, Role, bool, int, bool> placeInOrder(Wiring::NodeId id) const
    {
        const auto lastIfNone = [](int number) { return number > 0 ? number : std::numeric_limits<int>::max(); };
        const Wiring::Node& node = m_wiring.nodes[id];
        // Adapters that no one has named come after the hosts that have names.
        return {lastIfNone(m_groups[id].pod),
                lastIfNone(m_groups[id].unit),
                node.network.value_or(Network::Compute),
                *node.role,
                node.hasGpus == false,
                node.domain,
                node.name.starts_with("H-")};
    }

    RackShare shareOfNode(Wiring::NodeId id) const
    {
        const std::string& part = m_matched.partOf[id];
        return m_wiring.nodes[id].role == Role::Server ? shareOf(m_design.parts.system(part), m_design.parts)
                                                       : shareOf(m_design.parts.switchPart(part), m_design.parts);
    }

    bool mayShareARack(Wiring::NodeId one, Wiring::NodeId other) const
    {
        const Wiring::Node& a = m_wiring.nodes[one];
        const Wiring::Node& b = m_wiring.nodes[other];
        const SystemId system = m_design.parts.findSystem(m_matched.partOf[one]);
        const bool isSoldAsARack = system.valid() && m_design.parts.systems[system].serversPerSystem > 1;
        return a.role == b.role && a.network == b.network &&
               (!isSoldAsARack || (a.domain == b.domain && m_matched.partOf[one] == m_matched.partOf[other]));
    }

    void fillRacks()
    {
        std::map<std::string, std::size_t> byName;
        std::size_t packed = 0;
        RackShare room;
        for (const Wiring::NodeId id : m_order) {
            const Wiring::Node& node = m_wiring.nodes[id];
            if (const std::string name = m_namesAreOurs ? rackName(rackOfOurName(node.name)) : node.rack;
                !name.empty()) {
                const auto [entry, isNew] = byName.try_emplace(lowercase(name), m_racks.size());
                if (isNew)
                    m_racks.push_back({m_namesAreOurs ? rackOfOurName(node.name) : 0, m_groups[id], {}, name});
                m_racks[entry->second].nodes.push_back(id);
                continue;
            }
            const SystemId system =
                node.role == Role::Server ? m_design.parts.findSystem(m_matched.partOf[id]) : SystemId();
            const bool joins = !m_racks.empty() && m_racks.back().name.empty() &&
                               m_racks.back().groups == m_groups[id] &&
                               mayShareARack(m_racks.back().nodes.back(), id) && howManyFit(shareOfNode(id), room) > 0;
            if (!joins) {
                m_racks.push_back({0, m_groups[id]});
                room =
                    emptyRack(system.valid() ? m_design.parts.systems[system].rackPowerW : standard::networkRackPowerW);
                if (system.valid() && m_design.parts.systems[system].serversPerSystem > 1)
                    room = shareOfNode(id) * (m_design.parts.systems[system].serversPerSystem + 1e-6);
            }
            room = room - shareOfNode(id);
            m_racks.back().nodes.push_back(id);
            ++packed;
        }
        if (m_namesAreOurs)
            std::ranges::sort(m_racks, {}, &ImportedRack::number);
        for (std::size_t index = 0; index < m_racks.size() && !m_namesAreOurs; ++index)
            m_racks[index].number = static_cast<int>(index) + 1;
        const bool knowsLengths =
            std::ranges::all_of(m_wiring.cables, [](const Wiring::Cable& cable) { return cable.lengthM > 0; });
        m_wiring.guesses.push_back(
            fmt::format("The file has no floor: {}{}. Move them as they really stand.",
                        packed > 0 ? "the racks and their places are made up" : "the racks' places are made up",
                        knowsLengths ? "" : ", and so are the cables' lengths and media"));
    }

    /// Racks whose devices are identical and have our own names share a type.
    std::string typeOf(const ImportedRack& rack)
    {
        RackType type;
        RackShare load;
        if (rack.nodes.size() > 100)
            refuse("rack {} holds more than the limit of 100 devices", inQuotes(rack.name));
        for (const Wiring::NodeId id : rack.nodes) {
            const Wiring::Node& node = m_wiring.nodes[id];
            const Slot& slot = type.slots.emplace_back(
                Slot{m_namesAreOurs ? node.name.substr(node.name.find('-') + 1) : node.name, m_matched.partOf[id], 0,
                     *node.role, node.network.value_or(Network::Compute), !m_namesAreOurs});
            m_placedNames[id] = rackName(rack.number) + "-" + slot.name;
            load = load + shareOfNode(id);
        }
        // A system sold as a rack counts whole, however few of its servers the file has.
        for (const auto& [system, count] : systemsIn(type, m_design.parts)) {
            const SystemPart& part = m_design.parts.systems[system];
            const auto present = std::ranges::count(type.slots, part.id, &Slot::part);
            load = load + shareOf(part, m_design.parts) * (1.0 * count * part.serversPerSystem - present);
        }
        int u = 1;
        for (Slot& slot : type.slots)
            slot.u = std::min(100, std::exchange(u, u + heightOf(slot, m_design.parts)));
        type.heightU = std::clamp(static_cast<int>(std::ceil(load.heightU - 1e-6)), type.heightU, 100);
        type.powerLimitW = std::clamp(std::ceil(load.powerW / 1000) * 1000, type.powerLimitW, 1e7);
        type.weightLimitKg = std::clamp(std::ceil(load.weightKg), type.weightLimitKg, 1e5);
        type.widthM = type.slots.front().role == Role::Server ? type.widthM : standard::networkRackWidthM;
        const auto known = m_namesAreOurs ? std::ranges::find(m_design.rackTypes, type.slots, &RackType::slots)
                                          : m_design.rackTypes.end();
        if (known != m_design.rackTypes.end())
            return known->name;
        if (m_design.rackTypes.size() == limits::rackTypes)
            refuse("the devices fill more than the limit of {} different racks", formatCount(limits::rackTypes));
        type.name = fmt::format("{} rack {}", capitalized(spoken(nameOf(type.slots.front().role))),
                                rack.name.empty() || m_namesAreOurs ? std::to_string(rack.number)
                                                                    : fmt::format("{} ({})", rack.number, rack.name));
        return m_design.rackTypes.emplace_back(type).name;
    }

    /// Chooses a row length that gives the hall about the shape of a screen. Units are kept in one row where possible,
    /// and the upper tiers get the middle rows.
    void layOutRows()
    {
        constexpr double marginM = standard::crossAisleM;
        const auto longest = static_cast<std::size_t>(
            std::clamp(std::sqrt(m_racks.size() * 1.5 * standard::rowPitchM / standard::tileM), 6.0, 400.0));
        std::array<std::vector<std::vector<const ImportedRack*>>, 2> rows;
        for (auto first = m_racks.begin(); first != m_racks.end();) {
            const auto last = std::find_if(first, first + std::min<std::ptrdiff_t>(longest, m_racks.end() - first),
                                           [&](const ImportedRack& rack) { return rack.groups != first->groups; });
            auto& own = rows[first->groups == Groups() ? 1 : 0];
            if (own.empty() || own.back().size() + (last - first) > longest ||
                own.back().back()->groups.pod != first->groups.pod)
                own.emplace_back();
            for (; first != last; ++first)
                own.back().push_back(&*first);
        }
        rows[0].insert(rows[0].begin() + std::ssize(rows[0]) / 2, rows[1].begin(), rows[1].end());
        Box hall{0, 0, 0, roundedToMillimeter(marginM + rows[0].size() * standard::rowPitchM + 0.9)};
        for (std::size_t index = 0; index < rows[0].size(); ++index) {
            Point corner = Point{marginM, marginM} + Point{0, index * standard::rowPitchM};
            const ImportedRack* previous = nullptr;
            for (const ImportedRack* rack : rows[0][index]) {
                corner = corner + Point{previous && previous->groups != rack->groups ? standard::tileM : 0, 0};
                m_design.rows.push_back({rack->number, 1, typeOf(*rack), corner, Direction::East, rack->groups});
                const bool holdsServers = m_wiring.nodes[rack->nodes.front()].role == Role::Server;
                corner = corner + Point{holdsServers ? standard::tileM : standard::networkRackWidthM, 0};
                previous = rack;
            }
            hall.widthM = std::max(hall.widthM, roundedToMillimeter(corner.xM + marginM));
        }
        m_design.halls = {{hallNameAt(0), hall, 1e10}};
        setRacks(m_design, placeRacks(m_design));
    }

    Wiring& m_wiring;
    const MatchedParts& m_matched;
    Design& m_design;
    IdVector<Wiring::NodeId, Groups> m_groups;
    IdVector<Wiring::NodeId, std::string> m_placedNames;
    std::vector<Wiring::NodeId> m_order;
    std::vector<ImportedRack> m_racks;
    bool m_namesAreOurs = false; ///< All names are like "R12-leaf3", so the devices keep their racks.
};

} // namespace

IdVector<Wiring::NodeId, std::string> layOutImport(Wiring& wiring, const MatchedParts& matched, Design& design)
{
    return FloorBuilder(wiring, matched, design).build();
}

} // namespace fabricscape
