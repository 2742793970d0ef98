#include "model/bill/bill.h"

#include "model/cabling/media_options.h"
#include "model/design/rack_load.h"

#include <fmt/format.h>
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

/// Every part has two lines side by side: the part itself, and its line cards or its meters.
class Biller {
public:
    Biller(const Fabric& fabric, const Cabling& cabling) : m_fabric(fabric), m_cabling(cabling), m_parts(fabric.parts())
    {
        for (const SystemPart& part : m_parts.systems)
            openLines(part, Category::Servers, part.powerW, {});
        m_firstSwitch = m_bill.lines.size();
        for (const SwitchPart& part : m_parts.switches)
            openLines(part, Category::Switches, part.powerW,
                      {"-line-card", ", line card", part.lineCardCostUsd, part.lineCardPowerW});
        m_firstMedium = m_bill.lines.size();
        for (const MediumPart& part : m_parts.media)
            openLines(part, isCopper(part.kind) ? Category::Copper : Category::Optics,
                      part.powerW * (isModule(part.kind) ? 1 : 2), meters(part.costPerMeterUsd));
        m_firstCord = m_bill.lines.size();
        for (const CordPart& part : m_parts.cords)
            openLines(part, Category::Fiber, 0, meters(part.costPerMeterUsd));
        m_counts.resize(enumCount<Network>, std::vector<double>(m_bill.lines.size()));
        m_bill.rackPowerW.resize(fabric.racks.size());
        m_bill.linksByLayer.resize(fabric.layerCount());
        m_cageCounted.resize(fabric.cageCount);
    }

    Bill make()
    {
        for (const LinkId link : m_fabric.links.ids())
            addLink(link);
        addServers();
        for (const DeviceId device : m_fabric.devices.ids())
            if (!m_fabric.devices[device].isServer())
                addSwitch(device);
        total();
        return std::move(m_bill);
    }

private:
    struct Extra {
        std::string_view idSuffix;
        std::string_view nameSuffix;
        double costUsd = 0;
        double powerW = 0;
    };

    static Extra meters(double costUsd) { return {"-meters", ", meters", costUsd}; }

    void openLines(const Part& part, Category category, double powerW, const Extra& extra)
    {
        BillLine line{part.id,
                      part.name,
                      category,
                      0,
                      part.costUsd,
                      powerW,
                      part.gradeOf("cost_usd"),
                      part.gradeOf("power_w"),
                      part.source,
                      part.id};
        m_bill.lines.push_back(line);
        line.part += extra.idSuffix;
        line.name += extra.nameSuffix;
        line.unitCostUsd = extra.costUsd;
        line.unitPowerW = extra.powerW;
        m_bill.lines.push_back(line);
    }

    void buy(std::size_t line, double count, Network network) { m_counts[indexOf(network)][line] += count; }

    void addServers()
    {
        std::vector<std::map<SystemId, int>> byType;
        for (const RackType& type : m_fabric.design->rackTypes)
            byType.push_back(systemsIn(type, m_parts));
        for (const RackId rack : m_fabric.racks.ids()) {
            for (const auto& [system, count] : byType[m_fabric.racks[rack].type.index()]) {
                m_bill.lines[2 * system.index()].count += count;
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
        buy(m_firstSwitch + 2 * device.part, 1, device.network);
        buy(m_firstSwitch + 2 * device.part + 1, cards, device.network);
        m_bill.rackPowerW[device.rack] += part.powerW + cards * part.lineCardPowerW;
        NetworkBill& network = m_bill.networks[indexOf(device.network)];
        ++network.switches;
        addAt<std::int64_t>(network.switchesByTier, indexOf(device.role) - 1, 1);
    }

    void addLink(LinkId id)
    {
        const Link& link = m_fabric.links[id];
        const Cable& cable = m_cabling.cables[id];
        const double lengthM = boughtLengthM(m_cabling.routeM(id), m_fabric.design->assumptions);
        NetworkBill& network = m_bill.networks[indexOf(link.network)];
        ++network.links;
        ++m_bill.linksByLayer[link.layer];
        ++m_bill.linksByLengthM[lengthM][indexOf(cable.kind)];
        addAt<std::int64_t>(network.linksByTier, m_fabric.tierOf(id), 1);
        addAt<double>(network.gbpsByTier, m_fabric.tierOf(id), link.gbps);
        network.copperLinks += isCopper(cable.kind) ? 1 : 0;
        network.activeOpticalLinks += cable.kind == MediumKind::ActiveOptical ? 1 : 0;
        network.fiberStrands += cable.strands;
        if (cable.cord != noPart) {
            const int cords = cordsFor(cable.strands, m_parts.cords[CordId(cable.cord)]);
            buy(m_firstCord + 2 * cable.cord, cords, link.network);
            buy(m_firstCord + 2 * cable.cord + 1, cords * lengthM, link.network);
        }
        addCage(link, link.a, link.portA, lengthM);
        addCage(link, link.b, link.portB, lengthM);
    }

    void addCage(const Link& link, DeviceId end, Port port, double lengthM)
    {
        const Device& device = m_fabric.devices[end];
        const CageId cage = device.cageOf(port);
        const SmallIndex index = m_cabling.cageMedia[cage];
        if (std::exchange(m_cageCounted[cage], 1) == 1 || index == noPart)
            return;
        const MediumPart& medium = m_parts.media[MediumId(index)];
        buy(m_firstMedium + 2 * index, 1, link.network);
        buy(m_firstMedium + 2 * index + 1, medium.costPerMeterUsd > 0 ? lengthM : 0, link.network);
        m_bill.rackPowerW[device.rack] += medium.powerW;
        NetworkBill& network = m_bill.networks[indexOf(link.network)];
        if (isModule(medium.kind)) {
            ++network.transceivers;
            network.transceiversAtServers += device.isServer() ? 1 : 0;
        } else {
            m_bill.rackPowerW[m_fabric.devices[link.farFrom(end)].rack] += medium.powerW;
        }
    }

    void total()
    {
        for (std::size_t index = 0; index < m_bill.lines.size(); ++index) {
            BillLine& line = m_bill.lines[index];
            for (std::size_t network = 0; network < m_counts.size(); ++network) {
                line.count += m_counts[network][index];
                m_bill.networks[network].totals += line.totalsFor(m_counts[network][index]);
                if (index >= m_firstCord && index % 2 == 1)
                    m_bill.networks[network].fiberKm += m_counts[network][index] / 1000;
            }
            m_bill.byCategory[indexOf(line.category)] += line.totals();
            m_bill.totals += line.totals();
        }
        std::erase_if(m_bill.lines, [](const BillLine& line) { return line.count == 0; });
        std::ranges::stable_sort(m_bill.lines, {}, &BillLine::category);
        m_bill.facilityPowerW = m_bill.totals.powerW * m_fabric.design->assumptions.pue;
        m_bill.energyKwhPerYear = m_bill.facilityPowerW / 1000 * hoursPerYear;
    }

    const Fabric& m_fabric;
    const Cabling& m_cabling;
    const Catalog& m_parts;
    Bill m_bill;
    std::size_t m_firstSwitch = 0;
    std::size_t m_firstMedium = 0;
    std::size_t m_firstCord = 0;
    std::vector<std::vector<double>> m_counts; ///< By network, then line.
    IdVector<CageId, std::uint8_t> m_cageCounted;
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

std::string scopeOfTotals(const Bill& bill)
{
    std::vector<std::string> included;
    std::vector<std::string> absent;
    for (const Network network : allOf<Network>())
        (bill.network(network).switches > 0 ? included : absent).emplace_back(nameOf(network));
    const auto networks = [](const std::vector<std::string>& names) {
        return fmt::format("the {} network{}", listed(names, "and"), names.size() > 1 ? "s" : "");
    };
    std::string text = fmt::format("Totals cover the servers with their adapters{}. They leave out {}racks, trays, "
                                   "storage, buildings, cooling plant, spares and labor.",
                                   included.empty() ? "" : " and " + networks(included),
                                   absent.empty() ? "" : networks(absent) + ", ");
    std::vector<std::string> unpriced;
    for (const BillLine& line : bill.lines)
        if (!line.unitCostUsd)
            unpriced.push_back(line.name);
    if (!unpriced.empty())
        text += fmt::format(" The cost also leaves out what has no public price: {}.", listed(unpriced, "and"));
    return text;
}

} // namespace fabricscape
