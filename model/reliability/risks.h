#pragma once

#include "model/reliability/impact.h"
#include "model/reliability/single_points.h"
#include "model/reliability/targets.h"
#include "model/reliability/trials.h"

namespace fabricscape {

/// One kind of single failure: all those that are alike, with the one of them that was tried.
struct Risk {
    TargetKind kind = TargetKind::Link;
    std::string name;
    std::string what;      ///< "Leaf switch", "Link from leaf to spine".
    std::size_t alike = 0; ///< How many there are, this one among them.
    std::size_t links = 0; ///< That it takes.
    Status status = Status::Ok;
    Outcome outcome;
    double slowdown = 0;
    std::optional<double> usdPerDay;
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
};

/// Ranks the failure of every link, transceiver, switch, server, rack, trunk and plane that the workload could use, and
/// every cut of a tray or duct that does not just take part of the links that the cut beside it takes.
Risks rankRisks(const Trials& trials);

/// "stops it: 8 GPUs cut off", "6.7% slower", "absorbed".
std::string describeOutcome(const Risk& risk);
/// One or two plain sentences on the single points of failure and the worst cut.
std::string describeRisks(const Risks& risks);

} // namespace fabricscape
