#pragma once

#include "model/training/layout.h"

namespace fabricscape {

struct PlacedJob {
    std::vector<GpuId> gpus; ///< In the order of their ranks.
    /// Those that it passes over: in part-filled scale-up domains, or beside its groups in the domains that it uses.
    std::vector<GpuId> spares;
};

/// A job keeps its tensor, context and expert groups inside a domain where there are GPUs enough, and so may take 64 of
/// each 72. One that names no size takes whole domains, if its layout divides them. Refuses a job for which too few are
/// left.
std::vector<PlacedJob> placeJobs(const Fabric& fabric, std::span<const Job> jobs, std::uint64_t seed);

/// The most GPUs that the job can use in a domain of that size without parting a group.
int usableInDomain(const Job& job, int gpus, int domainGpus);

/// The jobs as far as they fit on so many GPUs, in domains of that size. Each keeps its layout, with the nearest batch
/// that divides.
std::vector<Job> fittedJobs(std::span<const Job> jobs, int gpus, int domainGpus = 1);
/// The same, for a design's GPUs and domains. A precision that its system lacks gives way to the nearest that it has.
std::vector<Job> fittedJobs(std::span<const Job> jobs, const Design& design);

} // namespace fabricscape
