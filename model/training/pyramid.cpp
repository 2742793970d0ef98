#include "model/training/pyramid.h"

#include "model/base/quantity.h"

namespace fabricscape {

std::vector<PyramidLevel> bandwidthPyramid(const Cluster& cluster, const Traffic& traffic, const Job* job,
                                           const Step* step)
{
    if (cluster.fabric.gpus.empty())
        return {};
    const SystemPart& system = cluster.fabric.systemOf(cluster.fabric.gpus.front().server);
    const ScaleUpBill& up = cluster.bill.scaleUp;
    const double gpus = std::max(1, step ? step->gpus : traffic.ranks);
    const double scaleUp = (step ? step->scaleUpBytes : traffic.scaleUpBytes) / gpus;
    const double scaleOut = (step ? step->scaleOutBytes : traffic.scaleOutBytes) / gpus;
    // All that is sent is read at one end and written at the other.
    const double memory = 2 * (scaleUp + scaleOut) + (step ? memoryTrafficOf(*job, step->work) : 0);
    std::vector<PyramidLevel> levels{
        {"Memory", fmt::format("its own {} GB", formatShort(system.memoryGb)), system.memoryTbs * 1000, memory},
        {"Scale-up", counted(up.largestDomainGpus, "GPU"), up.gbsPerGpu, scaleUp}};
    if (up.scaleOutGbsPerGpu > 0)
        levels.push_back(
            {"Scale-out", fmt::format("all {}", counted(cluster.bill.gpus, "GPU")), up.scaleOutGbsPerGpu, scaleOut});
    return levels;
}

} // namespace fabricscape
