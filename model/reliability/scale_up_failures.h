#pragma once

#include "model/reliability/targets.h"
#include "model/traffic/damage.h"

namespace fabricscape {

/// Slows or kills the scale-up parts that the target is or holds. A system reacts to a dead one as its inside says,
/// which may drain GPUs. `links` are the target's links of the fabric.
void weakenScaleUp(Damage& damage, const Fabric& fabric, const Target& target, std::span<const LinkId> links,
                   double remaining);

/// The GPUs that the loss of a part takes out of every job; none where the system reroutes or only isolates a GPU.
IdRange<GpuId> gpusDrainedBy(const Fabric& fabric, const InsidePart& part);

/// The scale-up links, chips or trays of one assembly.
std::vector<InsidePart> insidePartsOf(const Fabric& fabric, AssemblyId assembly, TargetKind kind);

/// As `randomFailures` does, for the three kinds of scale-up part.
std::vector<Failure> randomScaleUpFailures(const Fabric& fabric, const Damage& damage, TargetKind kind, int count,
                                           std::uint64_t seed);

} // namespace fabricscape
