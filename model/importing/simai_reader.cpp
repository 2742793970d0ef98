#include "model/importing/wiring.h"

#include "model/base/quantity.h"

#include <numeric>

namespace fabricscape {

namespace {

class SimAiReader {
public:
    void read(std::string_view line)
    {
        const std::vector<std::string_view> words = splitAt(line, " \t");
        if (line.front() == '#')
            return;
        if (m_kinds.empty())
            readHeader(words);
        else if (m_switchesRead < m_switches)
            readSwitches(words);
        else
            readLink(words);
    }

    Wiring finish()
    {
        if (m_kinds.empty() || m_linksRead != m_links)
            refuse("the header promises {}, and the file has {}", counted(m_links, "link"), formatCount(m_linksRead));
        // GPUs fill servers in order. A domain larger than any server is several servers.
        const int perServer = m_domainGpus <= 16 ? m_domainGpus : std::gcd(m_domainGpus, 8);
        m_wiring.domainGpus = m_domainGpus;
        std::vector<std::pair<Wiring::NodeId, int>> places(m_kinds.size());
        for (std::size_t node = 0, gpus = 0; node < m_kinds.size(); ++node) {
            if (m_kinds[node] == ScaleUpSwitch)
                continue;
            const bool isGpu = m_kinds[node] == Gpu;
            const Wiring::NodeId id = m_wiring.nodeFor(isGpu ? fmt::format("server{}", gpus++ / perServer + 1)
                                                             : fmt::format("switch{}", node));
            Wiring::Node& made = m_wiring.nodes[id];
            std::tie(made.kind, made.model) =
                std::pair(isGpu ? Wiring::Kind::Host : Wiring::Kind::Switch, isGpu ? m_gpuType : "");
            places[node] = {id, isGpu ? made.gpus++ : 0};
        }
        std::vector<int> linksOfGpu(m_kinds.size(), 0);
        for (const Row& row : m_rows)
            for (const std::size_t end : row.ends)
                m_wiring.adapterPorts = std::max(m_wiring.adapterPorts, m_kinds[end] == Gpu ? ++linksOfGpu[end] : 1);
        if (m_wiring.adapterPorts > limits::planes)
            refuse("a GPU has more than the limit of {} links", limits::planes);
        std::ranges::fill(linksOfGpu, 0);
        for (const Row& row : m_rows) {
            const auto endOf = [&](std::size_t node) {
                return Wiring::End{places[node].first,
                                   m_kinds[node] == Gpu ? std::to_string(places[node].second * m_wiring.adapterPorts +
                                                                         ++linksOfGpu[node])
                                                        : ""};
            };
            m_wiring.add({endOf(row.ends[0]), endOf(row.ends[1]), row.gbps, Network::Compute});
        }
        m_wiring.scaleUpGbs = m_scaleUpGbps.empty() ? 0 : std::ranges::max(m_scaleUpGbps) / 8;
        return std::move(m_wiring);
    }

private:
    enum NodeKind : std::uint8_t { Gpu, ScaleUpSwitch, OtherSwitch };

    struct Row {
        std::array<std::size_t, 2> ends{};
        double gbps = 0;
    };

    void readHeader(const std::vector<std::string_view>& words)
    {
        if (words.size() != 3 && words.size() != 6)
            refuse(
                "expected `nodes gpus_per_server nvswitches other_switches links gpu_type`, or `nodes switches links`");
        const bool isOld = words.size() == 3;
        const std::int64_t nodes = within("nodes", [&] { return parseCount(words[0], 1, limits::importedCables); });
        m_domainGpus =
            isOld ? 1
                  : static_cast<int>(within("GPUs a server", [&] { return parseCount(words[1], 1, mostDomainGpus); }));
        m_scaleUpSwitches = isOld ? 0 : within("NVSwitches", [&] { return parseCount(words[2], 0, nodes); });
        m_switches = m_scaleUpSwitches + within("switches", [&] { return parseCount(words[isOld ? 1 : 3], 0, nodes); });
        m_links = within("links", [&] { return parseCount(words[isOld ? 2 : 4], 0, 2 * limits::importedCables); });
        m_gpuType = isOld ? "" : words[5];
        m_kinds.resize(nodes, Gpu);
        m_scaleUpGbps.resize(nodes);
    }

    std::size_t nodeIn(std::string_view word) const
    {
        return within("a node", [&] { return parseCount(word, 0, std::ssize(m_kinds) - 1); });
    }

    void readSwitches(const std::vector<std::string_view>& words)
    {
        for (const std::string_view word : words)
            m_kinds[nodeIn(word)] = m_switchesRead++ < m_scaleUpSwitches ? ScaleUpSwitch : OtherSwitch;
        if (m_switchesRead > m_switches)
            refuse("expected {} switch ids, as the header says", formatCount(m_switches));
    }

    void readLink(const std::vector<std::string_view>& words)
    {
        if (words.size() < 3 || ++m_linksRead > m_links)
            refuse("expected `source destination 400Gbps 0.0005ms 0`, {} in all", counted(m_links, "time"));
        const Row row{{nodeIn(words[0]), nodeIn(words[1])}, parseSpeed(words[2])};
        if (m_kinds[row.ends[0]] != ScaleUpSwitch && m_kinds[row.ends[1]] != ScaleUpSwitch)
            return m_rows.push_back(row);
        for (const std::size_t end : row.ends)
            m_scaleUpGbps[end] += m_kinds[end] == Gpu ? row.gbps : 0;
    }

    std::vector<NodeKind> m_kinds;
    std::vector<double> m_scaleUpGbps;
    std::vector<Row> m_rows;
    std::string m_gpuType;
    int m_domainGpus = 1;
    std::int64_t m_scaleUpSwitches = 0;
    std::int64_t m_switches = 0;
    std::int64_t m_switchesRead = 0;
    std::int64_t m_links = 0;
    std::int64_t m_linksRead = 0;
    Wiring m_wiring;
};

} // namespace

Wiring readSimAi(std::string_view text)
{
    SimAiReader reader;
    forEachLine(text, [&](std::string_view line) { reader.read(line); });
    return reader.finish();
}

} // namespace fabricscape
