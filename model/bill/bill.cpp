#include "model/bill/bill.h"

#include "model/base/progress.h"
#include "model/bill/ledger.h"
#include "model/design/rack_load.h"

#include <fmt/format.h>

#include "model/cabling/media_options.h"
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
          m_cageLedger(*fabric.design), m_cageCounted(fabric.cageCount, 0), m_bandwidths(fabric.devices.size())
    {
        m_bill.rackPowerW.resize(fabric.racks.size());
        m_bill.linksByLayer.resize(fabric.layerCount());
    }

    Bill make()
    {
        // The two passes write to different ledgers, and to different figures of the bill.
        together({[&] {
                      for (const LinkId link : m_fabric.links.ids())
                          addLink(link);
                  },
                  [&] { addCages(); }});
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

    struct Trunked {
        double strands = 0;
        double strandMeters = 0;
        double panelStrands = 0;
    };

    NetworkBill& networkOf(Network network) { return m_bill.networks[indexOf(network)]; }

    /// On a circuit board, between two chips of one server.
    bool isTrace(const Link& link) const { return link.a == link.b && m_fabric.devices[link.a].isServer(); }

    /// A link counts with the tier of switches that it leads up to.
    Account accountOf(const Link& link, DeviceId end) const
    {
        return {link.network, std::max(Role::Leaf, m_fabric.devices[link.b].role), m_fabric.rackOf(end).hall};
    }

    void addServers()
    {
        std::vector<std::map<SystemId, int>> byType;
        for (const RackType& type : m_fabric.design->rackTypes)
            byType.push_back(systemsIn(type, m_parts));
        for (const RackId rack : m_fabric.racks.ids()) {
            for (const auto& [system, count] : byType[m_fabric.racks[rack].type.index()]) {
                m_ledger.buy(m_ledger.lineOf(system), count,
                             {Network::Compute, Role::Server, m_fabric.racks[rack].hall});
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
        const auto firstCage = m_cageCounted.begin() + device.firstCage.index();
        const int cards = part.lineCardsFor(static_cast<int>(std::count(firstCage, firstCage + device.cages, 1)));
        m_ledger.buy(m_ledger.lineOf(SwitchId(device.part)), 1, {device.network, device.role, m_fabric.rackOf(id).hall},
                     cards);
        m_bill.rackPowerW[device.rack] += part.powerW + cards * part.lineCardPowerW;
        ++networkOf(device.network).switches;
        addAt<std::int64_t>(networkOf(device.network).switchesByTier, indexOf(device.role) - 1, 1);
        addOversubscription(id);
    }

    /// A tier's totals would hide one thin switch behind the part-filled ones, so the worst switch stands for it.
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
            addFiber(link, cable, lengthM);
    }

    /// With patch panels, the run is strands of a trunk, with a short cord at each end and between each two panels.
    void addFiber(const Link& link, const Cable& cable, double lengthM)
    {
        const int cords = cordsFor(cable.strands, m_parts.cords[CordId(cable.cord)]);
        NetworkBill& network = networkOf(link.network);
        network.fiberStrands += cable.strands;
        network.fiberKm += cords * lengthM / 1000;
        network.connectors += cords * jointsFor(cable.patchPanels);
        network.worstLossDb =
            std::max(network.worstLossDb, lossDb(m_parts.cords[CordId(cable.cord)], lengthM, cable.patchPanels));
        m_ledger.buy(m_ledger.lineOf(CordId(cable.cord)), cords * std::max(1, int{cable.patchPanels}),
                     accountOf(link, link.a), cable.patchPanels > 0 ? 0 : cords * lengthM);
        if (cable.patchPanels > 0) {
            Trunked& trunked = m_trunked[{accountOf(link, link.a), m_fabric.rackOf(link.b).hall,
                                          m_cabling.bundles[cable.bundle].routedAsPlane}];
            trunked.strands += cable.strands;
            trunked.strandMeters += cable.strands * lengthM;
            trunked.panelStrands += cable.strands * cable.patchPanels;
        }
    }

    void addTrunks()
    {
        for (const auto& [route, trunked] : m_trunked) {
            const auto& [account, upperHall, routedAsPlane] = route;
            const CordId trunk =
                m_parts.findCord(account.hall == upperHall ? CordUse::TrunkInHall : CordUse::TrunkBetweenHalls);
            if (trunk.valid()) {
                const double count = std::ceil(trunked.strands / m_parts.cords[trunk].strands);
                m_ledger.buy(m_ledger.lineOf(trunk), count, account,
                             std::ceil(count * trunked.strandMeters / trunked.strands));
                networkOf(account.network).trunks += static_cast<std::int64_t>(count);
            }
            if (const CordId panel = m_parts.findCord(CordUse::PatchPanel); panel.valid()) {
                const double count = std::ceil(trunked.panelStrands / m_parts.cords[panel].strands);
                m_ledger.buy(m_ledger.lineOf(panel), count, account);
                networkOf(account.network).patchPanels += static_cast<std::int64_t>(count);
            }
        }
    }

    void addCages()
    {
        std::array<std::array<std::int64_t, 2>, enumCount<Network>> modules{};
        for (const LinkId id : m_fabric.links.ids()) {
            const Link& link = m_fabric.links[id];
            for (const LinkEnd end : {LinkEnd{link.a, link.portA}, LinkEnd{link.b, link.portB}})
                if (!isTrace(link) && addCage(id, end.device, end.port))
                    ++modules[indexOf(link.network)][m_fabric.devices[end.device].isServer() ? 0 : 1];
        }
        for (const Network network : allOf<Network>()) {
            networkOf(network).transceiversAtServers = modules[indexOf(network)][0];
            networkOf(network).transceivers = modules[indexOf(network)][0] + modules[indexOf(network)][1];
        }
    }

    /// True if that added a pluggable module.
    bool addCage(LinkId id, DeviceId end, Port port)
    {
        const Link& link = m_fabric.links[id];
        const Device& device = m_fabric.devices[end];
        const CageId cage = device.cageOf(port);
        const SmallIndex index = m_cabling.cageMedia[cage];
        if (std::exchange(m_cageCounted[cage], 1) == 1 || index == noPart)
            return false;
        const MediumPart& medium = m_parts.media[MediumId(index)];
        m_cageLedger.buy(m_cageLedger.lineOf(MediumId(index)), 1, accountOf(link, end),
                         medium.costPerMeterUsd > 0 ? boughtLengthM(m_cabling.routeM(id), m_fabric.design->assumptions)
                                                    : 0);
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
    IdVector<CageId, std::uint8_t> m_cageCounted;
    IdVector<DeviceId, Bandwidth> m_bandwidths;
    /// By the lower end's account, the upper end's hall, and the plane that they are routed as.
    std::map<std::tuple<Account, HallId, std::uint8_t>, Trunked> m_trunked;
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
