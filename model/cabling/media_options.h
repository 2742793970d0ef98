#pragma once

#include "model/cabling/cabling.h"
#include <cmath>

namespace fabricscape {

/// All that decides which media a cage can take.
struct CageNeed {
    int physicalGbps = 0;
    int linkGbps = 0;
    int ports = 1;        ///< The ports that the cage is split into, whether or not all are used.
    bool fansOut = false; ///< Its links lead to more than one cage.
    bool coPackaged = false;
    bool passesLight = false; ///< A port of a circuit switch.

    bool takesModule() const { return !coPackaged && !passesLight; }

    int gbps() const { return linkGbps * ports; }

    bool operator==(const CageNeed&) const = default;
};

/// Cages joined by links, directly or through each other. They all take media of one family.
struct CageSet {
    struct Cage {
        CageNeed need;
        bool atUpperEnd = false;
        bool operator==(const Cage&) const = default;
    };

    struct Run {
        std::uint32_t lowerCage = 0; ///< Index into `cages`.
        std::uint32_t upperCage = 0;
        double lengthM = 0;
        int patchPanels = 0;
        double extraLossDb = 0;
        bool operator==(const Run&) const = default;
    };

    std::vector<Cage> cages;
    std::vector<Run> runs;
    MediaPolicy policy = MediaPolicy::Auto;
    bool preferLinear = false;
    std::optional<MediumKind> forced;

    bool operator==(const CageSet&) const = default;
};

/// One way to cable a set.
struct MediaOption {
    struct Fiber {
        std::uint8_t strands = 0;
        SmallIndex cord = noPart;
        double reachM = HUGE_VAL; ///< How long this run could be within the loss budget.
    };

    MediumKind kind = MediumKind::PassiveCopper;
    std::vector<SmallIndex> cageMedia; ///< By cage of the set.
    std::vector<Fiber> fibers;         ///< By run of the set.
    double costUsd = 0;
    double reachM = 0;              ///< The length that every run of the set could have, loss included.
    double ratedReachM = 0;         ///< Like `reachM`, but ignoring the loss budget.
    bool isCoherentForLoss = false; ///< Other modules are rated for these lengths, but not for the loss.
    /// Whether the set takes cables with fixed ends whose legs cross, as when two servers and two leaves share cages.
    /// Stock twin and breakout cables have one head, so such a cable would be made to order.
    bool isCrossed = false;
};

/// Finds, for a set of cages, the cheapest media that reach within their loss budgets and the set's policy.
class MediaOptions {
public:
    explicit MediaOptions(const Catalog& parts);
    /// Returns the cheapest option that reaches, or else the one that goes farthest. Crossed cables are a last resort.
    /// Empty if nothing fits the cages.
    std::optional<MediaOption> best(const CageSet& set) const;

private:
    /// Media that can share a set: fixed cables of one kind, or modules that can face each other.
    struct Family {
        MediumKind kind;
        std::string name;
        bool linear;
        std::vector<SmallIndex> media;
    };

    const MediumPart& medium(SmallIndex index) const { return m_parts.media[MediumId(index)]; }

    SmallIndex cheapestFor(const Family& family, const CageNeed& need) const;
    std::optional<MediaOption> withCables(const Family& family, const CageSet& set) const;
    std::optional<MediaOption> withModules(const Family& family, const CageSet& set) const;

    const Catalog& m_parts;
    std::vector<Family> m_families;
    std::vector<SmallIndex> m_cordOf; ///< By medium.
};

/// How many cords of that kind one link takes.
int cordsFor(int strands, const CordPart& cord);

/// A link's fiber has a joint at each end, and two at each patch panel.
constexpr int jointsFor(int patchPanels)
{
    return 2 + 2 * patchPanels;
}

double lossDb(const CordPart& cord, double lengthM, int patchPanels);

} // namespace fabricscape
