#pragma once

#include "model/workload/workload.h"

namespace fabricscape {

/// What one trial came to.
struct Outcome {
    std::optional<double> timeS; ///< Empty when stopped.
    std::size_t cutOffGpus = 0;
    double rise = 0; ///< The most that any link's busy time rose, over the healthy duration.
};

/// Runs one workload again and again under different damage. Safe on several threads at once.
class Trials {
public:
    /// Refuses a workload that cannot run on the healthy fabric.
    Trials(const Cluster& cluster, const Workload& workload);
    /// The same, where the workload's run on the healthy fabric is at hand.
    Trials(const Cluster& cluster, const Workload& workload, Run healthy);

    Outcome run(const Damage& damage) const;
    /// The same with another routing.
    Trials routedBy(Routing routing) const;

    const Cluster& cluster() const { return m_cluster; }

    const std::vector<GpuId>& gpus() const { return m_reruns.gpus; }

    const Run& healthy() const { return m_healthy; }

    double healthyS() const { return *m_healthy.timeS; }

private:
    const Cluster& m_cluster;
    Workload m_workload;
    Run m_healthy;
    Reruns m_reruns;
};

/// Speed with so many random links lost, as a share of the healthy sprayed speed; 0 is stopped.
struct DegradationPoint {
    int failures = 0;
    double lowest = 0;
    double mean = 0;
    double highest = 0;
};

using Degradation = std::array<std::vector<DegradationPoint>, enumCount<Routing>>;

/// For each routing, from none up to a tenth of the links between switches, or 1,024. Each seed has its own failures.
Degradation measureDegradation(const Trials& trials, int seeds, std::uint64_t firstSeed);

} // namespace fabricscape
