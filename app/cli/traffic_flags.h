#pragma once

#include "app/cli/command.h"
#include "model/analysis/snapshot.h"
#include "model/options/trial.h"
#include "model/reliability/failures.h"
#include "model/workload/workload.h"

namespace fabricscape {

/// The flags that `simulate`, `train`, `risks`, `compare` and `render` share.
struct TrafficFlags {
    /// The flags that are not kept in the five optionals below. Each of those is empty unless its flag was given.
    CollectiveWorkload workload;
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
    /// Declares `--routing`, `--queue-pairs`, `--ideal`, `--seed`, `--failover` and `--phase`.
    void declareRouting(Flags& flags);
    void declareFailures(Flags& flags);

    /// Returns the workload that the flags describe. Routing defaults to what the window would use for `design`.
    CollectiveWorkload workloadOn(const Design& design) const;
    /// Returns `base`, overridden by the flags that were given.
    CollectiveWorkload appliedTo(CollectiveWorkload base) const;
    /// Loads the design, and turns failover on if `--failover` was given.
    Design load(const QString& source) const;
    /// Loads the design as `load` does, and analyzes it at the build phase that `--phase` names.
    Snapshot build(const QString& source, bool hidesPrices = false) const;
    /// Returns the failures to apply: those of the scenario, then the named ones, then the random ones.
    std::vector<Failure> failuresOn(const Cluster& cluster) const;
};

/// The flags that describe a training job.
struct JobFlags {
    QString model;
    Job job{.batch = 0};

    /// Without `withPlacement`, `--gpus` and `--racks` are left to the flags of a collective.
    void declare(Flags& flags, bool withPlacement);
    /// Returns the one job that the flags describe, or the design's own jobs if `--model` was not given.
    std::vector<Job> jobsOf(const Design& design) const;
};

/// The flags that choose a workload. It is a training job if a model is named, and a collective if one is named.
/// Otherwise it is the design's first job, or its collective if it has no jobs.
struct WorkloadFlags {
    TrafficFlags traffic;
    JobFlags training;

    void declare(Flags& flags);
    /// The workload that `design` would run. With a `target`, it is fitted to that design's size, and takes its
    /// routing.
    Workload workloadFor(const Design& design, const Design* target = nullptr) const;

    /// Returns a question about the design, with the workload saved in the design so that every option runs it too. The
    /// caller must still fill in the question's basis, with `withBasis`.
    Question questionOn(Design design) const;

private:
    CollectiveWorkload collectiveFor(const Design& design) const;
    std::optional<Job> jobFor(const Design& design) const;
};

} // namespace fabricscape
