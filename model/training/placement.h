#pragma once

#include "model/training/layout.h"

namespace fabricscape {

struct PlacedJob {
    std::vector<GpuId> gpus; ///< In the order of their ranks.
    /// GPUs that the job skips: those in part-filled scale-up domains, and those left over in the domains that it uses.
    std::vector<GpuId> spares;
};

/// Assigns GPUs to the jobs. A job keeps its tensor, context and expert groups inside a domain if there are enough
/// GPUs, and so may take 64 of each 72. A job without a size takes whole domains, if its layout divides them. Refuses a
/// job for which too few GPUs are left.
std::vector<PlacedJob> placeJobs(const Fabric& fabric, std::span<const Job> jobs, std::uint64_t seed);

/// The most GPUs that the job can use in a domain of that size without splitting a group.
int usableInDomain(const Job& job, int gpus, int domainGpus);

/// Shrinks the jobs to fit on `gpus` GPUs in domains of `domainGpus`. Each keeps its layout, with the nearest batch
/// that divides.
std::vector<Job> fittedJobs(std::span<const Job> jobs, int gpus, int domainGpus = 1);
/// Fits the jobs to a design's GPUs and domains. A precision that its system lacks is replaced by the nearest that it
/// has.
std::vector<Job> fittedJobs(std::span<const Job> jobs, const Design& design);

} // namespace fabricscape
