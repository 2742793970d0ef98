#pragma once

#include "model/reliability/climate.h"
#include "model/training/advice.h"

namespace fabricscape {

/// A design with its workload's result.
struct Contender {
    std::shared_ptr<const Cluster> cluster;
    std::shared_ptr<const Climate> climate;
    std::string workload;        ///< "Training step", "All-to-all".
    std::optional<double> timeS; ///< Empty when it does not run.
    double workPerGpu = 1;       ///< In that time: tokens, or 1 for a collective.
};

/// Of a collective if `step` is null, and otherwise of the job.
Contender contenderOf(std::shared_ptr<const Cluster> cluster, std::shared_ptr<const Climate> climate,
                      const Workload& workload, const Traffic* traffic, const Job* job, const Step* step);
/// Runs the job, fitted to the cluster, or else the collective.
Contender runContender(Cluster cluster, const Workload& workload, const std::optional<Job>& job);

struct Difference {
    std::string key; ///< As in JSON.
    std::string name;
    double a = 0; ///< NaN for none.
    double b = 0;
    std::string (*format)(double) = nullptr;

    /// "+$1.2M (4%)", or "same".
    std::string change() const;
};

/// In counts, power, cost, time and interruptions. Money is left out where either hides its prices.
std::vector<Difference> differencesOf(const Contender& a, const Contender& b);
/// The lines of the bills whose counts differ.
std::vector<Difference> partDifferencesOf(const Contender& a, const Contender& b);

/// Over the years of ownership, for the second design against the first.
struct Tradeoff {
    std::optional<double> savedUsd;  ///< Purchase and energy.
    std::optional<double> lostShare; ///< Of each GPU's useful work; negative for a gain.
    std::optional<double> lostUsd;
    std::string sentence;
};

Tradeoff weigh(const Contender& a, const Contender& b);

/// Of two designs, the one whose own workload both should run: the one that has any, or else the smaller, since what
/// fits that also fits the other. Their order does not matter.
const Design& whoseWorkload(const Design& a, const Design& b);

} // namespace fabricscape
