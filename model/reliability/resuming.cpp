#include "model/reliability/resuming.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/reliability/impact.h"
#include <utility>

namespace fabricscape {
namespace {

RackId rackOfGpu(const Fabric& fabric, GpuId gpu)
{
    return fabric.devices[fabric.gpus[gpu].server].rack;
}

std::vector<GpuId> gpusOfRun(const Fabric& fabric, const Workload& workload, const Run& healthy)
{
    if (healthy.outcome)
        return healthy.outcome->gpus;
    const auto* collective = std::get_if<CollectiveWorkload>(&workload);
    std::vector<GpuId> gpus = collective ? gpusInRacks(fabric, collective->racks) : std::vector<GpuId>();
    gpus.resize(std::min(gpus.size(), healthy.gpus + healthy.spares.size()));
    return gpus;
}

/// Most stops take out servers or a leaf and nothing else, and then there is no need to run anything.
bool reachesBeyond(const Fabric& fabric, const Damage& damage, const IdVector<RackId, std::uint8_t>& isOut)
{
    const auto servesOthers = [&](LinkId link) {
        const DeviceId lower = fabric.links[link].a;
        if (fabric.devices[lower].isServer())
            return isOut[fabric.devices[lower].rack] == 0;
        return fabric.devices[lower].role != Role::Leaf || !std::ranges::binary_search(damage.devices, lower);
    };
    const auto isIn = [&](GpuId gpu) { return isOut[rackOfGpu(fabric, gpu)] == 0; };
    return std::ranges::any_of(damage.links, servesOthers) ||
           std::ranges::any_of(damage.slowGpus, [&](const auto& slow) { return isIn(slow.first); }) ||
           std::ranges::any_of(damage.insides,
                               [&](const auto& inside) { return isIn(fabric.assemblies[inside.first].firstGpu); });
}

} // namespace

double slowdownOnResuming(const Cluster& cluster, const Workload& workload, const Damage& damage, const Run& healthy,
                          const Run& stopped)
{
    const Fabric& fabric = cluster.fabric;
    IdVector<RackId, std::uint8_t> isOut(fabric.racks.size(), 0);
    for (const RunPhase& phase : stopped.phases)
        for (const GpuId gpu : phase.traffic->cutOff)
            isOut[rackOfGpu(fabric, gpu)] = 1;
    if (!reachesBeyond(fabric, damage, isOut))
        return 0;
    std::vector<RackId> racks;
    for (const GpuId gpu : gpusOfRun(fabric, workload, healthy))
        if (const RackId rack = rackOfGpu(fabric, gpu); std::exchange(isOut[rack], 1) == 0)
            racks.push_back(rack);
    sortDistinct(racks);
    try {
        const std::optional<Workload> rest = confinedTo(fabric, workload, racks);
        if (!rest)
            return 0;
        const Run whole = runWorkload(cluster, *rest);
        const Run damaged = runWorkload(cluster, *rest, damage, &whole);
        return statusOf(damaged.timeS, whole.timeS) == Status::Slowed ? *damaged.timeS / *whole.timeS - 1 : 0;
    } catch (const InputError&) {
        return 0; // Its layout does not fit on what is left.
    }
}

} // namespace fabricscape
