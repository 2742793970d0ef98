#include "model/site/phase_plan.h"

#include "model/base/error.h"
#include "model/base/partition.h"
#include "model/base/quantity.h"
#include "model/fabric/assemblies.h"

namespace fabricscape {
namespace {

constexpr int neverBuilt = limits::buildPhases + 1;

std::int64_t gpusInRack(const Fabric& fabric, RackId rack)
{
    std::int64_t gpus = 0;
    for (const DeviceId device : fabric.devicesIn(rack))
        gpus += static_cast<std::int64_t>(fabric.gpusOf(device).size());
    return gpus;
}

bool holdsServers(const Fabric& fabric, RackId rack)
{
    return std::ranges::count(fabric.typeOf(rack).slots, Role::Server, &Slot::role) > 0;
}

/// A place between two GPU racks at which a phase may end.
struct PhaseCut {
    RackId next;
    std::int64_t gpusBefore = 0;
    int cleanness = 0; ///< Higher for a cut that keeps larger groups of racks whole.
};

int cleannessOfCut(const Rack& before, const Rack& after)
{
    const bool endsPod = before.groups.pod != after.groups.pod;
    if (before.hall != after.hall && (endsPod || before.groups.pod == 0))
        return 5;
    if (endsPod)
        return 4;
    if (before.hall != after.hall)
        return 3;
    if (before.groups.block != after.groups.block)
        return 2;
    return before.groups.unit != after.groups.unit ? 1 : 0;
}

std::vector<PhaseCut> possibleCuts(const Fabric& fabric)
{
    std::vector<PhaseCut> cuts;
    RackId previous;
    std::int64_t gpus = 0;
    for (const RackId rack : fabric.racks.ids()) {
        const std::int64_t own = gpusInRack(fabric, rack);
        if (own == 0)
            continue;
        if (previous.valid()) {
            const AssemblyId assembly = fabric.assemblyOf(GpuId(gpus));
            if (!assembly.valid() || assembly != fabric.assemblyOf(GpuId(gpus - 1)))
                cuts.push_back({rack, gpus, cleannessOfCut(fabric.racks[previous], fabric.racks[rack])});
        }
        previous = rack;
        gpus += own;
    }
    return cuts;
}

/// Works out, for every device, the first phase that needs it.
class SwitchNeeds {
public:
    explicit SwitchNeeds(const Fabric& fabric) : m_fabric(fabric), m_needs(fabric.devices.size())
    {
        for (const DeviceId id : fabric.devices.ids())
            if (fabric.devices[id].isServer())
                m_needs[id].reached = fabric.rackOf(id).buildPhase;
        forEachLinkFromBelow(fabric, [&](LinkId id) { climb(fabric.links[id]); });
        for (const Role role : {Role::Core, Role::Spine, Role::Leaf, Role::Server})
            for (const Link& link : fabric.links)
                if (fabric.devices[link.a].role == role && climbs(link))
                    m_needs[link.a].above = std::min(m_needs[link.a].above, firstNeedOf(link.b));
    }

    bool climbs(const Link& link) const { return m_fabric.devices[link.b].role > m_fabric.devices[link.a].role; }

    /// A switch above the leaves is needed once it, or a switch above it, joins two devices below.
    int firstNeedOf(DeviceId id) const
    {
        const Need& need = m_needs[id];
        const int useful = std::min(need.joins, need.above);
        const bool isNeededAtOnce = m_fabric.devices[id].role <= Role::Leaf || need.hasPeers || useful == neverBuilt;
        return isNeededAtOnce ? need.reached : std::max(need.reached, useful);
    }

private:
    struct Need {
        int reached = neverBuilt; ///< The first phase with a server below it.
        DeviceId reachedBy;
        int joins = neverBuilt; ///< The first phase in which two devices below it are reached.
        int above = neverBuilt; ///< The first phase that needs one of the switches above it.
        bool hasPeers = false;
    };

    /// The spines of one pod all reach the same leaves, so nothing is gained by joining them to each other.
    bool serveTheSame(DeviceId first, DeviceId second) const
    {
        const auto placeOf = [&](DeviceId id) {
            const Device& device = m_fabric.devices[id];
            return std::tuple(m_fabric.rackOf(id).groups, device.role, device.plane, device.rail);
        };
        return first == second || (m_fabric.devices[first].role > Role::Leaf && m_fabric.rackOf(first).groups.pod > 0 &&
                                   placeOf(first) == placeOf(second));
    }

    void climb(const Link& link)
    {
        if (!climbs(link)) {
            m_needs[link.a].hasPeers = m_needs[link.b].hasPeers = true;
            return;
        }
        Need& upper = m_needs[link.b];
        const int reached = m_needs[link.a].reached;
        if (upper.reachedBy.valid() && serveTheSame(link.a, upper.reachedBy))
            return;
        upper.joins = std::min(upper.joins, std::max(upper.reached, reached));
        if (reached < upper.reached) {
            upper.reached = reached;
            upper.reachedBy = link.a;
        }
    }

    const Fabric& m_fabric;
    IdVector<DeviceId, Need> m_needs;
};

/// Moves the rack to `phase` if that is earlier than its own. Returns whether it moved.
bool bringForward(Rack& rack, int phase)
{
    return std::exchange(rack.buildPhase, std::min(rack.buildPhase, phase)) > phase;
}

bool keepDomainsWhole(Fabric& fabric)
{
    IdVector<AssemblyId, int> phases(fabric.assemblies.size(), neverBuilt);
    for (const GpuId gpu : fabric.gpus.ids())
        if (const AssemblyId assembly = fabric.assemblyOf(gpu); assembly.valid())
            phases[assembly] = std::min(phases[assembly], fabric.rackOf(fabric.gpus[gpu].server).buildPhase);
    bool anyMoved = false;
    for (const RackId rack : fabric.racks.ids()) {
        for (const AssemblyId assembly : assembliesIn(fabric, rack)) {
            if (fabric.switchRacks.contains(rack))
                fabric.racks[rack].buildPhase = phases[assembly];
            anyMoved = bringForward(fabric.racks[rack], phases[assembly]) || anyMoved;
        }
    }
    return anyMoved;
}

bool bringForwardHostsOfSwitches(Fabric& fabric, const SwitchNeeds& needs)
{
    bool anyMoved = false;
    for (const DeviceId id : fabric.devices.ids())
        if (const RackId rack = fabric.devices[id].rack; !fabric.devices[id].isServer() && holdsServers(fabric, rack))
            anyMoved = bringForward(fabric.racks[rack], needs.firstNeedOf(id)) || anyMoved;
    return anyMoved;
}

void labelSwitchRacks(Fabric& fabric, const SwitchNeeds& needs)
{
    std::map<HallId, int> firstServers;
    for (const RackId rack : fabric.racks.ids()) {
        if (holdsServers(fabric, rack)) {
            int& first = firstServers.try_emplace(fabric.racks[rack].hall, neverBuilt).first->second;
            first = std::min(first, fabric.racks[rack].buildPhase);
        }
    }
    for (const RackId id : fabric.racks.ids()) {
        if (holdsServers(fabric, id) || fabric.switchRacks.contains(id))
            continue;
        Rack& rack = fabric.racks[id];
        const int opening = firstServers.try_emplace(rack.hall, 1).first->second;
        int needed = neverBuilt;
        for (const DeviceId device : fabric.devicesIn(id))
            needed = std::min(needed, needs.firstNeedOf(device));
        rack.buildPhase = needed == neverBuilt ? opening : std::max(needed, opening);
    }
}

/// Numbers the connected groups among the switches for which `isThere` holds. Joined switches get the same number.
template <class IsThere>
IdVector<DeviceId, std::size_t> islandsOfSwitches(const Fabric& fabric, const IsThere& isThere)
{
    Partition islands(fabric.devices.size());
    for (const Link& link : fabric.links)
        if (!fabric.devices[link.a].isServer() && isThere(link.a) && isThere(link.b))
            islands.join(link.a.index(), link.b.index());
    IdVector<DeviceId, std::size_t> numbers;
    for (const DeviceId id : fabric.devices.ids())
        numbers.add(islands.find(id.index()));
    return numbers;
}

/// Switches normally wait for their building's phase. If that would leave servers without a switch, or leaves that
/// cannot reach each other, this moves them up to the phase that needs them.
void mendIslands(Fabric& fabric, const SwitchNeeds& needs)
{
    const auto rackOf = [&](DeviceId id) -> Rack& { return fabric.racks[fabric.devices[id].rack]; };
    for (const Link& link : fabric.links)
        if (fabric.devices[link.a].isServer() && needs.climbs(link))
            bringForward(rackOf(link.b), needs.firstNeedOf(link.b));
    const int lastPhase = fabric.racks.empty() ? 1 : std::ranges::max(fabric.racks, {}, &Rack::buildPhase).buildPhase;
    for (int phase = 1; phase < lastPhase; ++phase) {
        const auto isNeeded = [&](DeviceId id) { return needs.firstNeedOf(id) <= phase; };
        const auto wanted = islandsOfSwitches(fabric, isNeeded);
        const auto built = islandsOfSwitches(fabric, [&](DeviceId id) { return rackOf(id).buildPhase <= phase; });
        std::map<std::size_t, std::set<std::size_t>> piecesOfWanted;
        for (const DeviceId id : fabric.devices.ids())
            if (fabric.devices[id].role == Role::Leaf && isNeeded(id))
                piecesOfWanted[wanted[id]].insert(built[id]);
        for (const DeviceId id : fabric.devices.ids())
            if (!fabric.devices[id].isServer() && isNeeded(id) && piecesOfWanted[wanted[id]].size() > 1)
                bringForward(rackOf(id), phase);
    }
}

} // namespace

void dealIntoPhases(Fabric& fabric, int phases)
{
    // A cleaner cut is preferred if it is within this fraction of a phase of the even cut.
    constexpr double leeway = 0.4;

    const std::vector<PhaseCut> cuts = possibleCuts(fabric);
    if (std::ssize(cuts) + 1 < phases)
        refuse("its GPUs stand in {}, too few for {}",
               counted(cuts.size() + 1, "rack or scale-up domain", "racks or scale-up domains"),
               counted(phases, "phase"));
    for (Rack& rack : fabric.racks)
        rack.buildPhase = 1;
    const double gpusEach = 1.0 * fabric.gpus.size() / phases;
    auto from = cuts.begin();
    for (int phase = 1; phase < phases; ++phase) {
        const auto chosen =
            std::ranges::min_element(from, cuts.end() - (phases - 1 - phase), {}, [&](const PhaseCut& cut) {
                const double apart = std::abs(cut.gpusBefore - phase * gpusEach);
                return std::pair(apart <= leeway * gpusEach ? -cut.cleanness : 1, apart);
            });
        for (Rack& rack : std::span(fabric.racks).subspan(chosen->next.index()))
            rack.buildPhase = phase + 1;
        from = chosen + 1;
    }
    if (phases > 1)
        giveEachPhaseItsSwitches(fabric);
}

void giveEachPhaseItsSwitches(Fabric& fabric)
{
    for (;;) {
        while (keepDomainsWhole(fabric)) {
        }
        const SwitchNeeds needs(fabric);
        if (bringForwardHostsOfSwitches(fabric, needs))
            continue;
        labelSwitchRacks(fabric, needs);
        mendIslands(fabric, needs);
        return;
    }
}

} // namespace fabricscape
