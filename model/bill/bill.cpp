#include "model/bill/bill.h"

#include "model/base/progress.h"
#include "model/bill/ledger.h"
#include "model/design/rack_load.h"

#include <fmt/format.h>

#include "model/cabling/media_options.h"
#include "model/cabling/trunks.h"
#include "model/design/build_phases.h"
#include <utility>

namespace fabricscape {
namespace {

constexpr double hoursPerYear = 8760;

template <class Count>
void addAt(std::vector<Count>& counts, std::size_t index, Count amount)
{
    counts.resize(std::max(counts.size(), index + 1));
    counts[index] += amount;
}

/// Walks the fabric, entering what each device and link needs in the ledger and the counts.
class Biller {
public:
    Biller(const Fabric& fabric, const Cabling& cabling)
        : m_fabric(fabric), m_cabling(cabling), m_parts(fabric.parts()), m_ledger(*fabric.design),
          m_cageLedger(*fabric.design), m_trunks(fabric, cabling), m_phaseOfCage(fabric.cageCount, 0),
          m_bandwidths(fabric.devices.size())
    {
        m_bill.rackPowerW.resize(fabric.racks.size());
        m_bill.linksByLayer.resize(fabric.layerCount());
    }

    Bill make()
    {
        // The two passes write to different ledgers, and to different figures of the bill.
        together({[&] { forEachLinkAsBuilt(m_fabric, [&](LinkId link) { addLink(link); }); }, [&] { addCages(); }});
        m_ledger.add(m_cageLedger);
        addServers();
        for (const DeviceId device : m_fabric.devices.ids())
            if (!m_fabric.devices[device].isServer())
                addSwitch(device);
        addTrunks();
        billScaleUp(m_fabric, m_cabling, m_ledger, m_bill);
        m_ledger.close(m_bill);
        const Assumptions& assumed = m_fabric.design->assumptions;
        m_bill.buildingCostUsd = m_bill.totals.powerW * assumed.buildingUsdPerW;
        m_bill.facilityPowerW = m_bill.totals.powerW * assumed.pue;
        m_bill.energyKwhPerYear = m_bill.facilityPowerW / 1000 * hoursPerYear;
        m_bill.energyUsdPerYear = m_bill.energyKwhPerYear * assumed.usdPerKwh;
        m_bill.ownershipUsd = m_bill.totals.costUsd + assumed.years * m_bill.energyUsdPerYear;
        if (assumed.usdPerGpuHour > 0)
            m_bill.usdPerGpuHour = assumed.usdPerGpuHour;
        else if (m_bill.byCategory[indexOf(Category::Servers)].costUsd > 0)
            m_bill.usdPerGpuHour = (assumed.years > 0 ? m_bill.ownershipUsd / assumed.years : m_bill.energyUsdPerYear) /
                                   hoursPerYear / m_bill.gpus;
        return std::move(m_bill);
    }

private:
    /// What a device's working links can carry.
    struct Bandwidth {
        int fromBelowGbps = 0;
        int upwardGbps = 0;
    };

    NetworkBill& networkOf(Network network) { return m_bill.networks[indexOf(network)]; }

    /// On a circuit board, between two chips of one server.
    bool isTrace(const Link& link) const { return link.a == link.b && m_fabric.devices[link.a].isServer(); }

    /// A link counts with the tier of switches that it leads up to.
    Account accountOf(const Link& link, DeviceId end) const
    {
        return {m_fabric.buildPhaseOf(link), link.network, std::max(Role::Leaf, m_fabric.devices[link.b].role),
                m_fabric.rackOf(end).hall};
    }

    void addServers()
    {
        std::vector<std::map<SystemId, int>> byType;
        for (const RackType& type : m_fabric.design->rackTypes)
            byType.push_back(systemsIn(type, m_parts));
        for (const RackId rack : m_fabric.racks.ids()) {
            for (const auto& [system, count] : byType[m_fabric.racks[rack].type.index()]) {
                const Rack& placed = m_fabric.racks[rack];
                m_ledger.buy({Ledger::lineOf(system), {placed.buildPhase, Network::Compute, Role::Server, placed.hall}},
                             count);
                m_bill.rackPowerW[rack] += count * m_parts.systems[system].powerW;
            }
        }
        m_bill.servers = std::ranges::count_if(m_fabric.devices, &Device::isServer);
        m_bill.gpus = std::ssize(m_fabric.gpus);
        m_bill.racks = std::ssize(m_fabric.racks);
    }

    void addSwitch(DeviceId id)
    {
        const Device& device = m_fabric.devices[id];
        const SwitchPart& part = m_fabric.switchOf(id);
        const BillLineId line = m_ledger.lineOf(SwitchId(device.part));
        Account account{m_fabric.rackOf(id).buildPhase, device.network, device.role, m_fabric.rackOf(id).hall};
        m_ledger.buy({line, account}, 1);

        // A chassis gets its line cards as the phases put their cages to use.
        const std::span<const std::uint8_t> phases(m_phaseOfCage.data() + device.firstCage.index(), device.cages);
        int cards = 0;
        for (; part.lineCardCages > 0 && account.buildPhase <= limits::buildPhases; ++account.buildPhase) {
            const auto isUsed = [&](int phase) { return phase > 0 && phase <= account.buildPhase; };
            const int needed = part.lineCardsFor(static_cast<int>(std::ranges::count_if(phases, isUsed)));
            if (needed > cards)
                m_ledger.buy({siblingOf(line, LineRole::Extras), account}, needed - cards);
            cards = needed;
        }
        m_bill.rackPowerW[device.rack] += part.powerW + cards * part.lineCardPowerW;
        ++networkOf(device.network).switches;
        addAt<std::int64_t>(networkOf(device.network).switchesByTier, indexOf(device.role) - 1, 1);
        addOversubscription(id);
        if (m_fabric.rackOf(id).buildPhase < m_lastPhase)
            addLaterUse(id);
    }

    /// Records the worst switch's ratio for its tier. The tier's totals would hide one thin switch behind part-filled
    /// ones.
    void addOversubscription(DeviceId id)
    {
        NetworkBill& network = networkOf(m_fabric.devices[id].network);
        const std::size_t tier = indexOf(m_fabric.devices[id].role) - 1;
        const auto [fromBelowGbps, upwardGbps] = m_bandwidths[id];
        if (tier + 1 >= network.gbpsByTier.size() || network.gbpsByTier[tier + 1] == 0 || fromBelowGbps == 0)
            return;
        network.oversubscriptionByTier.resize(std::max(network.oversubscriptionByTier.size(), tier + 1));
        double& worst = network.oversubscriptionByTier[tier];
        if (upwardGbps > 0)
            worst = std::max(worst, 1.0 * fromBelowGbps / upwardGbps);
        else
            network.isFullyWired = false;
    }

    void addLink(LinkId id)
    {
        const Link& link = m_fabric.links[id];
        const Cable& cable = m_cabling.cables[id];
        const double lengthM = boughtLengthM(m_cabling.routeM(id), m_fabric.design->assumptions);
        NetworkBill& network = networkOf(link.network);
        ++network.links;
        ++m_bill.linksByLayer[link.layer];
        addAt<std::int64_t>(network.linksByTier, m_fabric.tierOf(id), 1);
        const bool climbs =
            link.network != Network::ScaleUp && m_fabric.devices[link.a].role != m_fabric.devices[link.b].role;
        addAt<double>(network.gbpsByTier, m_fabric.tierOf(id), climbs ? link.gbps : 0);
        if (climbs && cable.carries) {
            m_bandwidths[link.a].upwardGbps += link.gbps;
            m_bandwidths[link.b].fromBelowGbps += link.gbps;
        }
        network.copperLinks += isCopper(cable.kind) ? 1 : 0;
        network.activeOpticalLinks += cable.kind == MediumKind::ActiveOptical ? 1 : 0;
        if (isTrace(link))
            return;
        ++m_bill.linksByLengthM[lengthM][indexOf(cable.kind)];
        if (cable.cord != noPart)
            addFiber(id, cable, lengthM);
    }

    void addFiber(LinkId id, const Cable& cable, double lengthM)
    {
        const Link& link = m_fabric.links[id];
        const int cords = cordsFor(cable.strands, m_parts.cords[CordId(cable.cord)]);
        NetworkBill& network = networkOf(link.network);
        network.fiberStrands += cable.strands;
        network.fiberKm += cords * lengthM / 1000;
        network.connectors += cords * jointsFor(cable.patchPanels);
        network.worstLossDb =
            std::max(network.worstLossDb, lossDb(m_parts.cords[CordId(cable.cord)], lengthM, cable.patchPanels));
        const BillLineId cord = m_ledger.lineOf(CordId(cable.cord));
        if (cable.patchPanels == 0)
            return m_ledger.buy({cord, accountOf(link, link.a), cable.boughtMm}, cords);
        const Patch patch = m_trunks.add(id);
        m_ledger.buy({cord, accountOf(link, link.a), patch.cordsMm[0]}, cords);
        m_ledger.buy({cord, accountOf(link, link.b), patch.cordsMm[1]}, cords);
        if (const int jumpers = cable.patchPanels - 2; jumpers > 0)
            m_ledger.buy({cord, accountOf(link, link.a), toMillimeters(jumperLengthM(m_fabric.design->assumptions))},
                         cords * jumpers);
    }

    void addTrunks()
    {
        const CordId panel = m_parts.findCord(CordUse::PatchPanel);
        for (const Trunk& trunk : m_trunks.trunks()) {
            const TrunkRun& run = m_trunks.runOf(trunk);
            if (!trunk.part.valid())
                continue;
            m_ledger.buy({m_ledger.lineOf(trunk.part),
                          {trunk.buildPhase, run.network, run.tier, run.lowerHall},
                          toMillimeters(trunk.lengthM)},
                         1);
            ++networkOf(run.network).trunks;
            addLaterUse(trunk, m_parts.cords[trunk.part].costUsd.value_or(0) +
                                   trunk.lengthM * m_parts.cords[trunk.part].costPerMeterUsd);
        }
        for (const PanelSet& set : panel.valid() ? std::span(m_trunks.panelSets()) : std::span<const PanelSet>()) {
            const TrunkRun& run = m_trunks.runOf(set);
            for (int place = 0; place < run.panels; ++place)
                m_ledger.buy({m_ledger.lineOf(panel),
                              {set.buildPhase, run.network, run.tier,
                               place < run.panelsBeforeTrunk() ? run.lowerHall : run.upperHall}},
                             1);
            networkOf(run.network).patchPanels += run.panels;
            addLaterUse(set, run.panels * m_parts.cords[panel].costUsd.value_or(0));
        }
    }

    void addLaterUse(const StrandHolder& holder, double costUsd)
    {
        m_bill.inAdvanceUsd[holder.buildPhase - 1] += costUsd * holder.laterStrands / std::max(1, holder.strands);
    }

    void addLaterUse(DeviceId id)
    {
        const int phase = m_fabric.rackOf(id).buildPhase;
        const auto later = std::ranges::count_if(
            m_fabric.linksOf(id), [&](LinkId link) { return m_fabric.buildPhaseOf(m_fabric.links[link]) > phase; });
        if (later > 0)
            m_bill.inAdvanceUsd[phase - 1] +=
                m_fabric.switchOf(id).costUsd.value_or(0) * later / m_fabric.linksOf(id).size();
    }

    void addCages()
    {
        std::array<std::array<std::int64_t, 2>, enumCount<Network>> modules{};
        forEachLinkAsBuilt(m_fabric, [&](LinkId id) {
            const Link& link = m_fabric.links[id];
            for (const LinkEnd end : {LinkEnd{link.a, link.portA}, LinkEnd{link.b, link.portB}})
                if (!isTrace(link) && addCage(id, end.device, end.port))
                    ++modules[indexOf(link.network)][m_fabric.devices[end.device].isServer() ? 0 : 1];
        });
        for (const Network network : allOf<Network>()) {
            networkOf(network).transceiversAtServers = modules[indexOf(network)][0];
            networkOf(network).transceivers = modules[indexOf(network)][0] + modules[indexOf(network)][1];
        }
    }

    /// Bills the cage at one end of the link, unless that is done already. Returns true if it added a pluggable module.
    bool addCage(LinkId id, DeviceId end, Port port)
    {
        const Link& link = m_fabric.links[id];
        const Device& device = m_fabric.devices[end];
        const CageId cage = device.cageOf(port);
        const SmallIndex index = m_cabling.cageMedia[cage];
        if (m_phaseOfCage[cage] > 0)
            return false;
        const Account account = accountOf(link, end);
        m_phaseOfCage[cage] = static_cast<std::uint8_t>(account.buildPhase);
        if (index == noPart)
            return false;
        const MediumPart& medium = m_parts.media[MediumId(index)];
        Purchase purchase{m_cageLedger.lineOf(MediumId(index)), account};
        if (isModule(medium.kind))
            purchase.fits =
                device.isServer() ? Ledger::lineOf(SystemId(device.part)) : m_cageLedger.lineOf(SwitchId(device.part));
        else
            purchase.lengthMm = m_cabling.cables[id].boughtMm;
        m_cageLedger.buy(purchase, 1);
        m_bill.rackPowerW[device.rack] += medium.powerW;
        networkOf(link.network).activeOpticalCables += medium.kind == MediumKind::ActiveOptical ? 1 : 0;
        if (!isModule(medium.kind))
            m_bill.rackPowerW[m_fabric.devices[link.farFrom(end)].rack] += medium.powerW;
        return isModule(medium.kind);
    }

    const Fabric& m_fabric;
    const Cabling& m_cabling;
    const Catalog& m_parts;
    Ledger m_ledger;
    Ledger m_cageLedger;
    Bill m_bill;
    TrunkFiller m_trunks;
    /// The build phase of each cage's first link; 0 while it has none.
    IdVector<CageId, std::uint8_t> m_phaseOfCage;
    IdVector<DeviceId, Bandwidth> m_bandwidths;
    int m_lastPhase = countBuildPhases(*m_fabric.design);
};

} // namespace

Totals Bill::networkTotals() const
{
    Totals sum;
    for (const NetworkBill& each : networks)
        sum += each.totals;
    return sum;
}

Bill makeBill(const Fabric& fabric, const Cabling& cabling)
{
    return Biller(fabric, cabling).make();
}

} // namespace fabricscape
