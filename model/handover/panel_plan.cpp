#include "model/handover/panel_plan.h"

namespace fabricscape {

PanelPlan::PanelPlan(const Fabric& fabric, const Cabling& cabling) : m_filler(fabric, cabling)
{
    forEachLinkAsBuilt(fabric, [&](LinkId id) {
        if (cabling.cables[id].patchPanels > 0) {
            m_patches.resize(fabric.links.size());
            m_patches[id] = m_filler.add(id);
        }
    });
    m_trunkPlaces.resize(m_filler.trunks().size());
    for (std::size_t place = 0; const TrunkId trunk : m_filler.numberedTrunks())
        m_trunkPlaces[trunk] = place++;
    m_firstPanels.resize(m_filler.panelSets().size());
    for (int next = 1; const PanelSetId set : m_filler.numberedPanelSets()) {
        m_firstPanels[set] = next;
        next += runOf(set).panels;
    }
}

std::string PanelPlan::panelName(PanelSetId set, int place) const
{
    return "panel-" + std::to_string(panelNumber(set, place));
}

} // namespace fabricscape
