#pragma once

#include "model/traffic/demands.h"

namespace fabricscape {

enum class Collective : std::uint8_t { AllReduce, AllGather, ReduceScatter, AllToAll };

constexpr auto enumNames(Collective)
{
    return namesInOrder("all-reduce", "all-gather", "reduce-scatter", "all-to-all");
}

/// What the collective does, in words for someone who has never met it.
std::string_view plainMeaningOf(Collective collective);
Algorithm algorithmFor(Collective collective);
/// Bus bandwidth over algorithm bandwidth, as nccl-tests defines it.
double busFactor(Collective collective, int ranks);

/// Adds one group's traffic, laid out as NCCL would. `bytes` is a rank's whole buffer; `ranks` are in GPU order.
void addCollective(Demands& demands, const Fabric& fabric, Collective collective, std::span<const GpuId> ranks,
                   double bytes);

} // namespace fabricscape
