#include "model/cabling/trunks.h"

#include "model/base/arithmetic.h"
#include "model/cabling/media_options.h"

namespace fabricscape {
namespace {

void fillWithStrands(StrandHolder& holder, int strands, int buildPhase)
{
    holder.strands += strands;
    holder.laterStrands += buildPhase > holder.buildPhase ? strands : 0;
}

template <class IdType, class Holder>
std::vector<IdType> inOrderOfNumbers(const IdVector<IdType, Holder>& holders, const TrunkFiller& filler)
{
    std::vector<IdType> order;
    order.reserve(holders.size());
    for (const IdType id : holders.ids())
        order.push_back(id);
    std::ranges::stable_sort(order, {},
                             [&](IdType id) { return std::tie(holders[id].buildPhase, filler.runOf(holders[id])); });
    return order;
}

} // namespace

std::pair<std::size_t, std::size_t> legsOfTrunk(const Cabling& cabling, BundleId bundle, int panels)
{
    const std::span<const Leg> legs = cabling.legsOf(bundle);
    std::size_t first = legs.size();
    std::size_t last = 0;
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        if (cabling.trays.lines[cabling.trays.stops[legs[leg].from].line].kind == LineKind::Duct) {
            first = std::min(first, leg);
            last = leg + 1;
        }
    }
    if (last == 0) {
        first = legs.size() > 2 ? 1 : 0;
        last = legs.size() - first;
    }
    return {first, panels > 1 ? last : first};
}

double jumperLengthM(const Assumptions& assumptions)
{
    return boughtLengthM(std::max(1.0, assumptions.directSlackM), assumptions);
}

TrunkFiller::TrunkFiller(const Fabric& fabric, const Cabling& cabling)
    : m_fabric(fabric), m_cabling(cabling), m_panelPart(fabric.parts().findCord(CordUse::PatchPanel)),
      m_endMm(toMillimeters(fabric.design->assumptions.trayRiseM + fabric.design->assumptions.traySlackM))
{
}

TrunkFiller::Way TrunkFiller::findWay(LinkId id, bool followsTrays)
{
    const Link& link = m_fabric.links[id];
    const Cable& cable = m_cabling.cables[id];
    TrunkRun run{.network = link.network,
                 .tier = std::max(Role::Leaf, m_fabric.devices[link.b].role),
                 .lowerHall = m_fabric.rackOf(link.a).hall,
                 .upperHall = m_fabric.rackOf(link.b).hall,
                 .routedAsPlane = m_cabling.routedAsPlane(id),
                 .panels = cable.patchPanels,
                 .onlyPhase = followsTrays ? 0 : m_fabric.buildPhaseOf(link)};
    Way way{.cordsMm = {m_endMm, m_endMm}};
    if (followsTrays) {
        const std::span<const Leg> legs = m_cabling.legsOf(cable.bundle);
        const auto [first, last] = legsOfTrunk(m_cabling, cable.bundle, run.panels);
        run.from = legs[first].from;
        run.to = last > first ? legs[last - 1].to : run.from;
        for (std::size_t leg = 0; leg < legs.size(); ++leg)
            if (leg < first || leg >= last)
                way.cordsMm[leg < first ? 0 : 1] += m_cabling.trays.lengthMm(legs[leg]);
    } else if (run.panels == 1) {
        way.cordsMm[1] = std::max(m_endMm, cable.routeMm - m_endMm);
    }
    const auto [known, isNew] = m_runIds.try_emplace(run, m_runs.size());
    if (isNew)
        m_runs.add({run, m_fabric.parts().findCord(run.lowerHall == run.upperHall ? CordUse::TrunkInHall
                                                                                  : CordUse::TrunkBetweenHalls)});
    way.run = known->second;
    return way;
}

TrunkFiller::Way TrunkFiller::wayOf(LinkId id)
{
    const Cable& cable = m_cabling.cables[id];
    const Bundle& bundle = m_cabling.bundles[cable.bundle];
    const auto change = m_fabric.changes.find(id);
    const bool followsTrays =
        !m_cabling.legsOf(cable.bundle).empty() && (change == m_fabric.changes.end() || change->second.lengthM == 0);
    // Links that were drawn by hand share a bundle whatever their tiers and panels.
    if (!followsTrays || bundle.layer == m_fabric.design->layers.size())
        return findWay(id, followsTrays);
    m_ways.resize(m_cabling.bundles.size());
    if (!m_ways[cable.bundle].run.valid())
        m_ways[cable.bundle] = findWay(id, true);
    return m_ways[cable.bundle];
}

/// Whether the link's modules work over that much fiber.
bool TrunkFiller::reaches(LinkId id, double lengthM) const
{
    const Link& link = m_fabric.links[id];
    const Cable& cable = m_cabling.cables[id];
    const double loss = lossDb(m_fabric.parts().cords[CordId(cable.cord)], lengthM, cable.patchPanels);
    return std::ranges::all_of(std::array{link.a, link.b}, [&](DeviceId end) {
        const SmallIndex index = m_cabling.cageMedia[m_fabric.devices[end].cageOf(link.portAt(end))];
        if (index == noPart)
            return true;
        const MediumPart& module = m_fabric.parts().media[MediumId(index)];
        return lengthM <= module.reachM && (module.lossBudgetDb == 0 || loss <= module.lossBudgetDb);
    });
}

Patch TrunkFiller::add(LinkId id)
{
    const Cable& cable = m_cabling.cables[id];
    const Catalog& parts = m_fabric.parts();
    const int buildPhase = m_fabric.buildPhaseOf(m_fabric.links[id]);
    const Way way = wayOf(id);
    OpenRun& run = m_runs[way.run];
    const auto isFull = [&](const StrandHolder& holder, CordId part) {
        return part.valid() && holder.strands + cable.strands > parts.cords[part].strands;
    };

    if (!run.panels.valid() || isFull(m_panelSets[run.panels], m_panelPart))
        run.panels = m_panelSets.add({{way.run, buildPhase}});
    PanelSet& panels = m_panelSets[run.panels];
    Patch patch{.panels = run.panels, .firstPosition = panels.positions + 1};
    panels.positions += cordsFor(cable.strands, parts.cords[CordId(cable.cord)]);
    fillWithStrands(panels, cable.strands, buildPhase);

    double trunkM = 0;
    if (run.shared.panels > 1) {
        if (!run.trunk.valid() || isFull(m_trunks[run.trunk], run.trunkPart))
            run.trunk = m_trunks.add({{way.run, buildPhase}, run.trunkPart});
        Trunk& trunk = m_trunks[run.trunk];
        trunkM = std::max(1.0, std::ceil((cable.routeMm - way.cordsMm[0] - way.cordsMm[1]) / 1000.0));
        trunk.lengthM = std::max(trunk.lengthM, trunkM);
        patch.trunk = run.trunk;
        patch.firstStrand = trunk.strands + 1;
        fillWithStrands(trunk, cable.strands, buildPhase);
    }

    // If stocked lengths would take a link past the reach of its modules, its cords are cut to whole meters instead.
    for (const std::size_t end : {0, 1})
        patch.cordsMm[end] = toMillimeters(boughtLengthM(way.cordsMm[end] / 1000.0, m_fabric.design->assumptions));
    if (!reaches(id, trunkM + (patch.cordsMm[0] + patch.cordsMm[1]) / 1000.0))
        for (const std::size_t end : {0, 1})
            patch.cordsMm[end] = std::min(patch.cordsMm[end], divideUp(way.cordsMm[end], 1000) * 1000);
    return patch;
}

std::vector<TrunkId> TrunkFiller::numberedTrunks() const
{
    return inOrderOfNumbers(m_trunks, *this);
}

std::vector<PanelSetId> TrunkFiller::numberedPanelSets() const
{
    return inOrderOfNumbers(m_panelSets, *this);
}

Grouped<LinkId> linksByTrunk(const Fabric& fabric, const Cabling& cabling)
{
    TrunkFiller filler(fabric, cabling);
    IdVector<LinkId, TrunkId> trunkOf(fabric.links.size());
    forEachLinkAsBuilt(fabric, [&](LinkId id) {
        if (cabling.cables[id].patchPanels > 1)
            trunkOf[id] = filler.add(id).trunk;
    });
    IdVector<TrunkId, std::size_t> placeOf(filler.trunks().size());
    for (std::size_t place = 0; const TrunkId trunk : filler.numberedTrunks())
        placeOf[trunk] = place++;
    return {placeOf.size(), [&](auto add) {
                for (const LinkId id : fabric.links.ids())
                    if (trunkOf[id].valid())
                        add(placeOf[trunkOf[id]], id);
            }};
}

std::string trunkName(std::size_t trunk)
{
    return "trunk-" + std::to_string(trunk + 1);
}

} // namespace fabricscape
