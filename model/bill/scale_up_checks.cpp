#include "model/bill/scale_up_checks.h"

#include "model/base/quantity.h"
#include "model/bill/cases.h"
#include "model/fabric/names.h"

namespace fabricscape {
namespace {

/// The racks that share an enclosure with the rack before them, and do not touch it.
Cases<RackId> findPartedRacks(const Fabric& fabric)
{
    Cases<RackId> parted;
    for (const AssemblyId assembly : fabric.assemblies.ids()) {
        GpuId gpu = fabric.assemblies[assembly].firstGpu;
        const SystemPart& system = fabric.systemOf(gpu);
        if (system.inside.gpus <= system.gpusPerServer * system.serversPerSystem)
            continue;
        for (const int gpus : fabric.layoutOf(assembly).enclosureGpus) {
            for (int place = system.gpusPerServer; place < gpus; place += system.gpusPerServer) {
                const DeviceId server = fabric.gpus[gpu + place].server;
                const Box& before = fabric.rackOf(fabric.gpus[gpu + (place - 1)].server).bounds;
                if (!before.grown(2 * halfMillimeterM).overlaps(fabric.rackOf(server).bounds))
                    parted.add(fabric.devices[server].rack);
            }
            gpu = gpu + gpus;
        }
    }
    return parted;
}

} // namespace

std::vector<Problem> findScaleUpProblems(const Fabric& fabric, const Bill& bill)
{
    std::vector<Problem> problems;
    if (const ScaleUpBill& up = bill.scaleUp; up.cablesOutOfReach > 0)
        problems.push_back(
            {Severity::Error, ProblemKind::OutOfReach,
             fmt::format("No medium reaches for {}, first from {}.", counted(up.cablesOutOfReach, "scale-up cable"),
                         rackName(fabric, up.firstOutOfReach)),
             "Move the racks of the domain nearer to each other.", rackName(fabric, up.firstOutOfReach)});
    if (const Cases<RackId> parted = findPartedRacks(fabric); parted.count > 0)
        problems.push_back({Severity::Warning, ProblemKind::OutOfReach,
                            fmt::format("Apart from the rack that the system's own scale-up copper joins them to: {}.",
                                        parted.named(rackName(fabric, parted.first), "rack")),
                            "Stand the racks of each domain side by side.", rackName(fabric, parted.first)});
    return problems;
}

} // namespace fabricscape
