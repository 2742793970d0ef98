#include "model/traffic/whole_domains.h"

#include <algorithm>
#include <map>

namespace fabricscape {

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
