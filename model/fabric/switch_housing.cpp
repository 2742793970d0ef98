#include "model/base/arithmetic.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/design/added_scale_up.h"
#include "model/design/built_ins.h"
#include "model/design/rack_load.h"
#include "model/fabric/assemblies.h"
#include "model/fabric/names.h"

namespace fabricscape {
namespace {

/// Returns the server at fraction `share`, from 0 to 1, of the way through these GPUs of the assembly.
DeviceId serverAlong(const Fabric& fabric, AssemblyId assembly, Places gpus, double share)
{
    return fabric.gpus[fabric.assemblies[assembly].firstGpu + (gpus.first + static_cast<int>(share * gpus.count))]
        .server;
}

/// The place of a first-tier switch, without its height in the rack. Also gives how many of its section's trays come
/// before it in that rack.
std::pair<SwitchPlace, int> firstTierPlace(const Fabric& fabric, AssemblyId assembly, InsideSwitchId id)
{
    const InsideLayout& layout = fabric.layoutOf(assembly);
    const InsideSwitch& holder = layout.switches[id];
    if (holder.isOnBoard) {
        const DeviceId server = serverAlong(fabric, assembly, holder.served, 0);
        return {{fabric.devices[server].rack, server, fabric.slotOf(server).u}, 0};
    }
    const int trays = (layout.chipOfPlane.back() + 1) / holder.chips;
    const int tray = static_cast<int>(id.index()) % trays;
    const std::vector<RackId> racks = racksOf(fabric, assembly, holder.served);
    const int rack = tray * static_cast<int>(racks.size()) / trays;
    return {{racks[rack]}, tray - divideUp(rack * trays, static_cast<int>(racks.size()))};
}

int unitOfOwnTray(const std::vector<BuiltIn>& builtIns, int tray)
{
    return tray < std::ssize(builtIns) && builtIns[tray].kind == BuiltInKind::SwitchTray ? builtIns[tray].u : 0;
}

class SwitchHouser {
public:
    explicit SwitchHouser(Fabric& fabric) : m_fabric(fabric), m_nextU(fabric.racks.size(), 1)
    {
        for (const RackType& type : fabric.design->rackTypes) {
            m_builtIns.push_back(builtInsOf(type, fabric.parts()));
            m_takenUnits.push_back(takenUnitsOf(type, fabric.parts()));
            m_isSwitchRack.push_back(type.holdsScaleUpSwitches && loadOf(type, fabric.parts()).servers == 0);
        }
    }

    void house()
    {
        const IdVector<AssemblyId, std::vector<RackId>> switchRacks = dealSwitchRacks();
        for (const AssemblyId assembly : m_fabric.assemblies.ids()) {
            if (m_fabric.layoutOf(assembly).secondTier)
                houseAssembly(assembly, switchRacks[assembly]);
            m_fabric.switchPlaces.closeGroup();
        }
        if (m_homeless > 0)
            m_fabric.problems.push_back(
                {Severity::Error, ProblemKind::RackLimit,
                 fmt::format("{} no room in the racks of their domains, first in {}.",
                             counted(m_homeless, "scale-up switch tray has", "scale-up switch trays have"),
                             rackName(m_fabric, m_firstFull)),
                 "Add scale-up switch racks from the palette beside them, or make the domains smaller.",
                 rackName(m_fabric, m_firstFull)});
    }

private:
    static int secondTierTrays(const InsideLayout& layout)
    {
        return static_cast<int>(std::ranges::count(layout.switches, true, &InsideSwitch::isSecondTier));
    }

    std::size_t switchRacksWanted(AssemblyId assembly)
    {
        const auto [known, isNew] = m_racksWanted.try_emplace(m_fabric.assemblies[assembly].layout, 0);
        if (const InsideLayout& layout = m_fabric.layoutOf(assembly); isNew && layout.secondTier) {
            const SystemPart& system = m_fabric.systemOf(m_fabric.assemblies[assembly].firstGpu);
            const AddedScaleUp added =
                addedScaleUpOf(system, m_fabric.parts(), divideUp(layout.gpus, system.gpusPerServer));
            known->second = divideUp(secondTierTrays(layout), std::max(1, added.traysPerSwitchRack));
        }
        return known->second;
    }

    /// An assembly takes the switch racks that are numbered among or just after its own. Those left over go, in order,
    /// to the assemblies that are still short.
    IdVector<AssemblyId, std::vector<RackId>> dealSwitchRacks()
    {
        IdVector<AssemblyId, std::vector<RackId>> dealt(m_fabric.assemblies.size());
        const auto give = [&](RackId rack, AssemblyId assembly) {
            const bool isWanted = assembly.valid() && dealt[assembly].size() < switchRacksWanted(assembly);
            if (isWanted) {
                dealt[assembly].push_back(rack);
                m_fabric.switchRacks[rack] = assembly;
            }
            return isWanted;
        };
        std::vector<RackId> leftOver;
        AssemblyId latest;
        for (const RackId rack : m_fabric.racks.ids()) {
            if (m_isSwitchRack[m_fabric.racks[rack].type.index()] && !give(rack, latest))
                leftOver.push_back(rack);
            for (const DeviceId device : m_fabric.devicesIn(rack))
                if (const GpuId gpu = m_fabric.devices[device].firstGpu; gpu.valid())
                    latest = m_fabric.assemblyOf(gpu);
        }
        auto next = leftOver.begin();
        for (const AssemblyId assembly : m_fabric.assemblies.ids())
            while (next != leftOver.end() && give(*next, assembly))
                ++next;
        return dealt;
    }

    /// Takes the rack's lowest `heightU` consecutive free units. Returns the first, or 0 if there is no room.
    int takeUnits(RackId rack, int heightU)
    {
        const std::vector<bool>& isTaken = m_takenUnits[m_fabric.racks[rack].type.index()];
        for (int u = m_nextU[rack]; u + heightU <= std::ssize(isTaken); ++u) {
            if (std::none_of(isTaken.begin() + u, isTaken.begin() + u + heightU, std::identity())) {
                m_nextU[rack] = u + heightU;
                return u;
            }
        }
        return 0;
    }

    SwitchPlace houseTray(RackId preferred, std::span<const RackId> others, int heightU)
    {
        if (const int u = takeUnits(preferred, heightU); u > 0)
            return {preferred, {}, u};
        for (const RackId rack : others)
            if (const int u = takeUnits(rack, heightU); u > 0)
                return {rack, {}, u};
        m_firstFull = m_homeless++ == 0 ? preferred : m_firstFull;
        return {preferred};
    }

    void houseAssembly(AssemblyId assembly, const std::vector<RackId>& switchRacks)
    {
        const InsideLayout& layout = m_fabric.layoutOf(assembly);
        const std::vector<RackId> ownRacks = racksOf(m_fabric, assembly, {0, layout.gpus});
        const int trays = secondTierTrays(layout);
        int tray = 0;
        for (const InsideSwitchId id : layout.switches.ids()) {
            const InsideSwitch& holder = layout.switches[id];
            if (holder.isSecondTier) {
                const double share = (tray++ + 0.5) / trays;
                const RackId preferred =
                    switchRacks.empty() ? m_fabric.devices[serverAlong(m_fabric, assembly, holder.served, share)].rack
                                        : switchRacks[static_cast<std::size_t>(share * switchRacks.size())];
                m_fabric.switchPlaces.append(houseTray(preferred, ownRacks, holder.heightU));
                continue;
            }
            auto [place, traysBelow] = firstTierPlace(m_fabric, assembly, id);
            if (holder.heightU > 0 && holder.isAdded)
                place = houseTray(place.rack, {}, holder.heightU);
            else if (holder.heightU > 0)
                place.u = unitOfOwnTray(m_builtIns[m_fabric.racks[place.rack].type.index()], traysBelow);
            m_fabric.switchPlaces.append(place);
        }
    }

    Fabric& m_fabric;
    /// These three are by rack type.
    std::vector<std::vector<BuiltIn>> m_builtIns;
    std::vector<std::vector<bool>> m_takenUnits;
    std::vector<bool> m_isSwitchRack;
    std::map<std::uint32_t, std::size_t> m_racksWanted; ///< By layout.
    IdVector<RackId, int> m_nextU;
    std::size_t m_homeless = 0;
    RackId m_firstFull;
};

} // namespace

void houseAddedSwitches(Fabric& fabric)
{
    if (std::ranges::any_of(fabric.layouts, [](const auto& layout) { return layout->secondTier.has_value(); }))
        SwitchHouser(fabric).house();
}

SwitchPlace placeOfSwitch(const Fabric& fabric, AssemblyId assembly, InsideSwitchId holder)
{
    if (fabric.layoutOf(assembly).secondTier)
        return fabric.switchPlaces[assembly.index()][holder.index()];
    auto [place, traysBelow] = firstTierPlace(fabric, assembly, holder);
    if (fabric.layoutOf(assembly).switches[holder].heightU > 0)
        place.u = unitOfOwnTray(builtInsOf(fabric.typeOf(place.rack), fabric.parts()), traysBelow);
    return place;
}

Grouped<TrayInRack> switchTraysByRack(const Fabric& fabric)
{
    const auto builtIns =
        mapped(fabric.design->rackTypes, [&](const RackType& type) { return builtInsOf(type, fabric.parts()); });
    return {fabric.racks.size(), [&](auto add) {
                for (const AssemblyId assembly : fabric.assemblies.ids()) {
                    const InsideLayout& layout = fabric.layoutOf(assembly);
                    if (layout.secondTier) {
                        for (const InsideSwitchId id : layout.switches.ids())
                            if (const SwitchPlace place = placeOfSwitch(fabric, assembly, id); !place.server.valid())
                                add(place.rack.index(), {place.u, layout.switches[id].heightU});
                    } else if (!layout.switches.empty() && !layout.switches.front().isOnBoard) {
                        const std::vector<RackId> racks = racksOf(fabric, assembly, {0, layout.gpus});
                        const int trays = static_cast<int>(layout.switches.size());
                        for (std::size_t index = 0; index < racks.size(); ++index)
                            for (int tray = 0;
                                 tray < evenShare(trays, static_cast<int>(racks.size()), static_cast<int>(index));
                                 ++tray)
                                add(racks[index].index(),
                                    {unitOfOwnTray(builtIns[fabric.racks[racks[index]].type.index()], tray), 1});
                    }
                }
            }};
}

SwitchPlace placeOfEnd(const Fabric& fabric, AssemblyId assembly, const InsideEnd& end)
{
    if (!end.isGpu())
        return placeOfSwitch(fabric, assembly, fabric.layoutOf(assembly).chips[end.chip].holder);
    const DeviceId server = fabric.gpus[fabric.assemblies[assembly].firstGpu + end.gpu].server;
    return {fabric.devices[server].rack, server, fabric.slotOf(server).u};
}

} // namespace fabricscape
