#pragma once

#include "model/reliability/impact.h"
#include "model/reliability/single_points.h"
#include "model/reliability/targets.h"
#include "model/reliability/trials.h"

namespace fabricscape {

/// What fails, as people tell failures apart: a leaf switch, or a link from a leaf to a spine.
struct RiskSort {
    TargetKind kind = TargetKind::Link;
    Role role =
        Role::Server; ///< Of a switch or a rack, or at the lower end of a link. In scale-up, Spine is the second tier.
    Role upperRole = Role::Server; ///< At the upper end of a link.

    bool operator==(const RiskSort&) const = default;
};

/// One kind of single failure: all those that are alike, with the one of them that was tried.
struct Risk {
    RiskSort sort;
    std::string name;
    std::size_t alike = 0; ///< How many there are, this one among them.
    std::size_t links = 0; ///< That it takes.
    Status status = Status::Ok;
    Outcome outcome;
    double slowdown = 0;
    std::optional<double> usdPerDay;
    bool isTried = false;
    int place = 0; ///< In the order in which they were found, which settles ties.
};

struct Risks {
    /// Costliest first: stops by the GPUs cut off, then slowdowns, then the rest by how much load they shift.
    std::vector<Risk> ranked;
    std::size_t failures = 0; ///< How many single failures they stand for.
    /// Hashing has no symmetry. Where trying every part would take too long, the busiest of each kind is tried.
    bool isSampled = false;
    SinglePoints singlePoints;

    /// The costliest of each kind of target and tier, in the order of the ranking.
    std::vector<Risk> worstOfEach() const;
    /// The costliest cut of a tray or duct; null if there is none.
    const Risk* worstCut() const;
};

/// Ranks the failure of every link, transceiver, switch, server, rack, trunk and plane that the workload could use,
/// and of every scale-up link, chip and tray.
/// Along each tray or duct, it tests only the worst places to cut.
Risks rankRisks(const Trials& trials);

/// The same in two stages, for those who would see something soon. The first tries only the failure of each sort that
/// takes the most links, and ranks the untried ones last.
Risks startRanking(const Trials& trials);
Risks finishRanking(const Trials& trials, Risks risks);

} // namespace fabricscape
