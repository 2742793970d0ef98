#pragma once

#include "model/traffic/simulation.h"
#include "model/training/placement.h"
#include "model/training/schedule.h"
#include "model/training/step_traffic.h"

namespace fabricscape {

/// One axis's part in a step.
struct Phase {
    /// The traffic of one occurrence, in all the axis's groups at once. Null if the axis sends nothing.
    std::shared_ptr<const Traffic> traffic;
    double times = 0; ///< Occurrences per GPU per step.
    double totalS = 0;
    double exposedS = 0; ///< The part of `totalS` that computing does not hide.
    double bytesPerGpu = 0;
};

/// The nearest layout of a job, on the nearest number of GPUs that is whole scale-up domains.
struct WholeDomainStep {
    int gpus = 0;
    double mfu = 0;
};

struct Step {
    StepWork work;
    int gpus = 0;
    int dataDegree = 1;
    ByAxis<Phase> phases;
    std::size_t cutOffGpus = 0;
    std::optional<double> stepS; ///< Empty when the job is stopped.
    double computeS = 0;
    double bubbleS = 0;
    double exposedS = 0;
    double mfu = 0; ///< Relative to the peak rate in the job's precision.
    /// The median error of such steps on runs that were left out of the fit, as a share of the time.
    double likelyError = 0;
    double scaleUpBytes = 0; ///< Summed over all GPUs, per step.
    double scaleOutBytes = 0;
    std::vector<GpuId> spares; ///< See PlacedJob.
    /// Expert groups span domains. They would fit in one, but there were too few GPUs to place them that way.
    bool partsExpertGroups = false;
    std::optional<WholeDomainStep> onWholeDomains; ///< For a healthy job that uses a part-filled domain.
};

/// The share of the expert traffic's bytes that leave their scale-up domain. Empty if there is no such traffic.
std::optional<double> expertShareOnNetwork(const Step& step);

/// Times one job's steps on a fabric.
class StepModel {
public:
    /// `gpus` are in the order of their ranks.
    StepModel(const Cluster& cluster, const Damage& damage, std::vector<GpuId> gpus, const RunOptions& options);

    /// Refuses a layout that does not divide. Each axis's traffic takes `stretch` times as long as it would alone.
    Step time(const Job& job, const ByAxis<double>& stretch = {1, 1, 1, 1, 1}) const;

    /// A job's demands do not depend on the damage. For many trials, compute them once with any StepModel of the same
    /// GPUs, and pass them to the others with `useDemands`. The demands must outlive those models.
    ByAxis<AxisDemands> demandsOf(const Job& job) const;

    void useDemands(const ByAxis<AxisDemands>& demands) { m_knownDemands = &demands; }

    /// Gives the model the same job's step on the whole fabric, which it reroutes where it can. The step may be null,
    /// and must outlive the model.
    void startFrom(const Step* healthy) { m_healthy = healthy; }

    /// The slowest system among the job's GPUs, which sets the pace.
    const SystemPart& system() const { return *m_system; }

    int gpus() const { return static_cast<int>(m_gpus.size()); }

private:
    void addPhases(const Job& job, const ByAxis<AxisLoad>& loads, Step& step) const;

    const Cluster& m_cluster;
    const Damage& m_damage;
    std::vector<GpuId> m_gpus;
    RunOptions m_options;

    const SystemPart* m_system;
    const ByAxis<AxisDemands>* m_knownDemands = nullptr;
    const Step* m_healthy = nullptr;
};

} // namespace fabricscape
