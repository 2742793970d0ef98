#include "model/bill/scale_up.h"

#include "model/bill/ledger.h"
#include "model/cabling/scale_up_cables.h"
#include "model/fabric/assemblies.h"
#include <cmath>
#include <utility>

namespace fabricscape {
namespace {

double copperPairsFor(double gbps, const SystemPart& system)
{
    return 2 * std::max(1.0, std::round(gbps / system.scaleUpLaneGbps));
}

class ScaleUpBiller {
public:
    ScaleUpBiller(const Fabric& fabric, Ledger& ledger, Bill& bill)
        : m_fabric(fabric), m_parts(fabric.parts()), m_ledger(ledger), m_bill(bill), m_up(bill.scaleUp),
          m_network(bill.networks[indexOf(Network::ScaleUp)]), m_cabler(fabric)
    {
    }

    void make(const Cabling& cabling)
    {
        addDomains();
        addAssemblies();
        addFabricLinks(cabling);
        for (double* perGpu : {&m_up.gbsPerGpu, &m_up.scaleOutGbsPerGpu})
            *perGpu /= std::max<std::size_t>(1, m_fabric.gpus.size());
        const MediumPart* fastest = nullptr;
        for (const MediumPart& medium : m_parts.media)
            if (medium.kind == MediumKind::SingleModeDr && !medium.linear && (!fastest || medium.gbps > fastest->gbps))
                fastest = &medium;
        m_up.avoidedModules =
            fastest && m_up.copperGbps > 0 ? std::ceil(2 * m_up.copperGbps / fastest->gbps - 1e-6) : 0;
        m_up.avoidedPowerW = fastest ? m_up.avoidedModules * fastest->powerW : 0;
    }

private:
    void addDomains()
    {
        int podChips = 0;
        for (const Domain& domain : m_fabric.domains) {
            const bool isInPod = !domain.assembly.valid();
            m_up.gbsPerGpu +=
                domain.gpus > 1 || isInPod ? domain.gpus * m_fabric.systemOf(domain.firstGpu).scaleUpGbs : 0;
            if (isInPod) {
                ++podChips;
                continue;
            }
            const Places gpus{m_fabric.placeInAssembly(domain.firstGpu), domain.gpus};
            ++m_up.domains;
            m_up.largestDomainGpus = std::max(m_up.largestDomainGpus, domain.gpus);
            if (&m_fabric.rackOf(m_fabric.gpus[domain.firstGpu].server) ==
                &m_fabric.rackOf(m_fabric.gpus[domain.firstGpu + (domain.gpus - 1)].server))
                m_up.mostRacksInDomain = std::max(m_up.mostRacksInDomain, 1);
            else
                m_up.mostRacksInDomain =
                    std::max(m_up.mostRacksInDomain, static_cast<int>(racksOf(m_fabric, domain.assembly, gpus).size()));
        }
        m_up.domains += podChips > 0 ? 1 : 0;
        m_up.largestDomainGpus = std::max(m_up.largestDomainGpus, podChips);
    }

    void addAssemblies()
    {
        std::vector<std::pair<std::int64_t, AssemblyId>> countAndExample(m_fabric.layouts.size());
        for (const AssemblyId assembly : m_fabric.assemblies.ids()) {
            auto& [count, example] = countAndExample[m_fabric.assemblies[assembly].layout];
            ++count;
            example = assembly;
            if (m_fabric.layoutOf(assembly).secondTier)
                addSecondTier(assembly);
        }
        for (const auto& [count, example] : countAndExample) {
            const InsideLayout& layout = m_fabric.layoutOf(example);
            const SystemPart& system = m_fabric.systemOf(m_fabric.assemblies[example].firstGpu);
            m_up.chips += count * std::ssize(layout.chips);
            m_up.addedChips += count * layout.addedChips();
            m_up.links += count * std::ssize(layout.links);
            m_up.traces += count * static_cast<std::int64_t>(countTraces(layout, system));
            for (const InsideLink& link : layout.links) {
                m_up.uplinks += link.cable.valid() ? count : 0;
                if (!link.cable.valid())
                    addCopper(8 * link.gbs, 1.0 * count, system);
            }
        }
    }

    void addCopper(double gbps, double links, const SystemPart& system)
    {
        m_up.copperGbps += links * gbps;
        m_up.copperPairs += links * copperPairsFor(gbps, system);
    }

    Account accountOf(RackId rack) const
    {
        return {m_fabric.racks[rack].buildPhase, Network::ScaleUp, Role::Leaf, m_fabric.racks[rack].hall};
    }

    void addSecondTier(AssemblyId assembly)
    {
        const InsideLayout& layout = m_fabric.layoutOf(assembly);
        const SystemId id(m_fabric.devices[m_fabric.gpus[m_fabric.assemblies[assembly].firstGpu].server].part);
        const SystemPart& system = m_parts.systems[id];
        const double chipW = addedChipOf(system).powerW;
        for (const InsideSwitchId holder : layout.switches.ids()) {
            if (const int chips = layout.switches[holder].chips; layout.switches[holder].isAdded) {
                const RackId rack = placeOfSwitch(m_fabric, assembly, holder).rack;
                m_ledger.buy({siblingOf(Ledger::lineOf(id), LineRole::Extras), accountOf(rack)}, chips);
                m_bill.rackPowerW[rack] += chips * chipW;
            }
        }
        InsideCableId cable;
        bool isOptical = false;
        for (const InsideLink& link : layout.links) {
            if (!link.cable.valid())
                continue;
            if (std::exchange(cable, link.cable) != link.cable) {
                const ScaleUpRun run = m_cabler.runOf(assembly, cable);
                buyCables(run, layout.secondTier->cablesPerLink);
                isOptical = run.isOptical();
            }
            if (isOptical)
                m_up.opticalGbps += 8 * link.gbs;
            else
                addCopper(8 * link.gbs, 1, system);
        }
    }

    void buyCables(const ScaleUpRun& run, int count)
    {
        if (!run.reaches() && m_up.cablesOutOfReach == 0)
            m_up.firstOutOfReach = run.racks[0];
        m_up.cablesOutOfReach += run.reaches() ? 0 : count;
        if (!run.media)
            return;
        (run.isOptical() ? m_up.opticalCables : m_up.copperCables) += count;
        m_network.links += count;
        m_network.copperLinks += run.isOptical() ? 0 : count;
        m_bill.linksByLengthM[run.lengthM][indexOf(run.media->kind)] += count;
        // A cable with fixed ends is entered at one end only, and draws power at both.
        const SmallIndex head = std::ranges::min(run.media->cageMedia);
        for (const std::size_t end : {0, 1}) {
            const SmallIndex own = run.media->cageMedia[end];
            const MediumPart& medium = m_parts.media[MediumId(own == noPart ? head : own)];
            m_bill.rackPowerW[run.racks[end]] += count * medium.powerW;
            if (own != noPart)
                m_ledger.buy({m_ledger.lineOf(MediumId(own)), accountOf(run.racks[end]),
                              isModule(medium.kind) ? 0 : toMillimeters(run.lengthM)},
                             count);
        }
        if (!isModule(run.media->kind))
            return;
        const MediaOption::Fiber& fiber = run.media->fibers.front();
        const std::int64_t cords = std::int64_t{count} * cordsFor(fiber.strands, m_parts.cords[CordId(fiber.cord)]);
        m_ledger.buy({m_ledger.lineOf(CordId(fiber.cord)), accountOf(run.racks[0]), toMillimeters(run.lengthM)},
                     1.0 * cords);
        m_network.transceivers += std::int64_t{2} * count;
        m_network.transceiversAtServers += count;
        m_network.fiberStrands += std::int64_t{count} * fiber.strands;
        m_network.fiberKm += cords * run.lengthM / 1000;
        m_network.connectors += cords * jointsFor(0);
    }

    void addFabricLinks(const Cabling& cabling)
    {
        for (const LinkId id : m_fabric.links.ids()) {
            const Link& link = m_fabric.links[id];
            if (link.network == Network::Compute && m_fabric.devices[link.a].isServer())
                m_up.scaleOutGbsPerGpu += link.gbps / 8.0;
            if (link.network != Network::ScaleUp)
                continue;
            ++m_up.links;
            m_up.traces += link.a == link.b ? 1 : 0;
            // A circuit is two links, one from each chip.
            const double share = m_fabric.devices[link.b].isServer() ? 1 : 0.5;
            if (isCopper(cabling.cables[id].kind))
                addCopper(link.gbps, share, m_fabric.systemOf(link.a));
            else
                m_up.opticalGbps += share * link.gbps;
        }
    }

    const Fabric& m_fabric;
    const Catalog& m_parts;
    Ledger& m_ledger;
    Bill& m_bill;
    ScaleUpBill& m_up;
    NetworkBill& m_network;
    ScaleUpCabler m_cabler;
};

} // namespace

void billScaleUp(const Fabric& fabric, const Cabling& cabling, Ledger& ledger, Bill& bill)
{
    ScaleUpBiller(fabric, ledger, bill).make(cabling);
}

} // namespace fabricscape
