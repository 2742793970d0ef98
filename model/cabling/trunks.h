#pragma once

#include "model/cabling/cabling.h"

namespace fabricscape {

/// A link with patch panels is a cord to a panel, strands of a trunk, and a cord from a second panel. Between halls,
/// the panels stand at the two ends of the ducts; within a hall, at the ends of the two rows. Further panels stand
/// beside those two, joined by jumpers. A link with a single panel is two cords, and has no trunk.

using TrunkRunId = Id<struct TrunkRun>;
using TrunkId = Id<struct Trunk>;
using PanelSetId = Id<struct PanelSet>;

/// What links must have in common to share trunks and panels.
struct TrunkRun {
    Network network = Network::Compute;
    Role tier = Role::Leaf; ///< The tier of the links' upper ends.
    HallId lowerHall;
    HallId upperHall;
    std::uint8_t routedAsPlane = mixed;
    /// Where the panels stand. Both are invalid for links whose length was stated, or that no tray carries.
    StopId from;
    StopId to;
    int panels = 0; ///< Panels per link.
    /// The build phase, for links without panel stops, which share nothing across phases; 0 for all other links.
    int onlyPhase = 0;

    /// How many of the panels stand at `from`. The rest stand at `to`.
    int panelsBeforeTrunk() const { return (panels + 1) / 2; }

    auto operator<=>(const TrunkRun&) const = default;
};

/// A trunk or a set of panels, which fills up with strands. It is bought in the build phase of its first link.
struct StrandHolder {
    TrunkRunId run;
    int buildPhase = 1;
    int strands = 0;      ///< In use.
    int laterStrands = 0; ///< How many of `strands` are first used in later phases.
};

struct Trunk : StrandHolder {
    CordId part; ///< Invalid if the design's parts have no such trunk.
    double lengthM = 0;
};

/// One panel at each place where its run has one. A cord takes the same position in all of them.
struct PanelSet : StrandHolder {
    int positions = 0; ///< In use.
};

/// How one link passes through its panels.
struct Patch {
    PanelSetId panels;
    TrunkId trunk;         ///< Invalid with a single panel.
    int firstPosition = 0; ///< `firstPosition` and `firstStrand` count from 1.
    int firstStrand = 0;
    std::array<int, 2> cordsMm{}; ///< The cords' lengths as bought, at ends `a` and `b`.
};

/// Returns the half-open range of a route's legs that the trunk covers. Cords cover the other legs.
std::pair<std::size_t, std::size_t> legsOfTrunk(const Cabling& cabling, BundleId bundle, int panels);
double jumperLengthM(const Assumptions& assumptions);

/// Assigns links to trunks and panels. If links are added in the order of `forEachLinkAsBuilt`, a later phase never
/// moves an earlier link.
class TrunkFiller {
public:
    TrunkFiller(const Fabric& fabric, const Cabling& cabling);

    /// The link must have patch panels.
    Patch add(LinkId id);

    const TrunkRun& runOf(const StrandHolder& holder) const { return m_runs[holder.run].shared; }

    const IdVector<TrunkId, Trunk>& trunks() const { return m_trunks; }

    const IdVector<PanelSetId, PanelSet>& panelSets() const { return m_panelSets; }

    /// In the order of their numbers, which is by phase and then by run.
    std::vector<TrunkId> numberedTrunks() const;
    std::vector<PanelSetId> numberedPanelSets() const;

private:
    struct OpenRun {
        TrunkRun shared;
        CordId trunkPart;
        TrunkId trunk;
        PanelSetId panels;
    };

    /// What the links of a bundle have in common.
    struct Way {
        TrunkRunId run;
        std::array<int, 2> cordsMm{}; ///< The cords' lengths as laid, with rise and slack.
    };

    Way wayOf(LinkId id);
    Way findWay(LinkId id, bool followsTrays);
    bool reaches(LinkId id, double lengthM) const;

    const Fabric& m_fabric;
    const Cabling& m_cabling;
    CordId m_panelPart;
    int m_endMm = 0; ///< The rise and the slack at one end of a run.
    std::map<TrunkRun, TrunkRunId> m_runIds;
    IdVector<TrunkRunId, OpenRun> m_runs;
    IdVector<BundleId, Way> m_ways; ///< Empty until the first link comes.
    IdVector<TrunkId, Trunk> m_trunks;
    IdVector<PanelSetId, PanelSet> m_panelSets;
};

/// The links of each trunk cable, in order, by the trunks' numbers.
Grouped<LinkId> linksByTrunk(const Fabric& fabric, const Cabling& cabling);

/// "trunk-1" for the first.
std::string trunkName(std::size_t trunk);

} // namespace fabricscape
