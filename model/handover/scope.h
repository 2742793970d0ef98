#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// What is handed over: the work of some build phases, on a design whose names and numbers are the finished one's.
struct HandOverScope {
    const Cluster& finished;
    int firstPhase = 1;
    int lastPhase = 1;

    /// Covers all the phases that the cluster has built or, with `onlyPhase`, just that phase.
    static HandOverScope of(const Cluster& cluster, int onlyPhase = 0)
    {
        return {cluster.whole(), std::max(1, onlyPhase), onlyPhase > 0 ? onlyPhase : cluster.lastPhase()};
    }

    bool covers(int phase) const { return firstPhase <= phase && phase <= lastPhase; }

    /// "The whole design", "Phase 2 only" or "Up to the end of Phase 2".
    std::string title() const
    {
        if (firstPhase == 1 && lastPhase == finished.lastPhase())
            return "The whole design";
        const std::string& name = finished.phases[lastPhase - 1].name;
        return firstPhase == lastPhase ? name + " only" : "Up to the end of " + name;
    }
};

} // namespace fabricscape
