#pragma once

#include "model/base/grouped.h"
#include "model/parts/parts.h"

/// The scale-up hardware of one or more enclosures, chip by chip and link by link. GPUs go by their places in it.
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
    Places gpus; ///< Those that have links to it; none for a chip of the second tier.
};

/// What is named and replaced as one: a switch tray, or a single chip on a server's board.
struct InsideSwitch {
    ChipId firstChip;
    int chips = 1;
    Places served; ///< The GPUs of its enclosure, or all of them for the second tier.
    int heightU = 0;
    bool isOnBoard = false;
    bool isAdded = false; ///< It is not in the system's price and power.
    bool isSecondTier = false;
};

/// A GPU, or else a chip.
struct InsideEnd {
    int gpu = -1;
    ChipId chip;
    /// What routing goes by. Every link of a GPU starts a plane of its own, so a chip has a node for each plane in it.
    std::uint32_t node = 0;

    bool isGpu() const { return gpu >= 0; }
};

/// End `a` is the lower tier.
struct InsideLink {
    InsideEnd a;
    InsideEnd b;
    double gbs = 0;      ///< One way.
    int axis = 0;        ///< In a torus.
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
    int switchesPerPlane = 0; ///< Each section deals its links in a plane evenly among so many.
    /// A switch with more ports than a chip is a chassis of several chips; several small ones share a chip.
    int chipsPerSwitch = 1;
    int switchesPerChip = 1;
    int cableGbps = 0;
    int linksPerCable = 1;
    int cablesPerLink = 1; ///< Above 1 where a link is faster than a cable. An InsideCable then stands for so many.
};

struct InsideLayout {
    ScaleUpKind kind = ScaleUpKind::Switched; ///< Several enclosures of any kind are switched.
    int gpus = 0;
    std::vector<int> enclosureGpus;
    std::vector<int> shape;       ///< Of a torus, whose last axis is shorter when servers are missing.
    std::vector<int> chipOfPlane; ///< Among a section's chips, for each link of a GPU.
    double linkGbs = 0;           ///< Of a link to a switch, or of the slowest between GPUs.
    std::optional<SecondTier> secondTier;
    IdVector<ChipId, InsideChip> chips;              ///< The first tier, section by section, and then the second.
    IdVector<InsideSwitchId, InsideSwitch> switches; ///< In the order of their chips.

    /// These are empty until `wireInside` fills them.
    IdVector<InsideLinkId, InsideLink> links; ///< Those of the GPUs, and then those up to the second tier.
    IdVector<InsideCableId, InsideCable> cables;
    Grouped<InsideLinkId> linksByGpu;
    std::uint32_t nodes = 0;
    std::uint32_t forwardingNodes = 0; ///< They come first. GPUs forward only where there is no switch.

    int addedChips() const;
    /// The links that start or end in a switch, in order.
    std::vector<InsideLinkId> linksOf(InsideSwitchId holder) const;
};

/// The chips and switches for enclosures of so many GPUs each. A torus pod has no such layout.
InsideLayout planInside(const SystemPart& system, std::vector<int> enclosureGpus, int cableGbps);
/// The same, with every link and cable.
InsideLayout wireInside(const SystemPart& system, std::vector<int> enclosureGpus, int cableGbps);

/// The price and power of one more switch chip, with its share of a tray.
struct AddedChip {
    double costUsd = 0;
    double powerW = 0;
};

AddedChip addedChipOf(const SystemPart& system);

} // namespace fabricscape
