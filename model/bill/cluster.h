#pragma once

#include "model/bill/bill.h"
#include "model/bill/build_out.h"

namespace fabricscape {

/// A design with all that follows from the drawing alone.
struct Cluster {
    Fabric fabric;
    Cabling cabling;
    Bill bill;
    std::vector<Problem> problems;
    std::vector<PhaseBill> phases; ///< The phases built so far. A design that is built all at once has one.
    /// The finished cluster, if this one shows the end of an earlier phase; otherwise null.
    std::shared_ptr<const Cluster> finished;

    const Design& design() const { return *fabric.design; }

    const Cluster& whole() const { return finished ? *finished : *this; }

    int lastPhase() const { return static_cast<int>(phases.size()); }

    /// Whether a job could run on all the GPUs.
    bool gpusReachEachOther() const;
};

/// Compiles, cables, bills and checks a valid design.
/// What has not changed since `previous` is taken from it.
Cluster buildCluster(std::shared_ptr<const Design> design, const Cluster* previous = nullptr);
Cluster buildCluster(Design design);

/// Returns the cluster as it stands at the end of a build phase. For 0 or the last phase, that is `finished` itself.
std::shared_ptr<const Cluster> clusterByPhase(std::shared_ptr<const Cluster> finished, int phase);

/// Intermediate results of the planner, kept so that they need not be computed twice.
struct Draft {
    const Fabric* like = nullptr; ///< Input: the planner reuses this fabric's wiring where it still applies.
    Cluster unchecked;            ///< Output: the design before it got its power feeds and tray sizes.
};

/// Gives the same result as `buildCluster`, but faster if the draft belongs to this design.
Cluster finishCluster(std::shared_ptr<const Design> design, Draft draft);

/// Refuses a design that has an error, giving the first with its remedy. This is the last word on a generated design,
/// since only its cabling shows whether every link reaches.
void requireSound(const Cluster& cluster);

/// Takes every price out of the bill and the parts, so that nothing that reads the cluster can show one.
/// The parts' sources and the description go too, since free text may quote a price in any form.
void hidePrices(Cluster& cluster);

} // namespace fabricscape
