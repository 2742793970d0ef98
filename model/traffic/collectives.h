#pragma once

#include "model/traffic/demands.h"

namespace fabricscape {

enum class Collective : std::uint8_t { AllReduce, AllGather, ReduceScatter, AllToAll, Broadcast, Permutation };

constexpr auto enumNames(Collective)
{
    return namesInOrder("all-reduce", "all-gather", "reduce-scatter", "all-to-all", "broadcast", "permutation");
}

/// What the collective does, in words for someone who has never met it.
std::string_view plainMeaningOf(Collective collective);
/// Returns the collective's basic algorithm, Ring or Direct, which every fabric can run.
Algorithm plainAlgorithmOf(Collective collective);
/// Returns the algorithms to try when the user asks for `wanted`, which may be Auto. Refuses an algorithm that the
/// collective or the fabric does not support.
std::vector<Algorithm> algorithmsFor(const Fabric& fabric, Collective collective, Algorithm wanted,
                                     std::span<const GpuId> ranks, std::size_t groupSize, bool switchReduction);
/// Bus bandwidth over algorithm bandwidth, as nccl-tests defines it.
double busFactor(Collective collective, int ranks);

/// Returns the GPUs of the racks in a list such as "1-32, 40", in order. Empty text selects all racks.
std::vector<GpuId> gpusInRacks(const Fabric& fabric, std::string_view racks);

/// NCCL finds no more rings than this.
constexpr std::size_t mostRings = 32;

struct CollectiveRun {
    Collective collective = Collective::AllReduce;
    Algorithm algorithm = Algorithm::Ring;
    std::uint64_t seed = 0;       ///< The seed for the shuffle in a permutation.
    bool switchReduction = false; ///< Whether scale-out switches may reduce.
    bool isIdeal = false;         ///< An ideal run has a ring for every adapter, even beyond `mostRings`.
};

/// Returns the GPU that a transfer reaches over scale-up before it enters the network. Within one domain this is `to`
/// itself. If the rails never meet, it is the sender's neighbor on the destination's rail. Otherwise it is `from`.
GpuId exitGpuOf(const Fabric& fabric, GpuId from, GpuId to);

/// Adds a transfer from one GPU to another, by way of `exitGpuOf`.
void addTransfer(Demands& demands, const Fabric& fabric, GpuId from, GpuId to, double bytes);

/// Adds one group's traffic, laid out as NCCL would. `bytes` is a rank's whole buffer; `ranks` are in GPU order.
void addCollective(Demands& demands, const Fabric& fabric, const CollectiveRun& run, std::span<const GpuId> ranks,
                   double bytes);

/// Returns the demands of a one-byte collective among GPUs that are each alone in a domain. The shapes Ring and Tree
/// give an all-reduce, and any other shape gives an all-to-all.
Demands demandsAmongPeers(TrafficShape shape, int gpus);

/// Splits `ranks` into consecutive spans that each lie in one scale-up domain.
std::vector<std::span<const GpuId>> splitIntoDomains(const Fabric& fabric, std::span<const GpuId> ranks);

/// A set of GPUs, split into those in whole scale-up domains and the spares in part-filled ones. A collective has only
/// as many rings as its smallest domain has GPUs, so one part-filled rack slows all the others.
struct DomainSplit {
    std::vector<GpuId> whole;
    std::vector<GpuId> spares;
};

/// Splits the GPUs, keeping their order. A domain counts as whole if it holds at least the usual number of them, which
/// is the domain size that accounts for the most GPUs of the same system.
DomainSplit splitByWholeDomains(const Fabric& fabric, std::span<const GpuId> gpus);

/// Returns the set nearest to `gpus` that has only whole domains, either by completing the last domain or by dropping
/// the part-filled ones. The result is empty if all the domains are whole already.
std::vector<GpuId> nearestWholeDomains(const Fabric& fabric, std::span<const GpuId> gpus);

} // namespace fabricscape
