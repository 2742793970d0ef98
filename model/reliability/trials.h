#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// A training job on its GPUs, in the order of their ranks.
struct PlacedJob {
    Job job;
    std::vector<GpuId> gpus;
};

/// What one trial came to.
struct Outcome {
    std::optional<double> timeS; ///< Empty when stopped.
    std::size_t cutOffGpus = 0;
    double rise = 0; ///< The most that any link's busy time rose, over the healthy duration.
};

/// Runs one collective, or one training step, again and again under different damage. Safe on several threads at once.
class Trials {
public:
    /// With a job, only the workload's routing and `ideal` matter. Refuses one that cannot run on the healthy fabric.
    Trials(const Cluster& cluster, const Workload& workload, std::optional<PlacedJob> job);

    Outcome run(const Damage& damage) const;
    /// The same with another routing.
    Trials routedBy(Routing routing) const;

    const Cluster& cluster() const { return m_cluster; }

    double healthyS() const { return m_healthyS; }

    /// One for a collective, and one for each phase of a step.
    const std::vector<std::shared_ptr<const Traffic>>& healthyTraffic() const { return m_healthy; }

    const std::vector<GpuId>& gpus() const { return m_job ? m_job->gpus : m_demands.ranks; }

private:
    const Cluster& m_cluster;
    Workload m_workload;
    std::optional<PlacedJob> m_job;
    Demands m_demands;
    std::vector<std::shared_ptr<const Traffic>> m_healthy;
    double m_healthyS = 0;
};

/// Speed with so many random links lost, as a share of the healthy sprayed speed; 0 is stopped.
struct DegradationPoint {
    int failures = 0;
    double lowest = 0;
    double mean = 0;
    double highest = 0;
};

/// For each routing, from none up to a tenth of the links between switches, or 1,024. Each seed has its own failures.
std::array<std::vector<DegradationPoint>, enumCount<Routing>> measureDegradation(const Trials& trials, int seeds,
                                                                                 std::uint64_t firstSeed);

} // namespace fabricscape
