#include "model/importing/wiring.h"

#include "model/base/quantity.h"

#include <utility>

namespace fabricscape {

namespace {

/// A chip or an adapter, as the subnet manager sees it. Several may be one chassis or one host.
struct Chip {
    bool isSwitch = false;
    int ports = 0;
    std::string description;
    std::string systemGuid;
};

using ChipPort = std::pair<std::string, int>;

/// The text between the first `open` and the next `close`; `text` then starts after it.
std::optional<std::string_view> takeBetween(std::string_view& text, char open, char close)
{
    const std::size_t start = text.find(open);
    const std::size_t end = start == std::string_view::npos ? start : text.find(close, start + 1);
    if (end == std::string_view::npos)
        return std::nullopt;
    const std::string_view inside = text.substr(start + 1, end - start - 1);
    text.remove_prefix(end + 1);
    return inside;
}

int portNumber(std::string_view text)
{
    return static_cast<int>(within("a port", [&] { return parseCount(text, 0, 4000); }));
}

/// The speed that a word such as "4xNDR" stands for; 0 for any other word.
double widthAndRateGbps(std::string_view word)
{
    static const std::map<std::string_view, double> laneGbps{{"sdr", 2.5},  {"ddr", 5},   {"qdr", 10},
                                                             {"fdr10", 10}, {"fdr", 14},  {"edr", 25},
                                                             {"hdr", 50},   {"ndr", 100}, {"xdr", 200}};
    for (const int width : {1, 2, 4, 8, 12})
        for (const auto& [rate, gbps] : laneGbps)
            if (word.size() <= 8 && sameLetters(word, fmt::format("{}x{}", width, rate)))
                return width * gbps;
    return 0;
}

/// What an adapter or a switch calls itself before anyone has named it.
bool isFactoryName(std::string_view description)
{
    const std::string lower = lowercase(description);
    const auto has = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
    return lower.empty() || has("mellanox technologies") || has(" voltaire") || has("connectx") || has("infinihost") ||
           lower.starts_with("hca-") || lower.starts_with("mlx") || lower.starts_with("localhost ");
}

class CaptureReader {
public:
    void read(std::string_view line)
    {
        const std::vector<std::string_view> words = splitAt(line.substr(0, 400), " \t");
        const std::string first = lowercase(words.front());
        if (first.starts_with("sysimgguid="))
            m_systemGuid = first;
        else if (line.front() == '[' && line.find('"') != std::string_view::npos && !m_current.empty())
            readPort(line);
        else if (words.size() > 4 && (first == "sw" || first == "ca") && lowercase(words[3]).starts_with("0x"))
            readPortsForm(line, words);
        else if (words.size() > 2 && (first == "switch" || first == "ca" || first == "hca" || first == "rt") &&
                 words[2].starts_with('"'))
            readRecord(line, words[1], first == "switch" || first == "rt");
        else if (line.front() != '#' && first.find('=') == std::string::npos)
            ++m_strayLines;
    }

    Wiring finish()
    {
        if (m_chips.empty())
            refuse("expected records that start with Switch, Ca or Hca, or the lines of `ibnetdiscover -p`");
        m_wiring.protocol = Protocol::InfiniBand;
        for (const auto& entry : m_chips)
            ++m_chipsInSystem[entry.second.isSwitch ? entry.second.systemGuid : ""];
        for (const auto& [id, chip] : m_chips)
            if (lowercase(chip.description).find("aggregation node") == std::string::npos)
                m_nodeOf[id] = addNode(id, chip);
        std::size_t inChassis = 0;
        for (const auto& [ends, gbps] : m_links) {
            const auto a = m_nodeOf.find(ends.first.first);
            const auto b = m_nodeOf.find(ends.second.first);
            if (a == m_nodeOf.end() || b == m_nodeOf.end())
                continue;
            if (a->second == b->second && a != b)
                ++inChassis;
            else
                m_wiring.add({{a->second, portNameOf(ends.first)}, {b->second, portNameOf(ends.second)}, gbps});
        }
        m_wiring.note(m_nameless, "adapter", "no host name was set, so each is taken as a host of its own.");
        m_wiring.note(m_disagreements, "link", "the two ends report different speeds, and the slower is taken.");
        m_wiring.note(inChassis, "link", "between the chips of one chassis, so not cables.");
        const auto isLoop = [](const Wiring::Cable& cable) { return cable.a.node == cable.b.node; };
        m_wiring.note(std::ranges::count_if(m_wiring.cables, isLoop), "cable",
                      "from a switch back to itself, so billed but idle.");
        m_wiring.note(m_downPorts, "port", "down, and left out.");
        m_wiring.note(m_strayLines, "line", "neither a device nor a port, and passed over.");
        return std::move(m_wiring);
    }

private:
    Chip& chipFor(std::string_view id)
    {
        if (m_chips.size() > limits::importedCables || id.size() > limits::nameBytes)
            refuse("there are over {} records, or an id of over {} bytes", formatCount(limits::importedCables),
                   limits::nameBytes);
        return m_chips[std::string(id)];
    }

    void readRecord(std::string_view line, std::string_view ports, bool isSwitch)
    {
        const auto id = takeBetween(line, '"', '"');
        if (!id || id->empty())
            refuse("expected the node's id in quotation marks");
        m_current = *id;
        const std::size_t open = line.find('"');
        const std::string_view description =
            open == line.rfind('"') ? "" : line.substr(open + 1, line.rfind('"') - open - 1);
        chipFor(*id) = {isSwitch, portNumber(ports), std::string(description), std::exchange(m_systemGuid, {})};
    }

    void readPort(std::string_view line)
    {
        const auto port = takeBetween(line, '[', ']');
        const auto peer = takeBetween(line, '"', '"');
        const auto peerPort = takeBetween(line, '[', ']');
        if (!port || !peer || peer->empty() || !peerPort)
            refuse(R"(expected [PORT] "PEER"[PORT]; was the capture cut short?)");
        if (!m_chips.contains(std::string(*peer))) // Its own record may never come.
            chipFor(*peer) = {lowercase(*peer).starts_with('s'), 0,
                              std::string(takeBetween(line, '"', '"').value_or(""))};
        double gbps = 0;
        for (const std::string_view word : splitAt(line.substr(line.rfind('"') + 1), " \t"))
            gbps = std::max(gbps, widthAndRateGbps(word));
        join({m_current, portNumber(*port)}, {std::string(*peer), portNumber(*peerPort)}, gbps);
    }

    /// TYPE LID PORT GUID WIDTH RATE - TYPE LID PORT GUID ( 'NAME' - 'NAME' ), or only the first half for a port that
    /// is down.
    void readPortsForm(std::string_view line, const std::vector<std::string_view>& words)
    {
        const auto chipAt = [&](std::size_t word) {
            const std::string id = lowercase(words[word + 3]);
            chipFor(id) = {sameLetters(words[word], "sw"), 0, std::string(takeBetween(line, '\'', '\'').value_or(""))};
            return ChipPort(id, portNumber(words[word + 2]));
        };
        const ChipPort own = chipAt(0);
        if (words.size() > 10 && words[6] != "-" && lowercase(words[10]).starts_with("0x"))
            refuse("expected a - between the link's two ends, not {}", inQuotes(words[6]));
        if (words.size() < 11 || words[6] != "-")
            ++m_downPorts;
        else
            join(own, chipAt(7), widthAndRateGbps(std::string(words[4]).append(words[5])));
    }

    void join(const ChipPort& a, const ChipPort& b, double gbps)
    {
        const auto [link, isNew] = m_links.try_emplace(std::minmax(a, b), gbps);
        keepWithin(m_links.size(), limits::importedCables, "cables");
        if (isNew || gbps == 0 || link->second == gbps)
            return;
        m_disagreements += link->second > 0 ? 1 : 0;
        link->second = link->second > 0 ? std::min(link->second, gbps) : gbps;
    }

    bool isInChassis(const Chip& chip) const
    {
        return chip.isSwitch && !chip.systemGuid.empty() && m_chipsInSystem.at(chip.systemGuid) > 1;
    }

    Wiring::NodeId addNode(const std::string& id, const Chip& chip)
    {
        const bool isNameless = isFactoryName(chip.description);
        std::string_view name =
            isNameless ? std::string_view(id) : trimmed(chip.description).substr(0, limits::nameBytes);
        // A managed switch calls itself "MF0;NAME:MODEL/U1", and an adapter "HOST DEVICE".
        name = chip.isSwitch ? name.substr(name.find(';') + 1) : name.substr(0, name.find(' '));
        name = name.substr(0, chip.isSwitch ? name.find(':') : name.size());
        name = name.empty() ? id : name;
        m_nameless += !chip.isSwitch && isNameless && !chip.description.empty() ? 1 : 0;
        const Wiring::NodeId node = m_wiring.nodeFor(!chip.isSwitch      ? "host " + std::string(name.substr(0, 150))
                                                     : isInChassis(chip) ? chip.systemGuid
                                                                         : id);
        m_wiring.nodes[node] = {.name = std::string(name),
                                .kind = chip.isSwitch ? Wiring::Kind::Switch : Wiring::Kind::Host,
                                .model = chip.description,
                                .ports = isInChassis(chip) || !chip.isSwitch ? 0 : chip.ports};
        return node;
    }

    /// Only a plain switch's port is a bare number. The others get names that sort in the order of their adapters or
    /// chips.
    std::string portNameOf(const ChipPort& end) const
    {
        const Chip& chip = m_chips.at(end.first);
        return chip.isSwitch && !isInChassis(chip)
                   ? std::to_string(end.second)
                   : fmt::format("{} {} port {}.", chip.description, end.first, end.second);
    }

    std::map<std::string, Chip> m_chips;
    std::map<std::pair<ChipPort, ChipPort>, double> m_links;
    std::map<std::string, int> m_chipsInSystem;
    std::map<std::string, Wiring::NodeId> m_nodeOf;
    std::string m_current;
    std::string m_systemGuid;
    std::size_t m_downPorts = 0;
    std::size_t m_strayLines = 0;
    std::size_t m_disagreements = 0;
    std::size_t m_nameless = 0;
    Wiring m_wiring;
};

} // namespace

Wiring readIbnetdiscover(std::string_view text)
{
    CaptureReader reader;
    forEachLine(text, [&](std::string_view line) { reader.read(line); });
    return reader.finish();
}

} // namespace fabricscape
