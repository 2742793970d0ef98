#pragma once

#include "model/reliability/targets.h"
#include "model/traffic/damage.h"

namespace fabricscape {

/// Slows or kills the scale-up parts that the target is or contains. A system reacts to a dead part as its `inside`
/// settings specify, which may drain GPUs. `links` are the fabric links that belong to the target.
void weakenScaleUp(Damage& damage, const Fabric& fabric, const Target& target, std::span<const LinkId> links,
                   double remaining);

/// Returns the GPUs that are taken out of every job when the part fails. The range is empty if the system reroutes or
/// only isolates a GPU.
IdRange<GpuId> gpusDrainedBy(const Fabric& fabric, const InsidePart& part);

/// The scale-up links, chips or trays of one assembly.
std::vector<InsidePart> insidePartsOf(const Fabric& fabric, AssemblyId assembly, TargetKind kind);

/// Works like `randomFailures`, for scale-up links, chips and trays.
std::vector<Failure> randomScaleUpFailures(const Fabric& fabric, const Damage& damage, TargetKind kind, int count,
                                           std::uint64_t seed);

} // namespace fabricscape
