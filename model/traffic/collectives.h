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
/// Ring, or Direct: the one that every fabric can run.
Algorithm plainAlgorithmOf(Collective collective);
/// Those to try for `wanted`. Refuses one that the collective or the fabric does not have.
std::vector<Algorithm> algorithmsFor(const Fabric& fabric, Collective collective, Algorithm wanted,
                                     std::span<const GpuId> ranks, std::size_t groupSize, bool switchReduction);
/// Bus bandwidth over algorithm bandwidth, as nccl-tests defines it.
double busFactor(Collective collective, int ranks);

/// The GPUs of racks given as "1-32, 40", in order; all of them for empty text.
std::vector<GpuId> gpusInRacks(const Fabric& fabric, std::string_view racks);

/// NCCL finds no more rings than this.
constexpr std::size_t mostRings = 32;

struct CollectiveRun {
    Collective collective = Collective::AllReduce;
    Algorithm algorithm = Algorithm::Ring;
    std::uint64_t seed = 0;       ///< Of a permutation.
    bool switchReduction = false; ///< Whether scale-out switches may reduce.
    bool isIdeal = false;         ///< It has a ring for every adapter, however few the library would find.
};

/// The GPU that data reaches over scale-up before it enters the network. That is `to` itself within a domain, the
/// sender's neighbor on the destination's rail where rails never meet, and otherwise `from`.
GpuId exitGpuOf(const Fabric& fabric, GpuId from, GpuId to);

/// Adds a transfer from one GPU to another, by way of `exitGpuOf`.
void addTransfer(Demands& demands, const Fabric& fabric, GpuId from, GpuId to, double bytes);

/// Adds one group's traffic, laid out as NCCL would. `bytes` is a rank's whole buffer; `ranks` are in GPU order.
void addCollective(Demands& demands, const Fabric& fabric, const CollectiveRun& run, std::span<const GpuId> ranks,
                   double bytes);

/// A ring or tree all-reduce, or else an all-to-all, of one byte among GPUs that each have a domain to themselves.
Demands demandsAmongPeers(TrafficShape shape, int gpus);

/// Runs of ranks that share a scale-up domain.
std::vector<std::span<const GpuId>> splitIntoDomains(const Fabric& fabric, std::span<const GpuId> ranks);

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
