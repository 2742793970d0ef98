#pragma once

#include "model/traffic/inside_router.h"

namespace fabricscape {

/// What a run asks of every assembly. Most are asked the same, so each different set of demands is kept once.
struct ScaleUpDemands {
    IdVector<AssemblyId, std::uint32_t> kindOf;
    std::vector<InsideDemands> kinds;

    const InsideDemands& of(AssemblyId assembly) const { return kinds[kindOf[assembly]]; }
};

/// `morePairs` are single transfers besides those of the demands.
ScaleUpDemands sortIntoAssemblies(const Fabric& fabric, const DomainDemands& demands,
                                  std::span<const Flow> morePairs = {});

struct ScaleUpLoads {
    IdVector<GpuId, float> busyS; ///< As `InsideLoads::gpuBusyS`, at the efficiency asked for and the GPU's own speed.
    double busiestS = 0;
    double sentBytes = 0;
    std::vector<GpuId> cutOff;
};

/// Routes each different pair of demands and damage once. `efficiencyOf` gives a system's share of its links' speed.
ScaleUpLoads routeScaleUp(const Fabric& fabric, const Damage& damage, const ScaleUpDemands& demands,
                          const std::function<double(const SystemPart&)>& efficiencyOf);

/// The loads on the links of one assembly, for a view of it.
InsideLoads loadsInside(const Fabric& fabric, const Damage& damage, const ScaleUpDemands& demands, AssemblyId assembly);

} // namespace fabricscape
