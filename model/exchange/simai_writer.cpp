#include "model/exchange/tool_formats.h"

#include "model/base/error.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/traffic/path_timer.h"

#include <set>

namespace fabricscape {

namespace {

/// SimAI gives each link a subnet 10.x.y.0, with x up to 255 and y up to 254.
constexpr std::size_t mostSimAiLinks = 255 * 254;
/// The speeds of a switch's ports for which SimAI's shipped settings have congestion thresholds.
constexpr std::array<double, 6> shippedSimAiGbps{25, 50, 100, 200, 400, 1600};
/// What SimAI's own topologies give a link to an NVSwitch.
constexpr double scaleUpDelayS = 25e-9;

/// All the links between two nodes, merged, since SimAI keeps only one link per pair.
struct SimAiRow {
    double gbps = 0;
    double delayS = 0;
    int links = 0;
};

using SimAiRows = std::map<std::pair<std::size_t, std::size_t>, SimAiRow>;

void addToRow(SimAiRows& rows, std::size_t a, std::size_t b, double gbps, double delayS)
{
    SimAiRow& row = rows[std::minmax(a, b)];
    row = {row.gbps + gbps, std::max(row.delayS, delayS), row.links + 1};
}

void requireSimAiCanHold(const Fabric& fabric)
{
    if (fabric.gpus.empty() || fabric.systemOf(GpuId(0)).isTorusPod())
        refuse("SimAI describes GPUs under switches, and this design has none");
    if (std::ranges::any_of(fabric.parts().systems, [](const SystemPart& system) {
            return system.adapters() > 0 && system.adapters() < system.gpusPerServer;
        }))
        refuse("SimAI gives every GPU links of its own, and in this design GPUs share adapters");
    const int domainGpus = fabric.domains.front().gpus;
    if (std::any_of(fabric.domains.begin(), fabric.domains.end() - 1,
                    [&](const Domain& domain) { return domain.gpus != domainGpus; }) ||
        fabric.domains.back().gpus > domainGpus)
        refuse("SimAI needs as many GPUs in every server or scale-up domain, and this design's differ");
}

/// Nodes are numbered as SimAI expects: the GPUs, each domain's first scale-up switch, the domains' further ones, and
/// then the network's switches.
class SimAiTopology {
public:
    explicit SimAiTopology(const Cluster& cluster) : m_cluster(cluster), m_fabric(cluster.fabric)
    {
        requireSimAiCanHold(m_fabric);
        numberSwitches();
        joinNetwork();
        joinDomains();
        if (const std::size_t rows = m_scaleUp.size() + m_network.size(); rows > mostSimAiLinks)
            refuse("SimAI can address {} links, and this design needs {}, even with parallel links joined and one "
                   "scale-up switch for each domain; export a smaller one",
                   formatCount(mostSimAiLinks), formatCount(rows));
        remarkOnRows();
    }

    const std::vector<std::string>& remarks() const { return m_remarks; }

    void write(const Sink& sink) const
    {
        const std::size_t gpus = m_fabric.gpus.size();
        const std::size_t nodes = gpus + m_scaleUpSwitches + m_switches;
        // SimAI knows only these two GPU generations, which set its default latencies.
        const bool isA100 = m_fabric.systemOf(GpuId(0)).id.find("a100") != std::string::npos;
        sink(fmt::format("{} {} {} {} {} {}\n", nodes, m_fabric.domains.front().gpus, m_scaleUpSwitches, m_switches,
                         m_scaleUp.size() + m_network.size(), isA100 ? "A100" : "H100"));
        for (std::size_t node = gpus; node < nodes; ++node)
            sink(fmt::format("{}{}", node, node + 1 < nodes ? " " : ""));
        sink("\n");
        const auto writeRows = [&](const SimAiRows& rows, std::size_t switchOffset) {
            const auto idOf = [&](std::size_t node) { return node < gpus ? node : node + switchOffset; };
            for (const auto& [ends, row] : rows)
                sink(fmt::format("{} {} {:.10g}Gbps {:.6f}ms 0\n", idOf(ends.first), idOf(ends.second), row.gbps,
                                 1e3 * row.delayS));
        };
        writeRows(m_scaleUp, 0);
        writeRows(m_network, m_scaleUpSwitches);
        // SimAI has no comments, but it stops reading after the last link.
        writeComments(m_cluster, m_remarks, "#", sink);
        for (const auto& [gbps, counts] : m_linksBySpeed)
            if (counts.size() == 1 && *counts.begin() > 1)
                sink(fmt::format("# {:.10g}Gbps stands for {} parallel links\n", gbps, *counts.begin()));
    }

private:
    /// These numbers leave out the scale-up switches, which `write` puts before them.
    void numberSwitches()
    {
        m_nodeOf.resize(m_fabric.devices.size());
        for (const DeviceId id : m_fabric.devices.ids())
            if (!m_fabric.devices[id].isServer() && m_fabric.devices[id].network == Network::Compute)
                m_nodeOf[id] = m_fabric.gpus.size() + m_switches++;
    }

    /// Returns the SimAI node at a device's port; empty for a host without GPUs.
    std::optional<std::size_t> nodeAt(DeviceId device, Port port) const
    {
        if (!m_fabric.devices[device].isServer())
            return m_nodeOf[device];
        const Places gpus = m_fabric.systemOf(device).gpusOfAdapter((port - 1) / m_fabric.planes);
        if (gpus.count == 0)
            return std::nullopt;
        return m_fabric.devices[device].firstGpu.index() + gpus.first;
    }

    void joinNetwork()
    {
        std::size_t leftOut = 0;
        forEachCable(m_fabric, [&](LinkId id, const Link& link) {
            if (link.network != Network::Compute)
                return;
            const auto a = nodeAt(link.a, link.portA);
            const auto b = nodeAt(link.b, link.portB);
            const bool isStated = m_cluster.cabling.hasStatedDelay(id);
            if (a && b && a != b && m_fabric.devices[link.a].network == Network::Compute)
                addToRow(m_network, *a, *b, link.gbps,
                         isStated ? m_cluster.cabling.delayS(id) : hopLatencyS(m_cluster, id, 0));
            else
                ++leftOut;
        });
        if (leftOut > 0)
            m_remarks.push_back(fmt::format("Left out: {} of hosts without GPUs, or from a switch to itself.",
                                            counted(leftOut, "link")));
    }

    void joinDomains()
    {
        if (m_fabric.domains.front().gpus == 1)
            return;
        const bool areSwitched = m_fabric.assemblies.size() == m_fabric.domains.size() &&
                                 std::ranges::all_of(m_fabric.layouts, [](const auto& layout) {
                                     return layout->kind == ScaleUpKind::Switched;
                                 });
        const std::size_t realRows = areSwitched ? countRealRows() : 0;
        if (areSwitched && realRows + m_network.size() <= mostSimAiLinks)
            return joinRealChips();
        m_scaleUpSwitches = m_fabric.domains.size();
        for (const GpuId gpu : m_fabric.gpus.ids())
            addToRow(m_scaleUp, gpu.index(), m_fabric.gpus.size() + m_fabric.gpus[gpu].domain.index(),
                     8 * m_fabric.systemOf(gpu).scaleUpGbs, scaleUpDelayS);
        m_remarks.push_back(
            fmt::format("One scale-up switch of the same bandwidth stands in for each of the {}, as {}.",
                        counted(m_scaleUpSwitches, "domain"),
                        areSwitched ? fmt::format("the real ones would make {} links, and SimAI can address {}",
                                                  formatCount(realRows + m_network.size()), formatCount(mostSimAiLinks))
                                    : "SimAI has no mesh, torus or shared switch among GPUs"));
    }

    /// Adds an assembly's links, with `nodeOfChip` numbering its chips.
    template <class NodeOfChip>
    static void addInside(SimAiRows& rows, const InsideLayout& layout, std::size_t firstGpu, NodeOfChip nodeOfChip)
    {
        for (const InsideLink& link : layout.links)
            addToRow(rows, link.a.isGpu() ? firstGpu + link.a.gpu : nodeOfChip(link.a.chip), nodeOfChip(link.b.chip),
                     8 * link.gbs, scaleUpDelayS);
    }

    std::size_t countRealRows() const
    {
        const std::vector<std::size_t> byLayout = mapped(m_fabric.layouts, [](const auto& layout) {
            SimAiRows rows;
            addInside(rows, *layout, 0, [&](ChipId chip) { return layout->gpus + chip.index(); });
            return rows.size();
        });
        std::size_t rows = 0;
        for (const Assembly& assembly : m_fabric.assemblies)
            rows += byLayout[assembly.layout];
        return rows;
    }

    void joinRealChips()
    {
        const std::size_t gpus = m_fabric.gpus.size();
        m_scaleUpSwitches = m_fabric.assemblies.size();
        for (const AssemblyId id : m_fabric.assemblies.ids()) {
            const InsideLayout& layout = m_fabric.layoutOf(id);
            addInside(m_scaleUp, layout, m_fabric.assemblies[id].firstGpu.index(), [&](ChipId chip) {
                return gpus + (chip.index() == 0 ? id.index() : m_scaleUpSwitches + chip.index() - 1);
            });
            m_scaleUpSwitches += layout.chips.size() - 1;
        }
    }

    void remarkOnRows()
    {
        std::size_t links = 0;
        for (const auto& [ends, row] : m_network) {
            links += row.links;
            m_linksBySpeed[row.gbps].insert(row.links);
        }
        if (links > m_network.size())
            m_remarks.push_back(fmt::format("SimAI keeps one link between two nodes, so the network's {} became {}, of "
                                            "the same capacity. Hashing spreads flows over fewer, faster links there.",
                                            counted(links, "link"), formatCount(m_network.size())));
        std::vector<std::string> unknown;
        for (const auto& [gbps, counts] : m_linksBySpeed)
            if (std::ranges::count(shippedSimAiGbps, gbps) == 0)
                unknown.push_back(fmt::format("{:.0f}", gbps * 1e9));
        if (!unknown.empty())
            m_remarks.push_back(
                fmt::format("SimAI stops at a switch's port whose speed its settings lack. In SimAI.conf, add "
                            "{} (bit/s) to KMAX_MAP, KMIN_MAP and PMAX_MAP.",
                            listed(unknown, "and")));
    }

    const Cluster& m_cluster;
    const Fabric& m_fabric;
    IdVector<DeviceId, std::size_t> m_nodeOf;
    std::size_t m_switches = 0;
    std::size_t m_scaleUpSwitches = 0;
    SimAiRows m_scaleUp;
    SimAiRows m_network;
    std::map<double, std::set<int>> m_linksBySpeed; ///< How many links the network's rows of each speed stand for.
    std::vector<std::string> m_remarks;
};

} // namespace

void writeSimAi(const Cluster& cluster, const Sink& sink)
{
    SimAiTopology(cluster).write(sink);
}

std::vector<std::string> remarksOnSimAi(const Cluster& cluster)
{
    return SimAiTopology(cluster).remarks();
}

} // namespace fabricscape
