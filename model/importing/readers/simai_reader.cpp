#include "model/importing/readers/readers.h"

#include "model/base/partition.h"
#include "model/base/quantity.h"
#include "model/importing/readers/stated_values.h"

#include <numeric>

namespace fabricscape {

namespace {

class SimAiReader {
public:
    void read(std::string_view line)
    {
        const std::vector<std::string_view> words = splitAt(line, " \t");
        if (line.front() == '#')
            readRemark(words);
        else if (m_kinds.empty())
            readHeader(words);
        else if (m_switchesRead < m_switches)
            readSwitches(words);
        else if (std::ssize(m_rows) < m_links)
            readLink(words);
        else
            ++m_linesAfterLinks;
    }

    Wiring finish()
    {
        if (m_kinds.empty() || std::ssize(m_rows) != m_links)
            refuse("the header promises {}, and the file has {}", counted(m_links, "link"), formatCount(m_rows.size()));
        m_wiring.listsEachCableOnce = true;
        addNodes();
        addCables();
        m_wiring.note(m_linesAfterLinks, "line",
                      "after the links that the header counts, and passed over, as SimAI does.");
        m_wiring.note(m_lossyLinks, "link", "with an error rate, which is not used.");
        if (m_wiring.rulesOutScaleUp)
            m_wiring.guesses.emplace_back(
                "The file has no NVSwitch or other scale-up link, so each GPU is a domain by itself.");
        return std::move(m_wiring);
    }

private:
    enum NodeKind : std::uint8_t { Gpu, ScaleUpSwitch, OtherSwitch };

    struct Row {
        std::array<std::size_t, 2> ends{};
        double gbps = 0;
        double delayUs = 0;
    };

    /// A node's host or switch, and a GPU's place in that host.
    struct Place {
        Wiring::NodeId node;
        int gpu = 0;
    };

    void readHeader(const std::vector<std::string_view>& words)
    {
        if (words.size() != 3 && words.size() != 6)
            refuse(
                "expected `nodes gpus_per_server nvswitches other_switches links gpu_type`, or `nodes switches links`");
        const bool isOld = words.size() == 3;
        const std::int64_t nodes = within("nodes", [&] { return parseCount(words[0], 1, limits::importedCables); });
        m_gpusPerServer =
            isOld ? 1 : within("GPUs per server", [&] { return parseCount(words[1], 1, mostDomainGpus); });
        m_scaleUpSwitches = isOld ? 0 : within("NVSwitches", [&] { return parseCount(words[2], 0, nodes); });
        m_switches = m_scaleUpSwitches + within("switches", [&] { return parseCount(words[isOld ? 1 : 3], 0, nodes); });
        m_links = within("links", [&] { return parseCount(words[isOld ? 2 : 4], 0, 2 * limits::importedCables); });
        m_gpuType = isOld ? "" : words[5];
        m_kinds.resize(nodes, Gpu);
    }

    /// Our own export ends with lines such as "# 3200Gbps stands for 8 parallel links".
    void readRemark(const std::vector<std::string_view>& words)
    {
        constexpr int mostParallel = 4000;
        if (words.size() == 7 && words[2] == "stands" && words[5] == "parallel")
            m_parallelLinks[parseSpeed(words[1])] = static_cast<int>(parseCount(words[4], 1, mostParallel));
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
        if (words.size() < 3)
            refuse("expected `source destination 400Gbps 0.0005ms 0`; the header promises {}",
                   counted(m_links, "link"));
        m_rows.push_back({{nodeIn(words[0]), nodeIn(words[1])},
                          parseSpeed(words[2]),
                          words.size() > 3 ? parseDelayUs(words[3], std::nullopt) : 0});
        m_lossyLinks += words.size() > 4 && parseNumber(words[4]) > 0 ? 1 : 0;
    }

    /// A link to an NVSwitch, or between two GPUs of one server.
    bool isScaleUp(const Row& row) const
    {
        const auto [a, b] = row.ends;
        return m_kinds[a] == ScaleUpSwitch || m_kinds[b] == ScaleUpSwitch ||
               (m_kinds[a] == Gpu && m_kinds[b] == Gpu &&
                m_gpuNumbers[a] / m_gpusPerServer == m_gpuNumbers[b] / m_gpusPerServer);
    }

    /// GPUs fill servers in order. A domain larger than any server is several servers.
    void addNodes()
    {
        for (std::int64_t gpus = 0; const NodeKind kind : m_kinds)
            m_gpuNumbers.push_back(kind == Gpu ? gpus++ : 0);
        Partition domains(m_kinds.size());
        std::vector<double> scaleUpGbps(m_kinds.size(), 0);
        for (const Row& row : m_rows) {
            if (!isScaleUp(row))
                continue;
            domains.join(row.ends[0], row.ends[1]);
            for (const std::size_t end : row.ends)
                scaleUpGbps[end] += m_kinds[end] == Gpu ? row.gbps : 0;
        }
        m_wiring.scaleUpGbs = std::ranges::max(scaleUpGbps) / 8;
        m_wiring.rulesOutScaleUp = m_wiring.scaleUpGbs == 0;
        const std::int64_t perServer = m_gpusPerServer <= 16 ? m_gpusPerServer : std::gcd(m_gpusPerServer, 8);
        m_places.resize(m_kinds.size());
        Wiring::NodeId server;
        std::size_t servers = 0;
        for (std::size_t node = 0; node < m_kinds.size(); ++node) {
            if (m_kinds[node] == OtherSwitch) {
                m_places[node].node = m_wiring.nodeFor(fmt::format("switch{}", node));
                m_wiring.nodes[m_places[node].node].kind = Wiring::Kind::Switch;
            } else if (m_kinds[node] == Gpu) {
                const int domain = m_wiring.rulesOutScaleUp ? 0 : static_cast<int>(domains.find(node)) + 1;
                if (!server.valid() || m_gpuNumbers[node] % perServer == 0 || m_wiring.nodes[server].domain != domain) {
                    server = m_wiring.nodeFor(fmt::format("server{}", ++servers));
                    m_wiring.nodes[server].kind = Wiring::Kind::Host;
                    m_wiring.nodes[server].model = m_gpuType;
                    m_wiring.nodes[server].domain = domain;
                }
                m_places[node] = {server, m_wiring.nodes[server].gpus++};
            }
        }
    }

    /// No port is faster than 1.6T, so a faster link between switches stands for several.
    int cablesOf(const Row& row) const
    {
        constexpr double fastestPortGbps = 1600;
        if (const auto stated = m_parallelLinks.find(row.gbps); stated != m_parallelLinks.end())
            return stated->second;
        const bool joinsSwitches = m_kinds[row.ends[0]] != Gpu && m_kinds[row.ends[1]] != Gpu;
        return joinsSwitches ? static_cast<int>(std::ceil(row.gbps / fastestPortGbps)) : 1;
    }

    void addCables()
    {
        std::erase_if(m_rows, [&](const Row& row) { return isScaleUp(row); });
        std::vector<int> linksOfGpu(m_kinds.size(), 0);
        for (const Row& row : m_rows) {
            for (const std::size_t end : row.ends) {
                linksOfGpu[end] += m_kinds[end] == Gpu ? cablesOf(row) : 0;
                if (linksOfGpu[end] > limits::planes)
                    refuse("GPU {} has more than the limit of {} links", end, limits::planes);
            }
        }
        // A GPU's links to several switches are planes of one adapter. Direct links to other GPUs are separate
        // adapters.
        const int mostLinks = std::max(1, std::ranges::max(linksOfGpu));
        (m_switches > m_scaleUpSwitches ? m_wiring.adapterPorts : m_wiring.adaptersPerGpu) = mostLinks;
        std::ranges::fill(linksOfGpu, 0);
        const auto endAt = [&](std::size_t node) {
            const Place place = m_places[node];
            return Wiring::End{place.node,
                               m_kinds[node] == Gpu ? std::to_string(place.gpu * mostLinks + ++linksOfGpu[node]) : ""};
        };
        std::size_t divided = 0;
        for (const Row& row : m_rows) {
            const int cables = cablesOf(row);
            divided += cables > 1 ? 1 : 0;
            for (int cable = 0; cable < cables; ++cable)
                m_wiring.add({.a = endAt(row.ends[0]),
                              .b = endAt(row.ends[1]),
                              .gbps = row.gbps / cables,
                              .network = Network::Compute,
                              .delayUs = row.delayUs});
        }
        m_wiring.note(divided, "link", "taken as several parallel cables, of the same capacity in all.");
    }

    std::vector<NodeKind> m_kinds;
    std::vector<std::int64_t> m_gpuNumbers; ///< By node.
    std::vector<Place> m_places;
    std::vector<Row> m_rows;
    std::map<double, int> m_parallelLinks; ///< By the speed of a row.
    std::string m_gpuType;
    std::int64_t m_gpusPerServer = 1;
    std::int64_t m_scaleUpSwitches = 0;
    std::int64_t m_switches = 0;
    std::int64_t m_switchesRead = 0;
    std::int64_t m_links = 0;
    std::size_t m_linesAfterLinks = 0;
    std::size_t m_lossyLinks = 0;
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
