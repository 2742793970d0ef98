#include "model/training/placement.h"

#include "model/base/quantity.h"
#include "model/base/random.h"
#include "model/design/rack_load.h"
#include "model/traffic/collectives.h"

#include <numeric>

namespace fabricscape {
namespace {

/// The largest fraction of a domain that a job leaves unused just to take equal shares of all its domains.
constexpr double mostSpareShare = 0.25;

/// The largest divisor of `count` that nearly fills a domain; 0 if there is none.
int evenShareOfDomain(std::int64_t count, int domainGpus)
{
    for (int share = domainGpus; share >= (1 - mostSpareShare) * domainGpus; --share)
        if (count % share == 0)
            return share;
    return 0;
}

/// Takes from each domain the most that `usableOf` allows, until it has `wanted`.
template <class UsableOf>
PlacedJob takeFromDomains(const Fabric& fabric, std::span<const GpuId> offered, std::size_t wanted, UsableOf usableOf)
{
    PlacedJob placed;
    for (const std::span<const GpuId> domain : splitIntoDomains(fabric, offered)) {
        if (placed.gpus.size() == wanted)
            break;
        const std::size_t usable = usableOf(static_cast<int>(domain.size()));
        const std::size_t taken = std::min(usable, wanted - placed.gpus.size());
        placed.gpus.insert(placed.gpus.end(), domain.begin(), domain.begin() + std::ssize(domain.first(taken)));
        placed.spares.insert(placed.spares.end(), domain.begin() + std::ssize(domain.first(usable)), domain.end());
    }
    return placed;
}

PlacedJob placeSized(const Fabric& fabric, const Job& job, std::span<const GpuId> offered)
{
    const std::size_t wanted = job.gpus;
    const int domainGpus = fabric.domains[fabric.gpus[offered.front()].domain].gpus;
    // Equal shares of each domain are best, since a collective has only as many rings as its smallest domain has ranks.
    const int even = evenShareOfDomain(job.gpus, domainGpus);
    if (even > 0 && usableInDomain(job, job.gpus, even) == even)
        if (PlacedJob placed =
                takeFromDomains(fabric, offered, wanted, [&](int free) { return free >= even ? even : 0; });
            placed.gpus.size() == wanted)
            return placed;
    PlacedJob placed =
        takeFromDomains(fabric, offered, wanted, [&](int free) { return usableInDomain(job, job.gpus, free); });
    return placed.gpus.size() == wanted ? placed : PlacedJob{{offered.begin(), offered.begin() + job.gpus}, {}};
}

PlacedJob placeOnAll(const Fabric& fabric, const Job& job, std::span<const GpuId> offered)
{
    const auto divides = [&](const std::vector<GpuId>& gpus) {
        return !gpus.empty() && whyLayoutFails(job, static_cast<int>(gpus.size())).empty();
    };
    DomainSplit split = job.placement == Placement::Racks ? DomainSplit{{offered.begin(), offered.end()}, {}}
                                                          : splitByWholeDomains(fabric, offered);
    const int whole = static_cast<int>(split.whole.size());
    // With no GPUs named, experts are laid out unfolded if that divides, and else folded.
    for (const int layoutGpus : {0, whole}) {
        PlacedJob placed = takeFromDomains(fabric, split.whole, split.whole.size(),
                                           [&](int free) { return usableInDomain(job, layoutGpus, free); });
        if (divides(placed.gpus)) {
            placed.spares.insert(placed.spares.end(), split.spares.begin(), split.spares.end());
            return placed;
        }
    }
    return divides(split.whole) ? PlacedJob{std::move(split.whole), std::move(split.spares)}
                                : PlacedJob{{offered.begin(), offered.end()}, {}};
}

} // namespace

int usableInDomain(const Job& job, int gpus, int domainGpus)
{
    const std::int64_t block = gpusPerCopy(job, gpus) / job.pipeline;
    if (block <= domainGpus)
        return static_cast<int>(domainGpus / block * block);
    const int share = evenShareOfDomain(block, domainGpus);
    return share > 0 ? share : domainGpus;
}

std::vector<PlacedJob> placeJobs(const Fabric& fabric, std::span<const Job> jobs, std::uint64_t seed)
{
    std::vector<bool> taken(fabric.gpus.size());
    const auto isTaken = [&](GpuId gpu) { return taken[gpu.index()]; };
    std::vector<PlacedJob> placed;
    for (const Job& job : jobs) {
        if (job.placement == Placement::Racks && trimmed(job.racks).empty())
            refuse("{} is placed on racks, but names none", job.name);
        std::vector<GpuId> offered = gpusInRacks(fabric, job.placement == Placement::Racks ? job.racks : "");
        std::erase_if(offered, isTaken);
        if (job.placement == Placement::Scattered)
            std::ranges::stable_sort(
                offered, {}, [&](GpuId gpu) { return mixBits(mixBits(seed + 1) + fabric.gpus[gpu].domain.index()); });
        if (offered.empty() || job.gpus > std::ssize(offered))
            refuse("{} needs {}, and {} free for it", job.name, job.gpus > 0 ? counted(job.gpus, "GPU") : "GPUs",
                   counted(offered.size(), "is", "are"));
        placed.push_back(job.gpus > 0 ? placeSized(fabric, job, offered) : placeOnAll(fabric, job, offered));
        for (const GpuId gpu : placed.back().gpus)
            taken[gpu.index()] = true;
    }
    for (PlacedJob& job : placed) {
        std::erase_if(job.spares, isTaken);
        std::ranges::sort(job.spares);
    }
    return placed;
}

std::vector<Job> fittedJobs(std::span<const Job> jobs, int gpus, int domainGpus)
{
    std::vector<Job> fitted;
    for (Job job : jobs) {
        if (gpus == 0)
            break;
        const std::int64_t copy = gpusPerCopy(job, job.gpus);
        const int aligned = gpus / domainGpus * usableInDomain(job, job.gpus, domainGpus);
        const int room = aligned >= copy && (job.gpus == 0 || job.gpus > gpus) ? aligned : gpus;
        const int offered = job.gpus > 0 ? std::min(job.gpus, room) : room;
        const int taken = copy > offered ? offered : static_cast<int>(offered / copy * copy);
        const std::int64_t replicas = taken / (std::int64_t{job.tensor} * job.context * job.pipeline);
        const std::int64_t unit = std::max<std::int64_t>(1, replicas * job.microBatch);
        job.batch = static_cast<int>(std::clamp<std::int64_t>(std::llround(1.0 * job.batch / unit) * unit, unit,
                                                              std::max<std::int64_t>(unit, 100'000'000 / unit * unit)));
        job.gpus = job.gpus == 0 && taken == gpus ? 0 : taken;
        job.placement = job.placement == Placement::Racks ? Placement::Packed : job.placement;
        fitted.push_back(nearestLayout(job, taken));
        gpus -= taken;
    }
    return fitted;
}

std::vector<Job> fittedJobs(std::span<const Job> jobs, const Design& design)
{
    const int gpus = static_cast<int>(countGpus(design));
    const auto system =
        std::ranges::find_if(design.parts.systems, [](const SystemPart& part) { return part.tflops > 0; });
    if (system == design.parts.systems.end())
        return fittedJobs(jobs, gpus);
    std::vector<Job> fitted = fittedJobs(jobs, gpus, system->isTorusPod() ? 1 : system->domainGpus);
    for (Job& job : fitted)
        if (system->tflopsAt(job.precision) == 0)
            job.precision = system->fp8Tflops > 0 ? Precision::Fp8 : Precision::Bf16;
    return fitted;
}

} // namespace fabricscape
