#pragma once

#include "model/traffic/inside_router.h"

namespace fabricscape {

/// A run's demands on every assembly. Most assemblies have the same demands, so each distinct set is stored once.
struct ScaleUpDemands {
    IdVector<AssemblyId, std::uint32_t> kindOf;
    std::vector<InsideDemands> kinds;

    const InsideDemands& of(AssemblyId assembly) const { return kinds[kindOf[assembly]]; }
};

/// Groups the demands by assembly. `morePairs` are single transfers to add to those in `demands`.
ScaleUpDemands sortIntoAssemblies(const Fabric& fabric, const DomainDemands& demands,
                                  std::span<const Flow> morePairs = {});

struct ScaleUpLoads {
    /// This is `InsideLoads::gpuBusyS`, adjusted for the requested efficiency and for the GPU's own speed.
    IdVector<GpuId, float> busyS;
    double busiestS = 0;
    double sentBytes = 0;
    std::vector<GpuId> cutOff;
};

/// Routes the scale-up traffic of all assemblies, handling identical healthy ones only once. `efficiencyOf` returns the
/// fraction of its link speed that a system achieves.
ScaleUpLoads routeScaleUp(const Fabric& fabric, const Damage& damage, const ScaleUpDemands& demands,
                          const std::function<double(const SystemPart&)>& efficiencyOf);

/// Returns the loads on the links of one assembly, for example to display them.
InsideLoads loadsInside(const Fabric& fabric, const Damage& damage, const ScaleUpDemands& demands, AssemblyId assembly);

} // namespace fabricscape
