#pragma once

#include "model/base/grouped.h"
#include "model/parts/parts.h"

/// The scale-up hardware of one or more enclosures, chip by chip and link by link. GPUs are identified by their index
/// in the layout.
///
/// One enclosure is as its system describes it. Several are joined by a second tier of the same chips, without
/// oversubscription: every first-tier chip gets as many links up as it has from GPUs. Where its ports are too few for
/// that, the enclosure is divided into sections, each with a full set of chips, as in an NVL36x2.
namespace fabricscape {

using ChipId = Id<struct InsideChip>;
using InsideSwitchId = Id<struct InsideSwitch>;
using InsideLinkId = Id<struct InsideLink>;
using InsideCableId = Id<struct InsideCable>;

struct InsideChip {
    InsideSwitchId holder;
    Places gpus; ///< The GPUs that have links to the chip; none for a second-tier chip.
};

/// The unit that is named and replaced as a whole: a switch tray, or a single chip on a server's board.
struct InsideSwitch {
    ChipId firstChip;
    int chips = 1;
    Places served; ///< The GPUs of its enclosure, or all of them for the second tier.
    int heightU = 0;
    bool isOnBoard = false;
    bool isAdded = false; ///< It is not in the system's price and power.
    bool isSecondTier = false;
};

/// One end of a scale-up link: either a GPU or a chip.
struct InsideEnd {
    int gpu = -1;
    ChipId chip;
    /// The end's node in the routing graph. Each link of a GPU starts its own plane, so a chip has one node per plane.
    std::uint32_t node = 0;

    bool isGpu() const { return gpu >= 0; }
};

/// End `a` is the lower tier.
struct InsideLink {
    InsideEnd a;
    InsideEnd b;
    double gbs = 0;      ///< One way.
    int axis = 0;        ///< The axis that the link runs along, in a torus.
    InsideCableId cable; ///< Valid only for a link up to the second tier.
};

/// Carries links from a server or a first-tier tray to the second tier.
struct InsideCable {
    InsideSwitchId lower;
    InsideSwitchId upper;
};

/// What a domain of several enclosures adds, as it is bought.
struct SecondTier {
    int sectionGpus = 0;
    int sections = 0;
    int switchesPerPlane = 0; ///< Each section spreads its links in one plane evenly over this many switches.
    /// A switch with more ports than a chip is a chassis of several chips; several small ones share a chip.
    int chipsPerSwitch = 1;
    int switchesPerChip = 1;
    int cableGbps = 0;
    int linksPerCable = 1;
    /// Above 1 if a link is faster than a cable. One InsideCable then stands for this many.
    int cablesPerLink = 1;
};

struct InsideLayout {
    ScaleUpKind kind = ScaleUpKind::Switched; ///< Always Switched if there are several enclosures.
    int gpus = 0;
    std::vector<int> enclosureGpus;
    /// A torus's size along each axis. The last axis is shorter when servers are missing.
    std::vector<int> shape;
    std::vector<int> chipOfPlane; ///< For each link of a GPU, the index of its chip within the section.
    double linkGbs = 0;           ///< The bandwidth of a link to a switch, or of the slowest link between GPUs.
    std::optional<SecondTier> secondTier;
    IdVector<ChipId, InsideChip> chips;              ///< The first tier, section by section, and then the second.
    IdVector<InsideSwitchId, InsideSwitch> switches; ///< In the order of their chips.

    /// These are empty until `wireInside` fills them.
    IdVector<InsideLinkId, InsideLink> links; ///< The GPUs' links come first, then the links to the second tier.
    IdVector<InsideCableId, InsideCable> cables;
    Grouped<InsideLinkId> linksByGpu;
    std::uint32_t nodes = 0;
    /// These nodes are numbered first. GPUs forward traffic only if there is no switch.
    std::uint32_t forwardingNodes = 0;

    int addedChips() const;
    /// The links that start or end in a switch, in order.
    std::vector<InsideLinkId> linksOf(InsideSwitchId holder) const;
};

/// Lays out the chips and switches, given each enclosure's GPU count. A torus pod has no such layout.
InsideLayout planInside(const SystemPart& system, std::vector<int> enclosureGpus, int cableGbps);
/// Like `planInside`, but also fills in every link and cable.
InsideLayout wireInside(const SystemPart& system, std::vector<int> enclosureGpus, int cableGbps);

/// The price and power of one more switch chip, with its share of a tray.
struct AddedChip {
    double costUsd = 0;
    double powerW = 0;
};

AddedChip addedChipOf(const SystemPart& system);

} // namespace fabricscape
