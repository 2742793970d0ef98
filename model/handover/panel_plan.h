#pragma once

#include "model/cabling/trunks.h"

namespace fabricscape {

/// Every trunk and panel of a finished design with its name, and the way of every link through them.
class PanelPlan {
public:
    PanelPlan(const Fabric& fabric, const Cabling& cabling);

    const TrunkFiller& filler() const { return m_filler; }

    /// The link must have patch panels.
    const Patch& patchOf(LinkId link) const { return m_patches[link]; }

    const TrunkRun& runOf(PanelSetId set) const { return m_filler.runOf(m_filler.panelSets()[set]); }

    std::string trunkName(TrunkId trunk) const { return fabricscape::trunkName(m_trunkPlaces[trunk]); }

    /// "panel-12". A set's panels have consecutive numbers, from the lower end of its links.
    std::string panelName(PanelSetId set, int place) const;

    int panelNumber(PanelSetId set, int place) const { return m_firstPanels[set] + place; }

private:
    TrunkFiller m_filler;
    IdVector<LinkId, Patch> m_patches; ///< Empty if no link has panels.
    IdVector<TrunkId, std::size_t> m_trunkPlaces;
    IdVector<PanelSetId, int> m_firstPanels;
};

} // namespace fabricscape
