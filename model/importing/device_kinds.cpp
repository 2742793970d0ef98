#include "model/importing/inference.h"

#include "model/base/partition.h"
#include "model/base/quantity.h"
#include "model/importing/name_evidence.h"
#include "model/importing/stated_models.h"

namespace fabricscape {

namespace {

/// Tells hosts from switches: by what their names, ports and models say, then by devices that are named alike, and
/// last by their cables.
class KindGuesser {
public:
    explicit KindGuesser(Wiring& wiring)
        : m_wiring(wiring), m_neighbors(neighborsOf(wiring)), m_evidence(wiring.nodes.size(), 0)
    {
        for (const NodeId id : wiring.nodes.ids()) {
            m_families.add(familyOf(wiring.nodes[id].name));
            if (isUnknown(id))
                m_guessed.push_back(id);
        }
    }

    void guess(const Catalog& shipped)
    {
        if (m_guessed.empty())
            return;
        weighEvidence(shipped);
        followFamilies();
        if (std::ranges::none_of(m_wiring.nodes, [](const Wiring::Node& node) { return node.kind == Kind::Host; }))
            chooseFirstHosts();
        markSwitchesOfHosts();
        followFamilies();
        judgeTheRestByCables();
        const auto hosts = std::ranges::count_if(m_guessed, [&](NodeId id) { return m_wiring.isHost(id); });
        m_wiring.guesses.push_back(
            fmt::format("The file does not say what {}. By their names, ports and cables, they are {} and {}.",
                        counted(m_guessed.size(), "device is", "devices are"), counted(hosts, "host"),
                        counted(m_guessed.size() - hosts, "switch", "switches")));
    }

private:
    using Kind = Wiring::Kind;
    using NodeId = Wiring::NodeId;

    bool isUnknown(NodeId id) const { return m_wiring.nodes[id].kind == Kind::Unknown; }

    std::size_t cablesAt(NodeId id) const { return m_neighbors[id.index()].size(); }

    bool hasHostBeside(NodeId id) const
    {
        return std::ranges::any_of(m_neighbors[id.index()], [&](NodeId other) { return m_wiring.isHost(other); });
    }

    void weighEvidence(const Catalog& shipped)
    {
        // Evidence is averaged over a device's ports, so that a switch's one management port does not outweigh the
        // others.
        IdVector<NodeId, std::pair<int, int>> sumsAndCounts(m_wiring.nodes.size());
        std::unordered_map<std::string_view, int> byPort;
        for (const Wiring::Cable& cable : m_wiring.cables) {
            for (const Wiring::End* end : {&cable.a, &cable.b}) {
                if (!isUnknown(end->node))
                    continue;
                const auto [entry, isNew] = byPort.try_emplace(end->port);
                entry->second = isNew ? evidenceInPort(end->port) : entry->second;
                sumsAndCounts[end->node].first += entry->second;
                sumsAndCounts[end->node].second += entry->second != 0 ? 1 : 0;
            }
        }
        StatedModels models(shipped);
        for (const NodeId id : m_guessed) {
            Wiring::Node& node = m_wiring.nodes[id];
            const StatedModel& model = models.of(node.model);
            constexpr int knownPart = 10 * decidingEvidence;
            const int byModel = model.switchPart             ? -knownPart
                                : model.system || model.gpus ? knownPart
                                                             : 2 * evidenceInName(node.model);
            const auto [sum, count] = sumsAndCounts[id];
            m_evidence[id] =
                evidenceInName(node.name) + byModel + sum / std::max(1, count) + (node.isLikelyAHost ? 1 : 0);
            if (std::abs(m_evidence[id]) >= decidingEvidence)
                node.kind = m_evidence[id] > 0 ? Kind::Host : Kind::Switch;
        }
    }

    /// Where all the known devices of a family are of one kind, so are the others.
    void followFamilies()
    {
        std::unordered_map<std::string_view, Kind> kinds;
        for (const NodeId id : m_wiring.nodes.ids())
            if (const Kind kind = m_wiring.nodes[id].kind; kind != Kind::Unknown)
                if (const auto [entry, isNew] = kinds.try_emplace(m_families[id], kind);
                    !isNew && entry->second != kind)
                    entry->second = Kind::Unknown;
        // One family for every device, such as plain numbers, says nothing.
        if (std::ranges::count(m_families, m_families.front()) == std::ssize(m_families))
            return;
        for (const NodeId id : m_guessed)
            if (const auto kind = kinds.find(m_families[id]); isUnknown(id) && kind != kinds.end())
                m_wiring.nodes[id].kind = kind->second;
    }

    /// When no host is known, takes the group of similar devices with the fewest cables to be hosts, unless another
    /// group is far larger.
    void chooseFirstHosts()
    {
        std::map<std::pair<std::size_t, std::string_view>, std::vector<NodeId>> byCablesAndFamily;
        for (const NodeId id : m_guessed) {
            const bool isAtEdge = std::ranges::none_of(m_neighbors[id.index()], [&](NodeId other) {
                return isUnknown(other) && cablesAt(other) < cablesAt(id);
            });
            if (isUnknown(id) && isAtEdge && cablesAt(id) > 0)
                byCablesAndFamily[{cablesAt(id), m_families[id]}].push_back(id);
        }
        constexpr std::size_t farMore = 4;
        std::vector<NodeId> chosen;
        for (const auto& [key, alike] : byCablesAndFamily)
            if (chosen.empty() || alike.size() > (chosen.size() == 1 ? 1 : farMore * chosen.size()))
                chosen = alike;
        // Where all devices are alike in their cables, as in a ring, or in their model, none is a switch.
        const std::string& model = m_wiring.nodes.front().model;
        const bool areOneModel = !model.empty() && std::ranges::all_of(m_wiring.nodes, [&](const Wiring::Node& node) {
            return node.kind == Kind::Unknown && node.model == model;
        });
        const bool areAllAlike = areOneModel || chosen.size() == m_wiring.nodes.size();
        for (const NodeId id : areOneModel ? m_guessed : chosen)
            if (areAllAlike || !hasHostBeside(id))
                m_wiring.nodes[id].kind = Kind::Host;
    }

    void markSwitchesOfHosts()
    {
        for (const NodeId id : m_guessed)
            if (isUnknown(id) && hasHostBeside(id))
                m_wiring.nodes[id].kind = Kind::Switch;
    }

    /// A remaining device is a host if its cable count is below twice the highest among known hosts, and it does not
    /// join leaves that the known hosts keep apart.
    void judgeTheRestByCables()
    {
        std::size_t mostHostCables = 0;
        Partition units(m_wiring.nodes.size());
        for (const NodeId id : m_wiring.nodes.ids()) {
            if (!m_wiring.isHost(id))
                continue;
            mostHostCables = std::max(mostHostCables, cablesAt(id));
            for (const NodeId leaf : m_neighbors[id.index()])
                units.join(id.index(), leaf.index());
        }
        // Weak evidence for a host counts only if no known switch has the same evidence.
        const bool trustsSlightSigns = std::ranges::none_of(
            m_guessed, [&](NodeId id) { return m_evidence[id] == 1 && m_wiring.nodes[id].kind == Kind::Switch; });
        std::vector<NodeId> rest = m_guessed;
        std::erase_if(rest, [&](NodeId id) { return !isUnknown(id); });
        std::ranges::stable_sort(rest, {}, [&](NodeId id) { return cablesAt(id); });
        for (const NodeId id : rest) {
            const auto others = m_neighbors[id.index()];
            const bool keepsToOneUnit = std::ranges::all_of(others, [&](NodeId other) {
                return units.find(other.index()) == units.find(others.front().index()) || isUnknown(other);
            });
            const bool fits = keepsToOneUnit && cablesAt(id) < std::max<std::size_t>(1, 2 * mostHostCables);
            const bool isHost = !hasHostBeside(id) && (fits || (trustsSlightSigns && m_evidence[id] == 1));
            m_wiring.nodes[id].kind = isHost ? Kind::Host : Kind::Switch;
        }
    }

    Wiring& m_wiring;
    Neighbors m_neighbors;
    IdVector<NodeId, int> m_evidence;
    IdVector<NodeId, std::string> m_families;
    std::vector<NodeId> m_guessed;
};

} // namespace

void inferKinds(Wiring& wiring, const Catalog& shipped)
{
    KindGuesser(wiring).guess(shipped);
}

} // namespace fabricscape
