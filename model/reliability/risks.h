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
    bool isDuct = false;           ///< Tells the cut of a duct from that of a tray.

    auto operator<=>(const RiskSort&) const = default;
};

/// One kind of single failure: all those that are alike, with the one of them that was tried.
struct Risk {
    RiskSort sort;
    std::string name;
    std::size_t alike = 0; ///< How many such failures there are, this one among them; 0 if they were not counted.
    std::size_t links = 0; ///< How many links the failure takes.
    Status status = Status::Ok;
    Outcome outcome;
    double slowdown = 0;
    std::optional<double> usdPerDay;

    /// The links of a tray or trunk, which are slow to find by name. They are kept only until the risk has been tried.
    std::vector<LinkId> cutLinks;
    int place = 0;          ///< Its place in the order in which the risks were found, which settles ties.
    std::size_t ofSort = 0; ///< How many failures there are of its sort, whether alike or not.
};

struct Risks {
    /// Costliest first: stops by the GPUs cut off, then slowdowns, then the rest by how much load they shift.
    std::vector<Risk> ranked;
    std::size_t failures = 0; ///< How many single failures the design has.
    std::size_t kinds = 0;    ///< How many of those differ from each other.
    /// Hashing has no symmetry. Where trying every part would take too long, the busiest of each kind is tried.
    bool isSampled = false;
    SinglePoints singlePoints;

    /// The costliest of each kind of target and tier, in the order of the ranking.
    std::vector<Risk> worstOfEach() const;
    /// The costliest cut of a tray or duct; null if there is none.
    const Risk* worstCut() const;
};

/// Ranks the failure of every link, transceiver, switch, server, rack, trunk and plane that the workload could use,
/// of every scale-up link, chip and tray, and of every coolant unit and power feed. Along each tray or duct, it tests
/// only the worst places to cut.
///
/// With `top` given, the ranking holds only that many of the worst, and the worst of each sort. It is just as exact,
/// and far quicker on a large design, as failures that cannot be among those are never tried.
Risks rankRisks(const Trials& trials, std::optional<std::size_t> top = std::nullopt);

/// A few risks to show while the ranking is made: the first two links and switches on one GPU's way up.
Risks previewRisks(const Trials& trials);

} // namespace fabricscape
