#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// GPUs told apart by whether their scale-up domain is whole among them. A collective has only as many rings as its
/// smallest domain has GPUs, so one part-filled rack slows all the others.
struct DomainSplit {
    std::vector<GpuId> whole;
    std::vector<GpuId> spares;
};

/// Keeps the order of `gpus`. A domain is whole when it has the size that most GPUs of its system stand in, or more.
DomainSplit splitByWholeDomains(const Fabric& fabric, std::span<const GpuId> gpus);

/// For GPUs of which some are in part-filled domains: the nearest set that is all whole domains, by completing the last
/// domain or by leaving the part-filled ones out. Empty if all are whole already.
std::vector<GpuId> nearestWholeDomains(const Fabric& fabric, std::span<const GpuId> gpus);

} // namespace fabricscape
