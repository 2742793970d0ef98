#include "model/bill/wiring_checks.h"

#include "model/base/arithmetic.h"
#include "model/base/partition.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/fabric/remedies.h"
#include <fmt/format.h>
#include <map>

namespace fabricscape {
namespace {

/// Counts GPUs with the same condition, and remembers the first.
struct GpuTally {
    std::int64_t count = 0;
    GpuId first;

    void add(const GpuTally& more)
    {
        count += more.count;
        first = std::min(first, more.first);
    }
};

/// For each plane, the island that a GPU's link leads into. An island is a set of switches that working links join.
using IslandsByPlane = std::array<std::uint32_t, limits::planes>;
constexpr std::uint32_t noIsland = std::numeric_limits<std::uint32_t>::max();
/// The GPUs that must all reach each other, by where their links lead.
using GpusByIslands = std::map<IslandsByPlane, GpuTally>;

bool leadsInto(const IslandsByPlane& islands, std::uint32_t island)
{
    return island != noIsland && std::ranges::find(islands, island) != islands.end();
}

/// The GPUs that have a link, but none into the island that most of them reach. There are none if every two of the
/// GPUs share some island.
GpuTally gpusApart(const GpusByIslands& gpus)
{
    std::map<std::uint32_t, std::int64_t> gpusOnIsland;
    for (const auto& [islands, tally] : gpus)
        for (auto island = islands.begin(); island != islands.end(); ++island)
            if (*island != noIsland && std::find(islands.begin(), island, *island) == island)
                gpusOnIsland[*island] += tally.count;
    if (gpusOnIsland.empty())
        return {};
    const std::uint32_t main =
        std::ranges::max_element(gpusOnIsland, {}, [](const auto& entry) { return entry.second; })->first;
    GpuTally apart;
    bool someAreStrangers = false;
    for (const auto& entry : gpus) {
        if (leadsInto(entry.first, main))
            continue;
        apart.add(entry.second);
        someAreStrangers = someAreStrangers || std::ranges::any_of(gpus, [&](const auto& other) {
                               return std::ranges::none_of(
                                   entry.first, [&](std::uint32_t island) { return leadsInto(other.first, island); });
                           });
    }
    return someAreStrangers ? apart : GpuTally();
}

class WiringChecker {
public:
    WiringChecker(const Fabric& fabric, const Cabling& cabling)
        : m_fabric(fabric), m_cabling(cabling), m_islands(fabric.devices.size()),
          m_doubtfulSeverity(fabric.design->guesses.empty() ? Severity::Error : Severity::Warning)
    {
        for (const LinkId id : fabric.links.ids()) {
            const Link& link = fabric.links[id];
            const bool joinsSwitches = link.network == Network::Compute && !fabric.devices[link.a].isServer();
            if ((joinsSwitches || link.network == Network::ScaleUp || fabric.isDirect(link)) && cabling.carries(id))
                m_islands.join(link.a.index(), link.b.index());
        }
        m_islandOf.reserve(fabric.devices.size());
        for (const DeviceId id : fabric.devices.ids())
            m_islandOf.add(m_islands.find(id.index()));
        for (const DeviceId id : fabric.devices.ids())
            if (fabric.devices[id].firstGpu.valid())
                addServer(id);
    }

    std::vector<Problem> check()
    {
        // GPUs of a single scale-up domain reach each other without any network.
        if (m_fabric.domains.size() > 1) {
            checkUnwired();
            checkIslands();
        }
        for (int plane = 0; m_fabric.planes > 1 && plane < m_fabric.planes; ++plane)
            checkPlane(plane);
        checkHalls();
        return std::move(m_problems);
    }

private:
    void addServer(DeviceId server)
    {
        const Device& device = m_fabric.devices[server];
        const SystemPart& system = m_fabric.systemOf(server);
        IslandsByPlane none;
        none.fill(noIsland);
        m_islandsOfAdapter.assign(std::max(system.gpusPerServer, system.adapters()), none);
        for (const LinkId id : m_fabric.linksOf(server)) {
            const Link& link = m_fabric.links[id];
            if (link.network == Network::Compute && !m_fabric.isDirect(link))
                noteHalls(id);
            if (!m_cabling.carries(id))
                m_serverLinksAreDead = m_serverLinksAreDead || carriesGpuTraffic(link);
            else if (link.network == Network::ScaleUp || m_fabric.isDirect(link))
                for (IslandsByPlane& islands : m_islandsOfAdapter)
                    islands.fill(m_islandOf[server]);
            else if (link.network == Network::Compute)
                m_islandsOfAdapter[link.rail][link.plane] = m_islandOf[link.b];
        }
        // Where rails never meet, traffic changes rails inside a server, so each rail is judged by itself.
        const bool railsAreApart = !m_fabric.railsMeet && system.domainGpus >= system.gpusPerServer;
        m_latest.resize(std::max(m_latest.size(), m_islandsOfAdapter.size()));
        for (int place = 0; place < system.gpusPerServer; ++place) {
            const GpuTally gpu{1, device.firstGpu + place};
            // A GPU is judged by the first of its adapters that is wired.
            const Places adapters = system.adapters() > 0 ? system.adaptersOfGpu(place) : Places{place, 1};
            int rail = adapters.first;
            while (m_islandsOfAdapter[rail] == none && adapters.contains(rail + 1))
                ++rail;
            if (m_islandsOfAdapter[rail] == none) {
                m_unwired.add(gpu);
                continue;
            }
            GpusByIslands::value_type*& latest = m_latest[rail];
            if (!latest || latest->first != m_islandsOfAdapter[rail])
                latest = &*m_byRail[railsAreApart ? rail : 0].try_emplace(m_islandsOfAdapter[rail]).first;
            latest->second.add(gpu);
        }
    }

    void noteHalls(LinkId id)
    {
        const HallId own = m_fabric.rackOf(m_fabric.links[id].a).hall;
        const HallId far = m_fabric.rackOf(m_fabric.links[id].b).hall;
        if (own == far || !own.valid() || !far.valid())
            return;
        m_firstLeaving = std::min(m_firstLeaving, id);
        ++m_leavingByHall[own];
    }

    void checkUnwired()
    {
        if (m_unwired.count == 0)
            return;
        std::string remedy = "Draw a fiber layer from servers to leaves, or choose Build > Add the switches for me.";
        if (m_serverLinksAreDead)
            remedy = "Mend the server links that nothing reaches.";
        else if (!m_byRail.empty() && exampleOf(Role::Leaf).valid())
            remedy = fmt::format("Add {}{}; or Shift-drag single links to free ports with the Fiber tool.",
                                 leavesFor(m_unwired.count * m_fabric.planes, m_fabric.planes), howToJoinServers());
        m_problems.push_back(
            {Severity::Error, ProblemKind::UnwiredGpus,
             fmt::format("No {}link to a leaf for {}, first in {}.", m_serverLinksAreDead ? "working " : "",
                         counted(m_unwired.count, "GPU"), serverOf(m_unwired)),
             remedy, serverOf(m_unwired)});
    }

    void checkIslands()
    {
        GpuTally apart;
        for (const auto& rail : m_byRail)
            apart.add(gpusApart(rail.second));
        if (apart.count > 0)
            m_problems.push_back(
                {Severity::Error, ProblemKind::Islands,
                 fmt::format("The compute network falls into islands: {} cannot reach the rest, first in {}.",
                             counted(apart.count, "GPU"), serverOf(apart)),
                 howToJoinIslands(), serverOf(apart)});
    }

    void checkPlane(int plane)
    {
        GpuTally missing;
        GpuTally apart;
        for (const auto& rail : m_byRail) {
            GpusByIslands onPlane;
            for (const auto& [islands, tally] : rail.second) {
                IslandsByPlane only;
                only.fill(islands[plane]);
                (islands[plane] == noIsland ? missing : onPlane[only]).add(tally);
            }
            apart.add(gpusApart(onPlane));
        }
        const auto report = [&](const GpuTally& gpus, std::string_view what, const std::string& remedy) {
            m_problems.push_back({m_doubtfulSeverity, ProblemKind::IncompletePlane,
                                  fmt::format("Plane {} is incomplete: {} {}, first in {}.", plane + 1,
                                              counted(gpus.count, "GPU"), what, serverOf(gpus)),
                                  remedy, serverOf(gpus)});
        };
        if (missing.count > 0 && exampleOf(Role::Leaf).valid())
            report(missing, "without a working link on it",
                   m_serverLinksAreDead ? "Mend the server links that nothing reaches."
                                        : fmt::format("Add {}, for plane {}.", leavesFor(missing.count, 1), plane + 1));
        if (apart.count > 0 && m_fabric.domains.size() > 1)
            report(apart, "cannot reach the rest on it", howToJoinIslands());
    }

    void checkHalls()
    {
        if (m_leavingByHall.empty())
            return;
        std::int64_t links = 0;
        for (const auto& entry : m_leavingByHall)
            links += entry.second;
        const Link& link = m_fabric.links[m_firstLeaving];
        const HallId hall = m_fabric.rackOf(link.a).hall;
        const std::string& hallName = m_fabric.design->halls[hall.index()].name;
        m_problems.push_back(
            {m_doubtfulSeverity, ProblemKind::LeavesBuilding,
             fmt::format("{} to a leaf in another hall, such as {}, from {} to {}.",
                         counted(links, "server link runs", "server links run"), linkName(m_fabric, m_firstLeaving),
                         hallName, m_fabric.design->halls[m_fabric.rackOf(link.b).hall.index()].name),
             fmt::format("Keep those servers and their leaves in one hall, or choose Build > Add the switches for me. "
                         "Or give {} {}{}{}.",
                         hallName, leavesFor(m_leavingByHall[hall], m_fabric.planes), howToJoinServers(),
                         m_leavingByHall.size() > 1 ? "; the other halls likewise" : ""),
             linkName(m_fabric, m_firstLeaving)});
    }

    /// The compute switch of that role with the most links from below; invalid if the design has none.
    DeviceId exampleOf(Role role) const
    {
        DeviceId fullest;
        std::int64_t most = -1;
        for (const DeviceId id : m_fabric.devices.ids()) {
            if (m_fabric.devices[id].role != role || m_fabric.devices[id].network != Network::Compute)
                continue;
            if (const std::int64_t links = downlinksOf(id); links > most) {
                most = links;
                fullest = id;
            }
        }
        return fullest;
    }

    std::int64_t downlinksOf(DeviceId device) const
    {
        return std::ranges::count_if(m_fabric.linksOf(device), [&](LinkId id) {
            return m_fabric.devices[m_fabric.links[id].a].role < m_fabric.devices[device].role;
        });
    }

    /// The layer that wires the servers to the compute network; null if their links are all drawn by hand.
    const Layer* serverLayer() const
    {
        const std::vector<Layer>& layers = m_fabric.design->layers;
        const auto found = std::ranges::find_if(
            layers, [](const Layer& layer) { return layer.network == Network::Compute && layer.from == Role::Server; });
        return found == layers.end() ? nullptr : &*found;
    }

    /// Returns text such as "8 leaves, in 2 racks": what `links` server links need, on leaves as full as the design's
    /// fullest. Each of the `planes`, and each rail in it, needs its own leaves.
    std::string leavesFor(std::int64_t links, int planes) const
    {
        const DeviceId leaf = exampleOf(Role::Leaf).valid() ? exampleOf(Role::Leaf) : m_fabric.links[m_firstLeaving].b;
        const SwitchPart& part = m_fabric.switchOf(leaf);
        const std::int64_t each = downlinksOf(leaf) > 0 ? downlinksOf(leaf) : part.portsAt(part.fastestPortGbps) / 2;
        const bool hasRails = serverLayer() && serverLayer()->pattern == Pattern::Rail;
        const std::int64_t sets = planes * (hasRails ? std::ssize(m_latest) : 1);
        const std::int64_t leaves = divideUp(links, std::max<std::int64_t>(1, each) * sets) * sets;
        return describeSwitchesToAdd(m_fabric, leaves, Role::Leaf, part);
    }

    /// Returns advice on grouping new leaves with their servers, since the layer wires only within its scope.
    std::string howToJoinServers() const
    {
        const Scope scope = serverLayer() ? serverLayer()->scope : Scope::Campus;
        if (scope == Scope::Unit)
            return ", select them with those servers' racks, and choose Edit > Group as a unit";
        return scope == Scope::Campus ? "" : fmt::format(", in the same {} as those servers", nameOf(scope));
    }

    /// Returns the remedy for islands. The cause may be dead links, a missing layer to existing switches, a missing
    /// tier, or miswiring.
    std::string howToJoinIslands() const
    {
        if (!m_cabling.allCarry)
            return "Mend the links that nothing reaches.";
        const Link* top = nullptr;
        std::int64_t linksIntoTop = 0;
        for (const Link& link : m_fabric.links) {
            if (link.network != Network::Compute)
                continue;
            if (!top || m_fabric.devices[link.b].role > m_fabric.devices[top->b].role) {
                top = &link;
                linksIntoTop = 0;
            }
            linksIntoTop += m_fabric.devices[link.b].role == m_fabric.devices[top->b].role ? 1 : 0;
        }
        if (!top)
            return "Draw a torus layer that takes in all the racks.";
        if (m_fabric.isDirect(*top))
            return "Shift-drag links between their servers with the Fiber tool, or add switches.";
        const Role role = m_fabric.devices[top->b].role;
        const bool spansCampus = role != Role::Leaf && top->layer < m_fabric.design->layers.size() &&
                                 m_fabric.design->layers[top->layer].scope == Scope::Campus;
        if (spansCampus || role == Role::SuperCore)
            return "Choose Build > Add the switches for me, which redraws the network; or give every pod leaves and "
                   "spines of each plane.";
        const auto above = static_cast<Role>(indexOf(role) + 1);
        if (exampleOf(above).valid())
            return fmt::format("Draw a fiber layer from the {} to the {}, or widen its scope.", pluralOf(role),
                               pluralOf(above));
        const SwitchPart& part = m_fabric.switchOf(top->b);
        const std::int64_t count = divideUp<std::int64_t>(linksIntoTop, std::max(1, part.portsAt(top->gbps)));
        return fmt::format("Add {}, and draw a fiber layer to them from the {}.",
                           describeSwitchesToAdd(m_fabric, count, above, part), pluralOf(role));
    }

    std::string serverOf(const GpuTally& gpus) const { return deviceName(m_fabric, m_fabric.gpus[gpus.first].server); }

    const Fabric& m_fabric;
    const Cabling& m_cabling;
    Partition m_islands;
    /// An import guesses which port is on which plane, and where the racks stand, so those faults are only warnings.
    Severity m_doubtfulSeverity;
    IdVector<DeviceId, std::uint32_t> m_islandOf;
    std::vector<IslandsByPlane> m_islandsOfAdapter; ///< For the server being checked.
    /// For each rail, the entry that its last GPU went into. The next GPU usually goes into the same one.
    std::vector<GpusByIslands::value_type*> m_latest;
    std::map<int, GpusByIslands> m_byRail;
    GpuTally m_unwired;
    bool m_serverLinksAreDead = false;
    std::map<HallId, std::int64_t> m_leavingByHall;
    LinkId m_firstLeaving;
    std::vector<Problem> m_problems;
};

} // namespace

std::vector<Problem> findWiringProblems(const Fabric& fabric, const Cabling& cabling)
{
    return WiringChecker(fabric, cabling).check();
}

} // namespace fabricscape
