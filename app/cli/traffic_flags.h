#pragma once

#include "app/cli/command.h"
#include "model/analysis/snapshot.h"
#include "model/options/trial.h"
#include "model/reliability/failures.h"
#include "model/workload/workload.h"

namespace fabricscape {

/// The flags that `simulate`, `train`, `risks`, `compare` and `render` share.
struct TrafficFlags {
    CollectiveWorkload workload; ///< Without the next five, which are empty unless they were given.
    std::optional<Collective> collective;
    std::optional<double> bytes;
    std::optional<Routing> routing;
    std::optional<int> queuePairs;
    std::optional<std::uint64_t> seed;
    std::vector<Failure> failures;
    std::string scenario;
    int randomFailures = 0;
    TargetKind randomKind = TargetKind::Link;
    bool failover = false;
    PhaseFlag phase;

    void declareCollective(Flags& flags);
    /// Routing, `--ideal`, `--seed`, `--failover` and `--phase`.
    void declareRouting(Flags& flags);
    void declareFailures(Flags& flags);

    /// The workload of the flags. Unless they say otherwise, it is routed as the window would start on that design.
    CollectiveWorkload workloadOn(const Design& design) const;
    /// `base`, changed by those flags that were given.
    CollectiveWorkload appliedTo(CollectiveWorkload base) const;
    /// The design, with failover if that was asked for.
    Design load(const QString& source) const;
    /// The same, built up to the phase that was asked for.
    Snapshot build(const QString& source, bool hidesPrices = false) const;
    /// The scenario's, then those named, then those drawn at random.
    std::vector<Failure> failuresOn(const Cluster& cluster) const;
};

/// The flags that describe a training job.
struct JobFlags {
    QString model;
    Job job{.batch = 0};

    /// Without `withPlacement`, `--gpus` and `--racks` are left to the flags of a collective.
    void declare(Flags& flags, bool withPlacement);
    /// The one job described, or else the design's own.
    std::vector<Job> jobsOf(const Design& design) const;
};

/// A training job if a model is named, a collective if that is, and otherwise the design's first job or its collective.
struct WorkloadFlags {
    TrafficFlags traffic;
    JobFlags training;

    void declare(Flags& flags);
    /// The workload that `design` would run. With a `target`, it is fitted to that design's size, and takes its
    /// routing.
    Workload workloadFor(const Design& design, const Design* target = nullptr) const;

    /// The design with that workload saved in it, so that each of its options has it too. Its basis is still to be
    /// found.
    Question questionOn(Design design) const;

private:
    CollectiveWorkload collectiveFor(const Design& design) const;
    std::optional<Job> jobFor(const Design& design) const;
};

} // namespace fabricscape
