#include "model/fabric/port_spelling.h"
#include "model/importing/inference.h"

namespace fabricscape {

namespace {

/// The first row may have left blank what the second states. Where they disagree on speed, the slower counts.
void takeWhatIsMissing(Wiring::Cable& kept, const Wiring::Cable& repeat)
{
    const bool isMirrored = kept.a.node != repeat.a.node;
    for (auto [own, other] :
         {std::pair(&kept.a, isMirrored ? &repeat.b : &repeat.a), {&kept.b, isMirrored ? &repeat.a : &repeat.b}})
        if (own->port.empty())
            own->port = other->port;
    if (repeat.gbps > 0)
        kept.gbps = kept.gbps > 0 ? std::min(kept.gbps, repeat.gbps) : repeat.gbps;
    kept.lengthM = kept.lengthM > 0 ? kept.lengthM : repeat.lengthM;
    kept.delayUs = kept.delayUs > 0 ? kept.delayUs : repeat.delayUs;
    kept.network = kept.network ? kept.network : repeat.network;
    kept.mediumText = kept.mediumText.empty() ? repeat.mediumText : kept.mediumText;
    kept.label = kept.label.empty() ? repeat.label : kept.label;
}

bool namesBothPorts(const Wiring::Cable& cable)
{
    return !cable.a.port.empty() && !cable.b.port.empty();
}

/// Gives the same result for "Ethernet49/1" and "Et49/1", since neighbor tables abbreviate the far end's port.
PortSpelling shortSpellingOf(std::string_view port)
{
    constexpr std::size_t lettersKept = 2;
    PortSpelling spelling = spellingOf(port);
    if (const std::size_t letters = spelling.prefix().size(); letters > lettersKept && !spelling.numbers.empty())
        spelling.pattern.erase(lettersKept, letters - lettersKept);
    return spelling;
}

using RepeatedPairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// Cables whose ends have the same ports. It sorts by the devices first, which settles nearly every comparison.
RepeatedPairs findSamePorts(const std::vector<Wiring::Cable>& cables)
{
    struct Entry {
        std::pair<Wiring::NodeId, Wiring::NodeId> nodes;
        std::size_t index = 0;
    };

    std::vector<Entry> entries;
    for (std::size_t index = 0; index < cables.size(); ++index)
        if (namesBothPorts(cables[index]))
            entries.push_back({std::minmax(cables[index].a.node, cables[index].b.node), index});
    std::ranges::stable_sort(entries, {}, &Entry::nodes);
    RepeatedPairs pairs;
    using Place = std::tuple<Wiring::NodeId, Wiring::Face, PortSpelling>;
    std::map<std::pair<Place, Place>, std::size_t> seen;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        if (at == 0 || entries[at].nodes != entries[at - 1].nodes) {
            seen.clear();
            if (at + 1 == entries.size() || entries[at].nodes != entries[at + 1].nodes)
                continue;
        }
        const Wiring::Cable& cable = cables[entries[at].index];
        const Place a(cable.a.node, cable.a.face, shortSpellingOf(cable.a.port));
        const Place b(cable.b.node, cable.b.face, shortSpellingOf(cable.b.port));
        if (const auto [first, isNew] = seen.try_emplace(std::minmax(a, b), entries[at].index); !isNew)
            pairs.emplace_back(first->second, entries[at].index);
    }
    return pairs;
}

/// Without ports, two rows between the same devices may be two cables. They are one only where the whole list is
/// mirrored: each such row has its reverse.
RepeatedPairs findMirrored(const std::vector<Wiring::Cable>& cables)
{
    std::map<std::pair<Wiring::NodeId, Wiring::NodeId>, std::array<std::vector<std::size_t>, 2>> byDevices;
    for (std::size_t index = 0; index < cables.size(); ++index)
        if (const Wiring::Cable& cable = cables[index]; !namesBothPorts(cable))
            byDevices[std::minmax(cable.a.node, cable.b.node)][cable.a.node < cable.b.node ? 0 : 1].push_back(index);
    RepeatedPairs pairs;
    for (const auto& [devices, ways] : byDevices) {
        if (ways[0].size() != ways[1].size())
            return {};
        for (std::size_t at = 0; at < ways[0].size(); ++at)
            pairs.emplace_back(std::minmax(ways[0][at], ways[1][at]));
    }
    return pairs;
}

} // namespace

void dropRepeatedCables(Wiring& wiring)
{
    if (wiring.listsEachCableOnce)
        return;
    for (const RepeatedPairs& pairs : {findSamePorts(wiring.cables), findMirrored(wiring.cables)}) {
        for (const auto& [kept, repeat] : pairs) {
            takeWhatIsMissing(wiring.cables[kept], wiring.cables[repeat]);
            wiring.cables[repeat].a.node = {};
        }
    }
    const auto repeats = std::erase_if(wiring.cables, [](const Wiring::Cable& cable) { return !cable.a.node.valid(); });
    wiring.note(repeats, "cable", "listed twice, and taken once.");
}

} // namespace fabricscape
