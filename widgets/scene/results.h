#pragma once

#include "model/compare/comparison.h"
#include "model/fabric/findings.h"
#include "model/reliability/climate.h"
#include "model/reliability/failures.h"
#include "model/reliability/impact.h"
#include "model/training/advice.h"
#include "widgets/scene/floor_scene.h"
#include "widgets/scene/topology_scene.h"

#include <functional>

namespace fabricscape {

/// Who is looking. It outlasts the design and its scenes.
struct Audience {
    bool hidesPrices = false;
    bool plainWords = false;

    bool operator==(const Audience&) const = default;
};

struct Inputs {
    std::shared_ptr<const Design> design;
    Workload workload;
    std::vector<Failure> failures; ///< Names that the design no longer has are passed over.
    ViewOptions options;
    Audience audience;
    FloorScale leastScale;
    std::shared_ptr<const Fabric> capture; ///< What was really built, to check the design against; it may be null.
    std::optional<std::size_t> job;        ///< Of the design, shown in place of the collective.
    std::optional<Axis> phase;             ///< Of that job; empty while it computes.
};

/// All that the views show, immutable once made. Stages that did not change are shared with earlier results.
struct Results {
    Inputs inputs;
    std::shared_ptr<const Cluster> cluster;
    std::shared_ptr<const Climate> climate;
    /// How the capture differs from the design; without one, what is odd in an imported design.
    std::shared_ptr<const std::vector<Finding>> findings;
    std::shared_ptr<const Traffic> healthy;
    std::shared_ptr<const Damage> damage;
    std::shared_ptr<const Traffic> traffic; ///< `healthy` itself when nothing has failed.
    /// While a job is shown: all the jobs, whole and with the damage. The traffic above is then that of the phase.
    std::shared_ptr<const std::vector<JobOutcome>> healthyJobs;
    std::shared_ptr<const std::vector<JobOutcome>> jobs;
    bool onlyPhaseChanged = false;
    Impact impact;
    std::array<std::size_t, 10> loadDistribution{};
    std::shared_ptr<const FloorScene> floor;
    std::shared_ptr<const TopologyScene> topology;
    std::string error; ///< Why these are the results of an empty design, or of a plainer workload, instead.

    /// Null while a collective is shown.
    const Step* step() const { return jobs ? &(*jobs)[*inputs.job].alone : nullptr; }

    const Step* healthyStep() const { return jobs ? &(*healthyJobs)[*inputs.job].alone : nullptr; }

    /// The GPUs of part-filled scale-up domains that the workload leaves out.
    const std::vector<GpuId>& spares() const { return jobs ? healthyStep()->spares : healthy->spares; }

    const ViewOptions& options() const { return inputs.options; }

    const Job* job() const { return jobs ? &inputs.design->jobs[*inputs.job] : nullptr; }

    Contender contender() const
    {
        return contenderOf(cluster, climate, inputs.workload, healthy.get(), job(), healthyStep());
    }
};

/// Redoes only the stages after the first input that differs from `previous`. It may throw Cancelled.
std::shared_ptr<const Results> analyze(const Inputs& inputs, const Results* previous = nullptr);
/// For a design that has been built already.
std::shared_ptr<const Results> analyze(const Inputs& inputs, std::shared_ptr<const Cluster> cluster);

} // namespace fabricscape
