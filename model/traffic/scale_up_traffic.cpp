#include "model/traffic/scale_up_traffic.h"

#include "model/base/progress.h"

namespace fabricscape {

ScaleUpDemands sortIntoAssemblies(const Fabric& fabric, const DomainDemands& demands, std::span<const Flow> morePairs)
{
    const Grouped<std::uint32_t> groups(fabric.assemblies.size(), [&](auto add) {
        for (std::uint32_t group = 0; group < demands.patterns.size(); ++group)
            add(fabric.assemblyOf(demands.ranks[group].front().gpu).index(), group);
    });
    const Grouped<const Flow*> pairs(fabric.assemblies.size(), [&](auto add) {
        for (const std::span<const Flow> flows : {std::span(demands.pairs), morePairs})
            for (const Flow& flow : flows)
                add(fabric.assemblyOf(flow.from).index(), &flow);
    });

    ScaleUpDemands sorted;
    sorted.kindOf.reserve(fabric.assemblies.size());
    std::map<InsideDemands, std::uint32_t> kinds;
    auto latest = kinds.end();
    InsideDemands own;
    for (const AssemblyId assembly : fabric.assemblies.ids()) {
        const auto placeOf = [first = fabric.assemblies[assembly].firstGpu.index()](GpuId gpu) {
            return static_cast<int>(gpu.index() - first);
        };
        own.groups.clear();
        own.ranks.clear();
        own.pairs.clear();
        for (const std::uint32_t group : groups[assembly.index()]) {
            own.groups.push_back({demands.patterns[group], demands.ranks[group].size()});
            for (const GpuWeight& rank : demands.ranks[group])
                own.ranks.push_back({placeOf(rank.gpu), rank.weight});
        }
        for (const Flow* flow : pairs[assembly.index()])
            own.pairs.push_back({placeOf(flow->from), placeOf(flow->to), flow->bytes});
        if (latest == kinds.end() || latest->first != own)
            latest = kinds.try_emplace(own, kinds.size()).first;
        sorted.kindOf.add(latest->second);
    }
    sorted.kinds.resize(kinds.size());
    while (!kinds.empty()) {
        auto entry = kinds.extract(kinds.begin());
        sorted.kinds[entry.mapped()] = std::move(entry.key());
    }
    return sorted;
}

ScaleUpLoads routeScaleUp(const Fabric& fabric, const Damage& damage, const ScaleUpDemands& demands,
                          const std::function<double(const SystemPart&)>& efficiencyOf)
{
    // Each damaged assembly is routed separately. Healthy ones are routed once per combination of layout and demands.
    using Case = std::tuple<std::uint32_t, std::uint32_t, AssemblyId>;
    std::map<Case, std::vector<AssemblyId>> cases;
    for (const AssemblyId assembly : fabric.assemblies.ids())
        if (const InsideDemands& own = demands.of(assembly); !own.groups.empty() || !own.pairs.empty())
            cases[{fabric.assemblies[assembly].layout, demands.kindOf[assembly],
                   damage.insides.contains(assembly) ? assembly : AssemblyId()}]
                .push_back(assembly);

    ScaleUpLoads all;
    all.busyS.resize(fabric.gpus.size());
    std::map<std::uint32_t, InsideRouter> healthyRouters;
    for (const auto& [key, assemblies] : cases) {
        checkCancelled();
        const auto& [layout, kind, damaged] = key;
        const InsideLoads loads = damaged.valid()
                                      ? loadsInside(fabric, damage, demands, damaged)
                                      : healthyRouters.try_emplace(layout, *fabric.layouts[layout], InsideDamage())
                                            .first->second.route(demands.kinds[kind]);
        const double efficiency = efficiencyOf(fabric.systemOf(fabric.assemblies[assemblies.front()].firstGpu));
        for (const AssemblyId assembly : assemblies) {
            const GpuId first = fabric.assemblies[assembly].firstGpu;
            for (const int gpu : loads.cutOff)
                all.cutOff.push_back(first + gpu);
            for (std::size_t gpu = 0; gpu < loads.gpuBusyS.size(); ++gpu) {
                const double speed = damage.slowGpus.empty() ? 1 : damage.speedOf(first + gpu);
                const double seconds = speed > 0 ? loads.gpuBusyS[gpu] / (efficiency * speed) : 0;
                all.busyS[first + gpu] = static_cast<float>(seconds);
                all.busiestS = std::max(all.busiestS, seconds);
            }
            all.sentBytes += loads.sentBytes;
        }
    }
    std::ranges::sort(all.cutOff);
    return all;
}

InsideLoads loadsInside(const Fabric& fabric, const Damage& damage, const ScaleUpDemands& demands, AssemblyId assembly)
{
    return InsideRouter(fabric.layoutOf(assembly), damage.insideOf(assembly)).route(demands.of(assembly));
}

} // namespace fabricscape
