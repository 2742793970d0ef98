#include "model/report/pyramid.h"

#include "model/base/quantity.h"

namespace fabricscape {

std::vector<PyramidLevel> bandwidthPyramid(const Cluster& cluster, const Run& run)
{
    if (cluster.fabric.gpus.empty())
        return {};
    const SystemPart& system = cluster.fabric.systemOf(cluster.fabric.gpus.front().server);
    const ScaleUpBill& up = cluster.bill.scaleUp;
    const double gpus = std::max(1, run.gpus);
    const double scaleUp = run.scaleUpBytes / gpus;
    const double scaleOut = run.scaleOutBytes / gpus;
    // All that is sent is read at one end and written at the other.
    const double memory = 2 * (scaleUp + scaleOut) + run.computeBytesPerGpu;
    std::vector<PyramidLevel> levels{
        {"Memory", fmt::format("its own {} GB", formatShort(system.memoryGb)), system.memoryTbs * 1000, memory},
        {"Scale-up", counted(up.largestDomainGpus, "GPU"), up.gbsPerGpu, scaleUp}};
    if (up.scaleOutGbsPerGpu > 0)
        levels.push_back(
            {"Scale-out", fmt::format("all {}", counted(cluster.bill.gpus, "GPU")), up.scaleOutGbsPerGpu, scaleOut});
    return levels;
}

} // namespace fabricscape
