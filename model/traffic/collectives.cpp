#include "model/traffic/collectives.h"

namespace fabricscape {
namespace {

bool switchesReduce(const Fabric& fabric)
{
    return std::ranges::all_of(fabric.devices, [&](const Device& device) {
        return device.isServer() || device.network != Network::Compute ||
               fabric.parts().switches[SwitchId(device.part)].reducesInNetwork;
    });
}

/// NCCL has no two-level all-gather, reduce-scatter or broadcast. Jobs with more ranks than this are assumed to supply
/// their own.
constexpr std::size_t mostRanksOnNcclAlone = 1024;

std::vector<Algorithm> algorithmsBesidesAllReduce(const Fabric& fabric, Collective collective, Algorithm wanted,
                                                  std::span<const GpuId> ranks, std::size_t groupSize)
{
    const Algorithm plain = plainAlgorithmOf(collective);
    const bool gathers = collective == Collective::AllGather || collective == Collective::ReduceScatter;
    const Algorithm twoLevel = gathers ? Algorithm::Hierarchical : plain == Algorithm::Ring ? Algorithm::Tree : plain;
    const bool wantsPlain = wanted == Algorithm::Ring || wanted == plain;
    if (wanted != Algorithm::Auto && !wantsPlain && wanted != twoLevel && !(gathers && wanted == Algorithm::Pat))
        refuse("{} has no {} algorithm", nameOf(collective), nameOf(wanted));
    if (wantsPlain || twoLevel == plain || groupSize < 2 || ranks.empty() ||
        fabric.systemOf(ranks.front()).isTorusPod())
        return {plain};
    const std::size_t domains = splitIntoDomains(fabric, ranks.first(groupSize)).size();
    if (wanted == Algorithm::Pat && domains < groupSize)
        refuse("the pat algorithm needs one rank in each scale-up domain; hierarchical is its form for several");
    if (wanted != Algorithm::Auto)
        return {wanted};
    std::vector<Algorithm> algorithms{plain};
    if (domains > 1 && groupSize > mostRanksOnNcclAlone)
        algorithms.push_back(twoLevel);
    else if (gathers && domains == groupSize)
        algorithms.push_back(Algorithm::Pat);
    return algorithms;
}

} // namespace

std::string_view plainMeaningOf(Collective collective)
{
    return namesInOrder("The GPUs average what they learned", "Every GPU collects a piece from all the others",
                        "The GPUs add up their results, and each keeps a piece",
                        "Every GPU sends a different piece to every other",
                        "One GPU sends the same data to all the others",
                        "Every GPU sends to one other, picked at random")[indexOf(collective)];
}

Algorithm plainAlgorithmOf(Collective collective)
{
    return collective == Collective::AllToAll || collective == Collective::Permutation ? Algorithm::Direct
                                                                                       : Algorithm::Ring;
}

std::vector<Algorithm> algorithmsFor(const Fabric& fabric, Collective collective, Algorithm wanted,
                                     std::span<const GpuId> ranks, std::size_t groupSize, bool switchReduction)
{
    if (collective != Collective::AllReduce)
        return algorithmsBesidesAllReduce(fabric, collective, wanted, ranks, groupSize);
    if (groupSize < 2 || ranks.empty())
        return {Algorithm::Ring};
    const SystemPart& system = fabric.systemOf(fabric.gpus[ranks.front()].server);
    bool leavesDomain = false;
    for (std::size_t first = 0; first < ranks.size(); first += groupSize)
        leavesDomain =
            leavesDomain || fabric.gpus[ranks[first]].domain != fabric.gpus[ranks[first + groupSize - 1]].domain;
    const bool canReduce =
        leavesDomain ? system.adapterGbps > 0 && switchesReduce(fabric) : system.reductionEfficiency > 0;
    if (wanted == Algorithm::Direct || wanted == Algorithm::Pat)
        refuse("all-reduce has no {} algorithm", nameOf(wanted));
    if (wanted == Algorithm::InNetwork && !canReduce && system.reductionEfficiency == 0)
        refuse("the switches between these GPUs cannot reduce");
    if (wanted != Algorithm::Auto) // Where only the scale-up switches reduce, that is the hierarchical algorithm.
        return {wanted == Algorithm::InNetwork && !canReduce ? Algorithm::Hierarchical : wanted};
    if (system.isTorusPod())
        return {Algorithm::Ring};
    std::vector<Algorithm> algorithms{Algorithm::Ring, Algorithm::Tree};
    if (leavesDomain)
        algorithms.push_back(Algorithm::Hierarchical);
    if (canReduce && (switchReduction || !leavesDomain))
        algorithms.push_back(Algorithm::InNetwork);
    return algorithms;
}

std::vector<GpuId> gpusInRacks(const Fabric& fabric, std::string_view racks)
{
    const std::vector<std::pair<int, int>> ranges = within("racks", [&] { return parseRackRanges(racks); });
    std::vector<GpuId> gpus;
    for (const RackId rack : fabric.racks.ids())
        if (const int number = fabric.racks[rack].number;
            ranges.empty() || std::ranges::any_of(ranges, [&](const auto& range) {
                return range.first <= number && number <= range.second;
            }))
            for (const DeviceId device : fabric.devicesIn(rack))
                for (const GpuId gpu : fabric.gpusOf(device))
                    gpus.push_back(gpu);
    return gpus;
}

double busFactor(Collective collective, int ranks)
{
    switch (collective) {
    case Collective::AllReduce: return 2 * (ranks - 1.0) / ranks;
    case Collective::AllGather:
    case Collective::ReduceScatter:
    case Collective::AllToAll: return (ranks - 1.0) / ranks;
    case Collective::Broadcast:
    case Collective::Permutation: break;
    }
    return 1;
}

DomainSplit splitByWholeDomains(const Fabric& fabric, std::span<const GpuId> gpus)
{
    IdVector<DomainId, int> sizes(fabric.domains.size(), 0);
    for (const GpuId gpu : gpus)
        ++sizes[fabric.gpus[gpu].domain];
    const auto systemOf = [&](DomainId domain) {
        return fabric.devices[fabric.gpus[fabric.domains[domain].firstGpu].server].part;
    };
    std::vector<std::map<int, int>> gpusBySize(fabric.parts().systems.size());
    for (const DomainId domain : sizes.ids())
        if (sizes[domain] > 0)
            gpusBySize[systemOf(domain)][sizes[domain]] += sizes[domain];
    if (std::ranges::all_of(gpusBySize, [](const std::map<int, int>& counts) { return counts.size() <= 1; }))
        return {{gpus.begin(), gpus.end()}, {}};

    std::vector<int> usualSizes;
    for (const std::map<int, int>& counts : gpusBySize) {
        const auto usual = std::ranges::max_element(
            counts, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
        usualSizes.push_back(usual == counts.end() ? 0 : usual->first);
    }
    DomainSplit split;
    split.whole.reserve(gpus.size());
    for (const GpuId gpu : gpus) {
        const DomainId domain = fabric.gpus[gpu].domain;
        (sizes[domain] >= usualSizes[systemOf(domain)] ? split.whole : split.spares).push_back(gpu);
    }
    return split;
}

std::vector<GpuId> nearestWholeDomains(const Fabric& fabric, std::span<const GpuId> gpus)
{
    DomainSplit split = splitByWholeDomains(fabric, gpus);
    if (split.spares.empty())
        return {};
    std::vector<GpuId> completed(gpus.begin(), gpus.end());
    const DomainId last = fabric.gpus[gpus.back()].domain;
    for (GpuId gpu = gpus.back() + 1; gpu.index() < fabric.gpus.size() && fabric.gpus[gpu].domain == last;
         gpu = gpu + 1)
        completed.push_back(gpu);
    const bool isNearer = completed.size() - gpus.size() < split.spares.size();
    return isNearer && splitByWholeDomains(fabric, completed).spares.empty() ? completed : std::move(split.whole);
}

} // namespace fabricscape
